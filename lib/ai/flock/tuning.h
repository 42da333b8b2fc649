/* Every number that shapes a flock. content/flock.h reads it from JSON, and holds the defaults.
 * Lengths are metres, speeds are metres a second, and a tick is 1/30 s. */
#pragma once

#include "ai/flock/boids.h"
#include "base/ticks.h"

/* Friendship and hunger both run from 0 to this. */
#define FLOCK_METER_TOP 10.0f

typedef enum {
    FOOD_ORANGE,
    FOOD_APPLE,
    FOOD_BANANA,
    FOOD_CHOCOLATE,
    FOOD_KIND_COUNT,
} FoodKind;

typedef struct {
    float tastiness;   /* From 0 to 1. */
    float healthiness; /* From -1 to 1. */
    float hunger;      /* What a bite adds, so below 0 for a food that fills. */
} FoodTuning;

typedef struct {
    float start[2];    /* Each creature's is drawn between these. */
    float foe_below;   /* Under this, the player is a foe... */
    float friend_from; /* ...and from this on, a friend. */
    float dash;        /* The rest are what each deed adds. */
    float smile;
    float pet_from_friend;
    float pet_from_foe;
    float food_from_foe;
    float healthy_food; /* Times the food's healthiness. */
} FriendshipTuning;

typedef struct {
    float start[2];
    float per_second;
    float full_below;
    float appetite; /* A food tempts once hunger times its tastiness reaches this. */
} HungerTuning;

typedef struct {
    float speed;
    float dash_speed;
    float dash_reach; /* How near a creature must be for each deed to move it. */
    float smile_reach;
    float pet_reach;
    float throw_distance;
} PlayerTuning;

typedef struct {
    float size;  /* From the player to either tip of the lemniscate. */
    float blend; /* The share of separation in a creature's direction, when it is crowded. */
    Tick ticks;
    Tick rest_ticks; /* For the best of friends. The least of them rests three times as long. */
} SpiralTuning;

typedef struct {
    float smell; /* How far off a creature notices food. */
    Tick bite_ticks;
    Tick spoil_ticks;
    int pool; /* How many foods can lie about. One more replaces the oldest. */
} EatTuning;

typedef struct {
    int places;
    float radius;
    Tick wind_up_ticks;
    float strike_speed;
} RingTuning;

typedef struct {
    float spacing;
    float speed;
    Tick ticks;
    Tick rest_ticks;
} ArmyTuning;

typedef struct {
    float notice; /* How far off a creature notices the player. */
    float top_speed;
    FriendshipTuning friendship;
    HungerTuning hunger;
    PlayerTuning player;
    FoodTuning foods[FOOD_KIND_COUNT];
    BoidRules free_roam;
    SpiralTuning spiral;
    EatTuning eat;
    RingTuning circle_attack;
    ArmyTuning army;
} FlockTuning;
