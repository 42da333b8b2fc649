#include "content/flock_tuning.h"

#include "ai/flock/ring.h"

#define SECONDS(seconds) ((Tick)((seconds)*TICKS_PER_SECOND))

const FlockTuning flock_default_tuning = {
    .notice = 12,
    .top_speed = 7,
    .friendship = {.start = {2, 8},
                   .foe_below = 3,
                   .friend_from = 6,
                   .dash = -1.5f,
                   .smile = 0.75f,
                   .pet_from_friend = 1.5f,
                   .pet_from_foe = -1,
                   .food_from_foe = -1,
                   .healthy_food = 2},
    .hunger = {.start = {0, 8}, .per_second = 0.1f, .full_below = 2, .appetite = 2},
    .player = {.speed = 6,
               .dash_speed = 16,
               .dash_reach = 7,
               .smile_reach = 8,
               .pet_reach = 3,
               .throw_distance = 3},
    .foods =
        {
            [FOOD_ORANGE] = {.tastiness = 0.3f, .healthiness = 1, .hunger = -4},
            [FOOD_APPLE] = {.tastiness = 0.6f, .healthiness = 0.7f, .hunger = -4},
            [FOOD_BANANA] = {.tastiness = 0.8f, .healthiness = 0.5f, .hunger = -5},
            [FOOD_CHOCOLATE] = {.tastiness = 1, .healthiness = -1, .hunger = 2},
        },
    .free_roam = {.sight = 3,
                  .personal_space = 1.5f,
                  .separation = 14,
                  .cohesion = 0.9f,
                  .alignment = 2,
                  .speed = 3.2f,
                  .attention = 128},
    .spiral = {.size = 6.5f, .blend = 0.4f, .ticks = SECONDS(10), .rest_ticks = SECONDS(2)},
    .eat = {.smell = 8, .bite_ticks = SECONDS(1), .spoil_ticks = SECONDS(60), .pool = 32},
    .circle_attack = {.places = 12, .radius = 4, .wind_up_ticks = SECONDS(0.5), .strike_speed = 14},
    .army = {.spacing = 1.2f, .speed = 2.5f, .ticks = SECONDS(14), .rest_ticks = SECONDS(3)},
};

#define LEVEL RANGE(0, FLOCK_METER_TOP)
#define CHANGE RANGE(-FLOCK_METER_TOP, FLOCK_METER_TOP)
#define SPEED RANGE(0.1, 50)
#define REACH RANGE(0, 3000)
#define WEIGHT RANGE(0, 100)
#define DURATION RANGE(0, 3600)

static bool check_start(const float start[2], Fault *fault)
{
    return start[0] <= start[1] || fault_set(fault, "/start", "The lower of the two comes first.");
}

static bool check_friendship(void *object, Region *region, Fault *fault)
{
    (void)region;
    const FriendshipTuning *tuning = object;
    if (tuning->foe_below > tuning->friend_from) {
        return fault_set(fault, "",
                         "foe_below is %g, and may not be above friend_from, which is %g.",
                         tuning->foe_below, tuning->friend_from);
    }
    return check_start(tuning->start, fault);
}

static const JsonField friendship_fields[] = {
    FIELD_TUPLE(FriendshipTuning, start, ITEM_FLOAT(LEVEL)),
    FIELD_FLOAT(FriendshipTuning, foe_below, LEVEL),
    FIELD_FLOAT(FriendshipTuning, friend_from, LEVEL),
    FIELD_FLOAT(FriendshipTuning, dash, CHANGE),
    FIELD_FLOAT(FriendshipTuning, smile, CHANGE),
    FIELD_FLOAT(FriendshipTuning, pet_from_friend, CHANGE),
    FIELD_FLOAT(FriendshipTuning, pet_from_foe, CHANGE),
    FIELD_FLOAT(FriendshipTuning, food_from_foe, CHANGE),
    FIELD_FLOAT(FriendshipTuning, healthy_food, CHANGE),
};
static const JsonShape friendship_shape =
    SHAPE(FriendshipTuning, friendship_fields, .check = check_friendship);

static bool check_hunger(void *object, Region *region, Fault *fault)
{
    (void)region;
    const HungerTuning *tuning = object;
    return check_start(tuning->start, fault);
}

static const JsonField hunger_fields[] = {
    FIELD_TUPLE(HungerTuning, start, ITEM_FLOAT(LEVEL)),
    FIELD_FLOAT(HungerTuning, per_second, LEVEL),
    FIELD_FLOAT(HungerTuning, full_below, LEVEL),
    FIELD_FLOAT(HungerTuning, appetite, LEVEL),
};
static const JsonShape hunger_shape = SHAPE(HungerTuning, hunger_fields, .check = check_hunger);

static const JsonField player_fields[] = {
    FIELD_FLOAT(PlayerTuning, speed, SPEED),
    FIELD_FLOAT(PlayerTuning, dash_speed, SPEED),
    FIELD_FLOAT(PlayerTuning, dash_reach, REACH),
    FIELD_FLOAT(PlayerTuning, smile_reach, REACH),
    FIELD_FLOAT(PlayerTuning, pet_reach, REACH),
    FIELD_FLOAT(PlayerTuning, throw_distance, RANGE(0, 50)),
};
static const JsonShape player_shape = SHAPE(PlayerTuning, player_fields);

static const JsonField food_fields[] = {
    FIELD_FLOAT(FoodTuning, tastiness, RANGE(0, 1)),
    FIELD_FLOAT(FoodTuning, healthiness, RANGE(-1, 1)),
    FIELD_FLOAT(FoodTuning, hunger, CHANGE),
};
static const JsonShape food_shape = SHAPE(FoodTuning, food_fields);

typedef struct {
    FoodTuning kinds[FOOD_KIND_COUNT];
} Menu;

static const JsonField menu_fields[] = {
    FIELD_OBJECT(Menu, kinds[FOOD_ORANGE], &food_shape, KEY("orange")),
    FIELD_OBJECT(Menu, kinds[FOOD_APPLE], &food_shape, KEY("apple")),
    FIELD_OBJECT(Menu, kinds[FOOD_BANANA], &food_shape, KEY("banana")),
    FIELD_OBJECT(Menu, kinds[FOOD_CHOCOLATE], &food_shape, KEY("chocolate")),
};
static const JsonShape menu_shape = SHAPE(Menu, menu_fields);

static bool check_roam(void *object, Region *region, Fault *fault)
{
    (void)region;
    const BoidRules *rules = object;
    return rules->personal_space <= rules->sight ||
           fault_set(fault, "", "personal_space is %g, and may not be above sight, which is %g.",
                     rules->personal_space, rules->sight);
}

static const JsonField roam_fields[] = {
    FIELD_FLOAT(BoidRules, sight, RANGE(0.5, 50)),
    FIELD_FLOAT(BoidRules, personal_space, RANGE(0.1, 50)),
    FIELD_FLOAT(BoidRules, separation, WEIGHT),
    FIELD_FLOAT(BoidRules, cohesion, WEIGHT),
    FIELD_FLOAT(BoidRules, alignment, RANGE(0, TICKS_PER_SECOND)),
    FIELD_FLOAT(BoidRules, speed, SPEED),
    FIELD_INT(BoidRules, attention, RANGE(16, 512)),
};
static const JsonShape roam_shape = SHAPE(BoidRules, roam_fields, .check = check_roam);

static const JsonField spiral_fields[] = {
    FIELD_FLOAT(SpiralTuning, size, RANGE(1, 100)),
    FIELD_FLOAT(SpiralTuning, blend, RANGE(0, 1)),
    FIELD_SECONDS(SpiralTuning, ticks, KEY("seconds"), DURATION),
    FIELD_SECONDS(SpiralTuning, rest_ticks, KEY("rest"), DURATION),
};
static const JsonShape spiral_shape = SHAPE(SpiralTuning, spiral_fields);

static const JsonField eat_fields[] = {
    FIELD_FLOAT(EatTuning, smell, REACH),
    FIELD_SECONDS(EatTuning, bite_ticks, KEY("bite"), DURATION),
    FIELD_SECONDS(EatTuning, spoil_ticks, KEY("spoil"), RANGE(1, 3600)),
    FIELD_INT(EatTuning, pool, RANGE(1, 128)),
};
static const JsonShape eat_shape = SHAPE(EatTuning, eat_fields);

static const JsonField ring_fields[] = {
    FIELD_INT(RingTuning, places, RANGE(1, RING_MAX_PLACES)),
    FIELD_FLOAT(RingTuning, radius, RANGE(2, 50)),
    FIELD_SECONDS(RingTuning, wind_up_ticks, KEY("wind_up"), DURATION),
    FIELD_FLOAT(RingTuning, strike_speed, SPEED),
};
static const JsonShape ring_shape = SHAPE(RingTuning, ring_fields);

static const JsonField army_fields[] = {
    FIELD_FLOAT(ArmyTuning, spacing, RANGE(0.5, 10)),
    FIELD_FLOAT(ArmyTuning, speed, SPEED),
    FIELD_SECONDS(ArmyTuning, ticks, KEY("seconds"), DURATION),
    FIELD_SECONDS(ArmyTuning, rest_ticks, KEY("rest"), DURATION),
};
static const JsonShape army_shape = SHAPE(ArmyTuning, army_fields);

static const JsonField tuning_fields[] = {
    FIELD_FLOAT(FlockTuning, notice, REACH),
    FIELD_FLOAT(FlockTuning, top_speed, SPEED),
    FIELD_OBJECT(FlockTuning, friendship, &friendship_shape),
    FIELD_OBJECT(FlockTuning, hunger, &hunger_shape),
    FIELD_OBJECT(FlockTuning, player, &player_shape),
    FIELD_OBJECT(FlockTuning, foods, &menu_shape),
    FIELD_OBJECT(FlockTuning, free_roam, &roam_shape),
    FIELD_OBJECT(FlockTuning, spiral, &spiral_shape),
    FIELD_OBJECT(FlockTuning, eat, &eat_shape),
    FIELD_OBJECT(FlockTuning, circle_attack, &ring_shape),
    FIELD_OBJECT(FlockTuning, army, &army_shape),
};
const JsonShape flock_tuning_shape = SHAPE(FlockTuning, tuning_fields);
