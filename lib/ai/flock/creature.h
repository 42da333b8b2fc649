/* One of a flock. Its body is the boid with the same number. */
#pragma once

#include "ai/flock/tuning.h"
#include "base/pool.h"

/* What a creature can carry out. Each action of a brain names one. */
typedef enum {
    BEHAVIOR_FREE_ROAM,
    BEHAVIOR_SPIRAL,
    BEHAVIOR_EAT,
    BEHAVIOR_CIRCLE_ATTACK,
    BEHAVIOR_ARMY,
    FLOCK_BEHAVIOR_COUNT,
} FlockBehavior;

/* How far it is with that. */
typedef enum {
    CREATURE_ROAMING,
    CREATURE_SPIRALLING,
    CREATURE_SEEKING_FOOD,
    CREATURE_CHEWING,
    CREATURE_WAITING, /* For a place on the ring. */
    CREATURE_CIRCLING,
    CREATURE_WINDING_UP,
    CREATURE_STRIKING,
    CREATURE_FALLING_IN,
    CREATURE_MARCHING,
    CREATURE_STATE_COUNT,
} CreatureState;

typedef struct {
    float friendship;
    float hunger;
    Tick reacted;     /* When something last moved its friendship, or 0... */
    bool was_pleased; /* ...and which way. */

    FlockBehavior behavior;
    CreatureState state;
    Tick until;  /* When a behaviour that takes a set time will be done. */
    float angle; /* Where it is on the lemniscate, or which way it strays. */
    Handle food; /* The one that tempts it. */
    int ring_place;

    /* What it remembers of its actions. */
    bool has_struck;
    Tick bonded_until;
    Tick menaced_until;
} Creature;

static inline bool creature_is_foe(const Creature *creature, const FlockTuning *tuning)
{
    return creature->friendship < tuning->friendship.foe_below;
}

static inline bool creature_is_friend(const Creature *creature, const FlockTuning *tuning)
{
    return creature->friendship >= tuning->friendship.friend_from;
}

/* Adds to its friendship. */
static inline void creature_react(Creature *creature, float change, Tick now)
{
    if (change != 0) {
        creature->friendship = clamp_float(creature->friendship + change, 0, FLOCK_METER_TOP);
        creature->reacted = now;
        creature->was_pleased = change > 0;
    }
}

static inline void creature_add_hunger(Creature *creature, float change)
{
    creature->hunger = clamp_float(creature->hunger + change, 0, FLOCK_METER_TOP);
}
