/* A brain is a planning domain that bots choose what to do with; docs/brains.md describes it. The
 * arena writes its senses into the variables of those names, and performs the behaviour that the
 * first step of the plan is labelled with. Any other variable exists only in the plan. */
#pragma once

#include "ai/goap/domain.h"

/* With the bound on a search, these keep the worst brain's thinking within a tick. */
enum {
    BRAIN_MAX_VARIABLES = 64,
    BRAIN_MAX_ACTIONS = 64,
    BRAIN_MAX_GOALS = 16,
    BRAIN_MAX_EXPANSIONS = 48, /* For each goal. */
};

typedef enum {
    SENSE_HEALTH,
    SENSE_SKILL,
    SENSE_ENEMIES_SEEN,
    SENSE_ALLIES_NEAR,
    SENSE_ENEMY_DISTANCE,
    SENSE_ENEMY_HEALTH,
    SENSE_HEAL_DISTANCE,
    SENSE_BOOST_DISTANCE,
    SENSE_OBJECTIVE_WORTH,
    SENSE_CARRYING,
    SENSE_FREEZE_SOON,
    SENSE_SECONDS_SINCE_HURT,
    SENSE_SECONDS_HIDING,
    SENSE_SECONDS_SINCE_HIDING,
    SENSE_COUNT,
} Sense;

/* What an action's `behavior` may say. */
typedef enum {
    BEHAVIOR_FIGHT,
    BEHAVIOR_OBJECTIVE,
    BEHAVIOR_HIDE,
    BEHAVIOR_HEAL,
    BEHAVIOR_BOOST,
    BEHAVIOR_REGROUP,
    BEHAVIOR_WAIT,
    BEHAVIOR_COUNT,
} Behavior;

typedef struct {
    GoapDomain domain;
    int variables[SENSE_COUNT]; /* GOAP_NONE for a sense that it does not use. */
    Behavior behaviors[BRAIN_MAX_ACTIONS];
} Brain;

/* Fills in the rest from the compiled domain. Refuses one that is too large, has no goal, names an
 * unknown behaviour, or tests a variable that is neither a sense nor ever changed. */
bool brain_link(Brain *brain, Fault *fault);
