/* Q-learning of where a player misses. The state is the region of the previous target, the action
 * is the region of the next, and the reward is 1 for a miss and 0 for a hit. */
#pragma once

#include "base/random.h"
#include "trainer/mode.h"

/* values[previous][next]. A zeroed table knows nothing. */
typedef struct {
    float values[REGIONS][REGIONS];
} QTable;

void learning_update(QTable *table, const ModeLearning *rules, int previous, int next, bool missed);

/* Draws the next region. `room` counts the candidates in each, and some region must have one. With
 * equal values, every candidate is as likely as another. */
int learning_choose(const QTable *table, int previous, const int room[REGIONS], Random *random);
