/* Boss fight: one player is the giant, against all the rest. The hunters win by bringing it down.
 * The giant wins by outlasting the clock, or by killing enough of them. */
#include "rounds/objective.h"

enum {
    HEALTH_PER_HUNTER,
    GIANT_DAMAGE,
    KILLS_PER_HUNTER
};
enum {
    GIANT,
    HUNTERS
};

#define GIANT_SIZE 2.0f

typedef struct {
    int kills;
    bool prevails;
} BossScore;

typedef struct {
    int kills_to_win;
} Hunt;

static void deal_giant_and_hunters(Lineup *lineup, const Roster *roster, Random *random)
{
    Mask players = roster_players(roster);
    Mask candidates = players;
    for (int skipped = random_below(random, max_int(mask_count(players), 1)); skipped > 0;
         skipped--) {
        mask_take(&candidates);
    }
    Mask giant = candidates ? mask_of(mask_first(candidates)) : 0;
    lineup_add_side(lineup, (Side){giant, NOBODY, NOBODY, "Giant"});
    lineup_add_side(lineup, (Side){players & ~giant, NOBODY, NOBODY, "Hunters"});
}

static void raise_giant(Objective *objective)
{
    int giant = mask_first(objective->lineup.sides[GIANT].players);
    int hunters = max_int(mask_count(objective->lineup.sides[HUNTERS].players), 1);
    Hunt *hunt = objective_state(objective);
    hunt->kills_to_win = hunters * (int)objective_setting(objective, KILLS_PER_HUNTER);
    BossScore *score = objective_score(objective, GIANT);
    score->prevails = true;

    Marker *marker = objective_add_marker(objective, MARKER_HUNT, "crown", NULL);
    marker->carrier = giant;
    marker->owner = GIANT;

    Directive growth = directive_about(objective, giant, "giant", "{player} is the giant");
    growth.action = DIRECTIVE_EMPOWER;
    growth.size = GIANT_SIZE;
    growth.health = (float)(hunters * objective_setting(objective, HEALTH_PER_HUNTER));
    growth.damage = (float)objective_setting(objective, GIANT_DAMAGE);
    objective_give(objective, growth);
}

static void follow_hunt(Objective *objective, const RoundEvent *event)
{
    BossScore *scores = objective_score(objective, GIANT);
    int side = objective_killing_side(objective, event);
    if (side != NOBODY) {
        scores[side].kills++;
    }
    Marker *crown = &objective->markers.items[0];
    if (event_takes_out(event, crown->carrier)) {
        scores[GIANT].prevails = false;
        scores[HUNTERS].prevails = true;
        Directive out =
            directive_about(objective, crown->carrier, "giant_fell", "The giant has fallen");
        out.action = DIRECTIVE_ELIMINATE;
        objective_give(objective, out);
    }
}

static bool hunt_is_over(const Objective *objective)
{
    const BossScore *giant = objective_score(objective, GIANT);
    const Hunt *hunt = objective_state(objective);
    return !giant->prevails || (hunt->kills_to_win > 0 && giant->kills >= hunt->kills_to_win);
}

static bool prevailed(const void *left, const void *right)
{
    const BossScore *a = left;
    const BossScore *b = right;
    return a->prevails && !b->prevails;
}

const RoundType boss_fight = {
    .name = "boss_fight",
    .title = "Boss fight",
    .summary = "One player is the giant. Everyone else must bring it down in time.",
    .seconds = 60,
    .respawn_seconds = 6,
    .level_tags = LEVEL_TAG_BOSS,
    .teams = {1, MAX_TEAMS},
    .sites = {0, MAX_MARKERS},
    .is_lopsided = true,
    .settings =
        {
            [HEALTH_PER_HUNTER] = {"health_per_hunter",
                                   "The giant's health for each hunter, as a multiple of its own.",
                                   .usual = 3.75, .min = 0.1, .max = 1000},
            [GIANT_DAMAGE] = {"giant_damage",
                              "The multiple of its own damage that the giant deals.", .usual = 3,
                              .min = 0.1, .max = 1000},
            [KILLS_PER_HUNTER] = {"kills_per_hunter",
                                  "The giant wins outright at this many kills for each hunter; 0 "
                                  "plays to the clock.",
                                  .usual = 3, .max = 1000, .is_integer = true},
        },
    .events = {{"kill", EVENT_KILL,
                "The giant's death ends the round, and its kills count toward its own win."}},
    .score_fields =
        {
            {"kills", SCORE_COUNT, offsetof(BossScore, kills)},
            {"prevails", SCORE_FLAG, offsetof(BossScore, prevails)},
        },
    .score_size = sizeof(BossScore),
    .state_size = sizeof(Hunt),
    .deal = deal_giant_and_hunters,
    .on_prepare = raise_giant,
    .on_event = follow_hunt,
    .is_complete = hunt_is_over,
    .beats = prevailed,
};
