/* The combat director: who attacks whom, when, and with what. The game keeps its own movement and
 * damage. Each step lists everyone who is present, and whoever it leaves out is forgotten.
 *
 * Lengths are in any one unit, and a flat game leaves the third coordinate 0. */
#pragma once

#include "fracas/common.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One fight, for one thread at a time. */
typedef struct FracasEncounter FracasEncounter;

/* From the JSON text of its rules, which needs no terminator and is not kept. `seed` serves when
 * the rules have none. The same rules, seed and steps always give the same orders. */
FracasEncounter *fracas_encounter_create(const char *json, size_t size, uint64_t seed,
                                         FracasError *error);

/* Freeing NULL does nothing. */
void fracas_encounter_free(FracasEncounter *encounter);

typedef struct FracasTarget {
    uint64_t id; /* The game's own, and the same from step to step. */
    float position[3];
    int tokens; /* What its attackers may cost together. With 0, nobody who costs any engages. */
    float priority; /* Each enemy on it lowers this by one. */
} FracasTarget;

typedef struct FracasEnemy {
    uint64_t id;      /* The game's own, and the same from step to step. */
    const char *type; /* One of the "types" in the rules. */
    float position[3];
    float damage;  /* Taken since the last step. */
    bool is_busy;  /* It keeps its target and starts no attack. */
    bool has_sees; /* It sees only the targets whose ids are in `sees`, and otherwise all. */
    int sees_count;
    const uint64_t *sees;
} FracasEnemy;

typedef enum FracasStance {
    FRACAS_STANCE_IDLE = 0,   /* It has no target. */
    FRACAS_STANCE_ENGAGE = 1, /* It holds tokens, and so may attack. */
    FRACAS_STANCE_STALK = 2,
    FRACAS_STANCE_TAUNT = 3,
    FRACAS_STANCE_RECOVER = 4, /* It took its "release_damage", and sits out for a while. */
    FRACAS_STANCE_MAX_ENUM = 0x7fffffff, /* Never given. It leaves room for more. */
} FracasStance;

typedef struct FracasOrder {
    FracasStance stance;
    int target;         /* A place in the step's targets, or -1 for none. */
    const char *attack; /* The one that starts now, or NULL. It lasts as long as the encounter. */
} FracasOrder;

/* Moves time on by `seconds`, and writes an order for each enemy. It takes up to 10,000 enemies and
 * 1,024 targets, and allocates only when a step is larger than those before it. */
bool fracas_encounter_step(FracasEncounter *encounter, double seconds, const FracasEnemy *enemies,
                           int enemy_count, const FracasTarget *targets, int target_count,
                           FracasOrder *orders, FracasError *error);

#ifdef __cplusplus
}
#endif
