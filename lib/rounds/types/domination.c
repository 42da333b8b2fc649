/* Domination: a side captures a zone by standing in it unopposed, and then earns a point a second
 * from it until another side captures it. */
#include "rounds/objective.h"

enum {
    TARGET_POINTS,
    CAPTURE_SECONDS
};

typedef struct {
    Tick ticks_owned; /* Summed over the zones. */
    int captures;
} ZoneScore;

typedef struct {
    Tick claimed[MAX_MARKERS]; /* How far each zone's claimant has got. */
} Claims;

static void mark_zones(Objective *objective)
{
    for (int i = 0; i < objective->site_count; i++) {
        objective_add_marker(objective, MARKER_HOLD, "zone", objective->sites[i]);
    }
}

static void capture(Objective *objective, int index, int side)
{
    ZoneScore *score = objective_score(objective, side);
    score->captures++;
    objective->markers.items[index].owner = side;

    Directive news = directive_named("captured", "{side} captured {marker}");
    news.side = side;
    news.marker = index;
    objective_give(objective, news);
}

/* A claim stands still while the zone is contested, and drains while its side is away. */
static void advance_claim(Objective *objective, int index)
{
    Marker *zone = &objective->markers.items[index];
    Tick *claimed = &((Claims *)objective_state(objective))->claimed[index];
    Tick needed = objective_setting_ticks(objective, CAPTURE_SECONDS);
    Mask sides = lineup_sides_among(&objective->lineup, zone->occupants);
    if (mask_count(sides) > 1) {
        return;
    }

    int side = mask_first(sides);
    bool is_claiming =
        side != NOBODY && side != zone->owner && (*claimed == 0 || side == zone->claimant);
    *claimed = max_int(*claimed + (is_claiming ? 1 : -1), 0);
    if (is_claiming && *claimed >= needed) {
        *claimed = 0;
        capture(objective, index, side);
    }
    if (is_claiming || *claimed == 0) {
        zone->claimant = *claimed > 0 ? side : NOBODY;
    }
    zone->progress = *claimed > 0 ? (float)*claimed / (float)needed : 0;
}

static bool credit_owners(Objective *objective)
{
    bool has_scored = false;
    for (int i = 0; i < objective->markers.count; i++) {
        int owner = objective->markers.items[i].owner;
        if (owner != NOBODY) {
            ZoneScore *score = objective_score(objective, owner);
            score->ticks_owned++;
            has_scored = true;
        }
        advance_claim(objective, i);
    }
    return has_scored;
}

static bool owned_longer(const void *left, const void *right)
{
    const ZoneScore *a = left;
    const ZoneScore *b = right;
    return a->ticks_owned > b->ticks_owned;
}

const RoundType domination = {
    .name = "domination",
    .title = "Domination",
    .summary = "Capture the zones. Each one earns its owner a point a second.",
    .seconds = 90,
    .respawn_seconds = 4,
    .level_tags = LEVEL_TAG_DOMINATION,
    .teams = {2, MAX_TEAMS},
    .sites = {1, MAX_MARKERS},
    .usual_sites = 3,
    .settings =
        {
            [TARGET_POINTS] = {"target_points", "Points that win outright; 0 plays to the clock.",
                               .usual = 120, .max = 100000},
            [CAPTURE_SECONDS] = {"capture_seconds", "How long a capture takes.", .usual = 2.5,
                                 .max = 600},
        },
    .events =
        {
            {"enter", EVENT_ENTER, "A player steps into a zone."},
            {"exit", EVENT_EXIT, "A player steps out of a zone."},
            {"kill", EVENT_KILL, "The victim leaves every zone."},
        },
    .score_fields =
        {
            {"points", SCORE_TICKS, offsetof(ZoneScore, ticks_owned)},
            {"captures", SCORE_COUNT, offsetof(ZoneScore, captures)},
        },
    .score_size = sizeof(ZoneScore),
    .state_size = sizeof(Claims),
    .on_prepare = mark_zones,
    .on_tick = credit_owners,
    .is_complete = objective_target_reached,
    .beats = owned_longer,
};
