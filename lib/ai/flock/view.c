#include "ai/flock/view.h"

#include "ai/flock/minds.h"
#include "ai/flock/names.h"
#include "base/angle.h"
#include "wire/columns.h"

enum {
    SCALE_METRES = 50,
    SCALE_FRIENDSHIP = 10,
    BAND_COUNT = 1024,
};

#define BANDS_PER_METRE 4.0f

typedef struct {
    int32_t id, friendship, friends, foes, free_roam, spiral, eat, circle_attack, army;
} CensusRow;

typedef struct {
    int32_t id, x, y, facing, state, since, struck, strikes_taken;
} PlayerRow;

typedef struct {
    int32_t id, x, y, state, goal, friendship, reacted, pleased;
} CreatureRow;

typedef struct {
    int32_t id, state, kind, x, y, dropped;
} FoodRow;

#define METRES(member) SCALED(member, SCALE_METRES)

#define ROW CensusRow
static const WireColumn census_columns[] = {
    SCALED(friendship, SCALE_FRIENDSHIP),
    WHOLE(friends),
    WHOLE(foes),
    WHOLE(free_roam),
    WHOLE(spiral),
    WHOLE(eat),
    WHOLE(circle_attack),
    WHOLE(army),
};
#undef ROW

#define ROW PlayerRow
static const WireColumn player_columns[] = {
    METRES(x),   METRES(y),    WHOLE(facing),        NAME(state),
    TICK(since), TICK(struck), WHOLE(strikes_taken),
};
#undef ROW

#define ROW CreatureRow
static const WireColumn creature_columns[] = {
    METRES(x),     METRES(y),     NAME(state), NAME(goal), SCALED(friendship, SCALE_FRIENDSHIP),
    TICK(reacted), FLAG(pleased),
};
#undef ROW

#define ROW FoodRow
static const WireColumn food_columns[] = {
    NAME(state), NAME(kind), METRES(x), METRES(y), TICK(dropped),
};
#undef ROW

enum {
    TABLE_CENSUS,
    TABLE_PLAYER,
    TABLE_CREATURES,
    TABLE_FOODS,
};

static const WireTable tables[] = {
    [TABLE_CENSUS] = {WIRE_TABLE("census", census_columns)},
    [TABLE_PLAYER] = {WIRE_TABLE("player", player_columns)},
    [TABLE_CREATURES] = {WIRE_TABLE("creatures", creature_columns)},
    [TABLE_FOODS] = {WIRE_TABLE("foods", food_columns)},
};

static const WireSchema schema = {tables, COUNT_OF(tables)};

FlockCensus flock_census(const Flock *flock)
{
    FlockCensus census = {0};
    double friendship = 0;
    for (int i = 0; i < flock->boids.count; i++) {
        const Creature *creature = &flock->creatures[i];
        friendship += creature->friendship;
        census.friends += creature_is_friend(creature, &flock->tuning);
        census.foes += creature_is_foe(creature, &flock->tuning);
        census.behaviors[creature->behavior]++;
    }
    census.friendship = (float)(friendship / flock->boids.count);
    return census;
}

static void number_names(Snapshot *draft, const char *const *names, int32_t *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        numbers[i] = snapshot_name(draft, names[i]);
    }
}

void flock_view_init(FlockView *view, const FlockBrain *brain)
{
    film_init(&view->film, &schema);
    Snapshot *draft = view->film.draft;
    number_names(draft, creature_state_names, view->creature_states, CREATURE_STATE_COUNT);
    number_names(draft, flock_player_state_names, view->player_states, PLAYER_STATE_COUNT);
    number_names(draft, food_kind_names, view->food_kinds, FOOD_KIND_COUNT);
    number_names(draft, food_state_names, view->food_states, FOOD_STATE_COUNT);
    for (int goal = 0; goal < brain->domain->goals.count; goal++) {
        view->goals[goal] = snapshot_name(draft, brain->domain->goals.items[goal].name);
    }
}

static int32_t metres(float length)
{
    return round_to_int(length * SCALE_METRES);
}

/* Rounded down, so that a creature never shows a friendship that it has not reached. */
static int32_t friendship_cell(float value)
{
    return (int32_t)(value * SCALE_FRIENDSHIP);
}

static void capture_census(const FlockView *view, const Flock *flock)
{
    FlockCensus census = flock_census(flock);
    *(CensusRow *)snapshot_add(view->film.draft, TABLE_CENSUS, 0) = (CensusRow){
        .friendship = friendship_cell(census.friendship),
        .friends = census.friends,
        .foes = census.foes,
        .free_roam = census.behaviors[BEHAVIOR_FREE_ROAM],
        .spiral = census.behaviors[BEHAVIOR_SPIRAL],
        .eat = census.behaviors[BEHAVIOR_EAT],
        .circle_attack = census.behaviors[BEHAVIOR_CIRCLE_ATTACK],
        .army = census.behaviors[BEHAVIOR_ARMY],
    };
}

static void capture_player(const FlockView *view, const FlockPlayer *player)
{
    *(PlayerRow *)snapshot_add(view->film.draft, TABLE_PLAYER, 0) = (PlayerRow){
        .x = metres(player->position.x),
        .y = metres(player->position.y),
        .facing = round_to_int(angle_of_vector(player->facing) / RADIANS_PER_DEGREE),
        .state = view->player_states[player->state],
        .since = player->since,
        .struck = player->struck,
        .strikes_taken = player->strikes_taken,
    };
}

/* Its distance from the player, coarsely, so that the nearest are found by counting. */
static int band_of(const Flock *flock, int index)
{
    float distance = vec2_distance(flock->boids.positions[index], flock->player.position);
    return min_int((int)(distance * BANDS_PER_METRE), BAND_COUNT - 1);
}

static void capture_creature(const FlockView *view, const Flock *flock, int index)
{
    const Creature *creature = &flock->creatures[index];
    int goal = minds_goal(flock, index);
    *(CreatureRow *)snapshot_add(view->film.draft, TABLE_CREATURES, index) = (CreatureRow){
        .id = index,
        .x = metres(flock->boids.positions[index].x),
        .y = metres(flock->boids.positions[index].y),
        .state = view->creature_states[creature->state],
        .goal = goal == GOAP_NONE ? 0 : view->goals[goal],
        .friendship = friendship_cell(creature->friendship),
        .reacted = creature->reacted,
        .pleased = creature->was_pleased,
    };
}

static void capture_creatures(const FlockView *view, const Flock *flock)
{
    int counts[BAND_COUNT] = {0};
    for (int i = 0; i < flock->boids.count; i++) {
        counts[band_of(flock, i)]++;
    }
    /* All of the bands before `last` are shown, and as many of that one as there is room for. */
    int last = 0;
    int room = FLOCK_MAX_SHOWN;
    while (last < BAND_COUNT - 1 && counts[last] < room) {
        room -= counts[last++];
    }
    for (int i = 0; i < flock->boids.count; i++) {
        int band = band_of(flock, i);
        if (band < last || (band == last && room-- > 0)) {
            capture_creature(view, flock, i);
        }
    }
}

static void capture_foods(const FlockView *view, const Foods *foods)
{
    for (int slot = 0; slot < foods->pool.capacity; slot++) {
        if (pool_is_taken(&foods->pool, slot)) {
            const Food *food = &foods->items[slot];
            *(FoodRow *)snapshot_add(view->film.draft, TABLE_FOODS, slot) = (FoodRow){
                .id = slot,
                .state = view->food_states[food->state],
                .kind = view->food_kinds[food->kind],
                .x = metres(food->position.x),
                .y = metres(food->position.y),
                .dropped = food->dropped,
            };
        }
    }
}

void flock_view_capture(const FlockView *view, const Flock *flock)
{
    capture_census(view, flock);
    capture_player(view, &flock->player);
    capture_creatures(view, flock);
    capture_foods(view, &flock->foods);
}
