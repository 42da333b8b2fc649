/* How a creature carries out the action that its plan has reached. */
#pragma once

#include "ai/flock/flock.h"

/* Gives up any place that the last behaviour held, and starts this one from its beginning. */
void behavior_begin(Flock *flock, int index, FlockBehavior behavior);

/* Moves the creature for one tick. When the behaviour is over, it roams until it next thinks. */
void behavior_step(Flock *flock, int index);
