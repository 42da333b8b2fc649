/* A planning domain, tied to what a creature senses and can do. It never changes once it is bound,
 * so flocks may share it. */
#pragma once

#include "ai/flock/creature.h"
#include "ai/goap/domain.h"

/* Each is true or false. Any other variable of the domain keeps its initial value. */
typedef enum {
    SENSE_IS_FOE,
    SENSE_IS_FRIEND,
    SENSE_PLAYER_NEAR,
    SENSE_TEMPTED,    /* It smells a food that it wants, or is chewing. */
    SENSE_HAS_STRUCK, /* Since it took up its goal, or last marched. */
    SENSE_MENACED,    /* It rests from marching. */
    SENSE_BONDED,     /* It rests from spiralling. */
    FLOCK_SENSE_COUNT,
} FlockSense;

typedef struct {
    const GoapDomain *domain;
    int variables[FLOCK_SENSE_COUNT];
    FlockBehavior *behaviors; /* By action. */
} FlockBrain;

/* The domain must be compiled, and outlive the brain. It needs a variable for each sense, and a
 * known behaviour for each action. */
bool flock_brain_bind(FlockBrain *brain, const GoapDomain *domain, Region *region, Fault *fault);
