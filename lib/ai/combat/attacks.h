/* Attack selection. All of an attacker's options are compared at once: of those that are ready and
 * in range, the highest priority goes, and weighted chance parts equals. */
#pragma once

#include "base/random.h"

enum {
    MAX_ATTACKS = 16,
    ATTACK_NONE = -1
};

typedef struct {
    float range[2]; /* The least and the greatest distance, both included. */
    float priority;
    float weight; /* Above 0. */
    float chance; /* That it is considered at all. Each call rolls it anew. */
} AttackRule;

/* What became of one option. */
typedef enum {
    ATTACK_OPEN, /* Set by the caller for each one that nothing of its own rules out. */
    ATTACK_CHOSEN,
    ATTACK_COOLING_DOWN,
    ATTACK_NO_ACTION_TOKEN,
    ATTACK_TOO_NEAR,
    ATTACK_TOO_FAR,
    ATTACK_UNLUCKY,
    ATTACK_OUTRANKED,
    ATTACK_VERDICT_COUNT,
} AttackVerdict;

/* Gives each open option its verdict, and returns the chosen one or ATTACK_NONE. */
int attack_select(const AttackRule *rules, uint8_t *verdicts, int count, float distance,
                  Random *random);
