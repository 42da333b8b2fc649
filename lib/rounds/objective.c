#include "rounds/objective.h"

#include "base/memory.h"

const char *const ending_names[ENDING_COUNT] = {
    [ENDING_OBJECTIVE] = "objective",
    [ENDING_TIMEOUT] = "timeout",
};

static bool site_precedes(const RoundType *type, const LevelEntity *a, const LevelEntity *b)
{
    return type->has_site_per_base ? a->base < b->base : a->order < b->order;
}

static void keep_sites(Objective *objective)
{
    const Level *level = objective->round->level;
    for (int i = 0; i < level->entity_count; i++) {
        const LevelEntity *site = &level->entities[i];
        if (site->kind != ENTITY_SITE || !(site->tags & objective->round->type->level_tags)) {
            continue;
        }
        assert(objective->site_count < MAX_MARKERS);
        int place = objective->site_count++;
        for (;
             place > 0 && site_precedes(objective->round->type, site, objective->sites[place - 1]);
             place--) {
            objective->sites[place] = objective->sites[place - 1];
        }
        objective->sites[place] = site;
    }
}

Objective *objective_create(const RoundConfig *round, const Roster *roster, Random random)
{
    const RoundType *type = round->type;
    Objective *objective =
        memory_alloc(1, sizeof *objective + type->score_size * MAX_SIDES + type->state_size);
    objective->round = round;
    objective->random = random;

    DealFunction *deal = type->deal ? type->deal : lineup_deal_teams;
    lineup_clear(&objective->lineup);
    deal(&objective->lineup, roster, &objective->random);
    keep_sites(objective);
    if (type->on_prepare) {
        type->on_prepare(objective);
    }
    return objective;
}

void objective_destroy(Objective *objective)
{
    free(objective);
}

void objective_begin(Objective *objective)
{
    objective->directive_count = 0;
    if (objective->round->type->on_begin) {
        objective->round->type->on_begin(objective);
    }
}

static void end_round(Objective *objective, Ending ending)
{
    objective->ending = ending;
    if (objective->round->type->on_end) {
        objective->round->type->on_end(objective);
    }
    for (int i = 0; i < objective->markers.count; i++) {
        objective->markers.items[i].calls = 0;
    }
    const char *text = ending == ENDING_TIMEOUT ? "Time is up" : "The round is decided";
    objective_give(objective, directive_named("round_end", text));
}

static void end_if_complete(Objective *objective)
{
    const RoundType *type = objective->round->type;
    if (type->is_complete && type->is_complete(objective)) {
        end_round(objective, ENDING_OBJECTIVE);
    }
}

static void track_occupants(Markers *markers, const RoundEvent *event)
{
    if (event->kind == EVENT_ENTER) {
        markers->items[event->marker].occupants |= mask_of(event->player);
    } else if (event->kind == EVENT_EXIT) {
        markers->items[event->marker].occupants &= ~mask_of(event->player);
    } else if (event->kind == EVENT_KILL || event->kind == EVENT_LEAVE) {
        for (int i = 0; i < markers->count; i++) {
            markers->items[i].occupants &=
                ~mask_of(event->kind == EVENT_KILL ? event->victim : event->player);
        }
    }
}

void objective_hear(Objective *objective, const RoundEvent *event)
{
    objective->directive_count = 0;
    if (objective->ending) {
        return;
    }
    track_occupants(&objective->markers, event);
    if (objective->round->type->on_event) {
        objective->round->type->on_event(objective, event);
    }
    end_if_complete(objective);
}

void objective_tick(Objective *objective)
{
    objective->directive_count = 0;
    if (objective->ending) {
        return;
    }
    objective->now++;
    const RoundType *type = objective->round->type;
    if (type->on_tick && type->on_tick(objective)) {
        end_if_complete(objective);
    }
    if (!objective->ending && objective->now >= objective->round->length) {
        end_round(objective, ENDING_TIMEOUT);
    }
}

void objective_rank(const Objective *objective, int ranks[MAX_SIDES])
{
    const RoundType *type = objective->round->type;
    rank_scores(objective->storage, objective->lineup.side_count, type->score_size, type->beats,
                ranks);
}

double objective_score_value(const Objective *objective, int side, int field)
{
    const ScoreField *shown = &objective->round->type->score_fields[field];
    const void *value = (const char *)objective_score(objective, side) + shown->offset;
    switch (shown->kind) {
    case SCORE_COUNT:
        return *(const int *)value;
    case SCORE_TICKS:
        return ticks_to_seconds(*(const Tick *)value);
    case SCORE_FLAG:
        return *(const bool *)value;
    default:
        return *(const double *)value;
    }
}

void *objective_score(const Objective *objective, int side)
{
    assert(side >= 0 && side < objective->lineup.side_count);
    return (void *)(objective->storage + objective->round->type->score_size * side);
}

void *objective_state(const Objective *objective)
{
    return (void *)(objective->storage + objective->round->type->score_size * MAX_SIDES);
}

Marker *objective_add_marker(Objective *objective, MarkerKind kind, const char *look,
                             const LevelEntity *site)
{
    assert(objective->markers.count < MAX_MARKERS);
    Marker *marker = &objective->markers.items[objective->markers.count++];
    *marker = (Marker){
        .kind = kind,
        .look = look,
        .calls = MASK_ALL,
        .owner = NOBODY,
        .claimant = NOBODY,
        .carrier = NOBODY,
    };
    if (site) {
        marker->label = site->name;
        marker->position = site->position;
        marker->radius = site->radius;
        marker->size = site->size;
    }
    return marker;
}

void objective_give(Objective *objective, Directive directive)
{
    assert(objective->directive_count < MAX_DIRECTIVES);
    directive.at = objective->now;
    objective->directives[objective->directive_count++] = directive;
}

Directive directive_about(const Objective *objective, int seat, const char *name, const char *text)
{
    Directive directive = directive_named(name, text);
    directive.player = seat;
    directive.side = objective_side_of(objective, seat);
    return directive;
}

int objective_killing_side(const Objective *objective, const RoundEvent *event)
{
    bool counts = event->kind == EVENT_KILL &&
                  lineup_are_opponents(&objective->lineup, event->player, event->victim);
    return counts ? objective_side_of(objective, event->player) : NOBODY;
}

bool objective_target_reached(const Objective *objective)
{
    double target = round_config_target(objective->round);
    for (int side = 0; target > 0 && side < objective->lineup.side_count; side++) {
        if (objective_score_value(objective, side, 0) >= target) {
            return true;
        }
    }
    return false;
}
