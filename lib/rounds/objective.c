#include "rounds/objective.h"

#include "base/memory.h"

const char *const ending_names[ENDING_COUNT] = {
    [ENDING_OBJECTIVE] = "objective",
    [ENDING_TIMEOUT] = "timeout",
};

/* clang-format off */
static const LevelEntity placeless_sites[MAX_MARKERS] = {
    {.name = "A"}, {.name = "B"}, {.name = "C"}, {.name = "D"}, {.name = "E"}, {.name = "F"},
    {.name = "G"}, {.name = "H"}, {.name = "I"}, {.name = "J"}, {.name = "K"}, {.name = "L"},
    {.name = "M"}, {.name = "N"}, {.name = "O"}, {.name = "P"}, {.name = "Q"}, {.name = "R"},
    {.name = "S"}, {.name = "T"}, {.name = "U"}, {.name = "V"}, {.name = "W"}, {.name = "X"},
    {.name = "Y"}, {.name = "Z"},
};
/* clang-format on */

static bool site_precedes(const RoundType *type, const LevelEntity *a, const LevelEntity *b)
{
    return type->has_site_per_base ? a->base < b->base : a->order < b->order;
}

static void keep_sites(Objective *objective)
{
    const Level *level = objective->round->level;
    if (!level) {
        for (; objective->site_count < objective->round->site_count; objective->site_count++) {
            objective->sites[objective->site_count] = &placeless_sites[objective->site_count];
        }
        return;
    }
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

static size_t size_of(const RoundType *type)
{
    return sizeof(Objective) + type->score_size * MAX_SIDES + type->state_size;
}

Objective *objective_create(const RoundConfig *round, const Roster *roster, Random random)
{
    const RoundType *type = round->type;
    Objective *objective = memory_alloc(1, size_of(type));
    objective->round = round;
    objective->random = random;
    objective->has_new_lineup = true;

    DealFunction *deal = type->deal ? type->deal : lineup_deal_teams;
    lineup_clear(&objective->lineup);
    deal(&objective->lineup, roster, &objective->random);
    keep_sites(objective);
    if (type->on_prepare) {
        type->on_prepare(objective);
    }
    return objective;
}

Objective *objective_copy(const Objective *original, const RoundConfig *round)
{
    Objective *copy = memory_copy(original, size_of(round->type));
    copy->round = round;
    return copy;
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

static void tell_type(Objective *objective, const RoundEvent *event)
{
    track_occupants(&objective->markers, event);
    if (objective->round->type->on_event) {
        objective->round->type->on_event(objective, event);
    }
}

void objective_hear(Objective *objective, const RoundEvent *event)
{
    objective->directive_count = 0;
    if (!objective->ending) {
        tell_type(objective, event);
        end_if_complete(objective);
    }
}

/* Whether this decides the round is left to the clock, so that two players can swap. */
void objective_move_player(Objective *objective, int seat, int team)
{
    objective->directive_count = 0;
    int old_side = objective_side_of(objective, seat);
    int side = team == NOBODY ? NOBODY : lineup_side_for(&objective->lineup, seat, team);
    bool keeps_role =
        side != NOBODY && old_side != NOBODY && objective->lineup.sides[old_side].role;
    if (objective->ending || side == old_side || keeps_role) {
        return;
    }
    RoundEvent event = {.kind = EVENT_LEAVE, .player = seat, .victim = NOBODY, .marker = NOBODY};
    if (old_side != NOBODY) {
        lineup_move(&objective->lineup, seat, NOBODY);
        tell_type(objective, &event);
    }
    if (side != NOBODY) {
        lineup_move(&objective->lineup, seat, side);
        event.kind = EVENT_JOIN;
        tell_type(objective, &event);
    }
    objective->has_new_lineup = true;
}

static Mask sides_present(const Objective *objective)
{
    return lineup_sides_among(&objective->lineup, lineup_players(&objective->lineup));
}

static void review_lineup(Objective *objective)
{
    if (objective->ending || !objective->has_new_lineup) {
        return;
    }
    objective->has_new_lineup = false;
    if (mask_count(sides_present(objective)) < 2) {
        end_round(objective, ENDING_OBJECTIVE);
    } else {
        end_if_complete(objective);
    }
}

void objective_advance(Objective *objective)
{
    objective->directive_count = 0;
    review_lineup(objective);
    if (objective->ending) {
        return;
    }
    objective->now++;
    const RoundType *type = objective->round->type;
    if (type->on_tick && type->on_tick(objective)) {
        end_if_complete(objective);
    }
}

void objective_expire(Objective *objective)
{
    review_lineup(objective);
    if (!objective->ending && objective->now >= objective->round->length) {
        end_round(objective, ENDING_TIMEOUT);
    }
}

void objective_tick(Objective *objective)
{
    objective_advance(objective);
    objective_expire(objective);
}

void objective_stop(Objective *objective)
{
    objective->directive_count = 0;
    objective_expire(objective);
    if (!objective->ending) {
        end_round(objective, ENDING_OBJECTIVE);
    }
}

static bool ranks_higher(const void *left, const void *right)
{
    return *(const int *)left < *(const int *)right;
}

void objective_rank(const Objective *objective, int ranks[MAX_SIDES])
{
    const RoundType *type = objective->round->type;
    int count = objective->lineup.side_count;
    int places[MAX_SIDES];
    rank_scores(objective->storage, count, type->score_size, type->beats, places);
    for (int side = 0; side < count; side++) {
        places[side] += objective->lineup.sides[side].players ? 0 : count;
    }
    rank_scores(places, count, sizeof *places, ranks_higher, ranks);
}

double objective_score_value(const Objective *objective, int side, int field)
{
    if (field < objective->round->custom.key_count) {
        return ((const double *)objective_score(objective, side))[field];
    }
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
    assert(side >= 0 && side < MAX_SIDES);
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
