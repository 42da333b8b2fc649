/* The inside of an encounter, which its three passes share. */
#pragma once

#include "ai/combat/encounter.h"
#include "ai/combat/tokens.h"
#include "base/buffer.h"
#include "base/key_index.h"

/* How an attack's last roll of its chance stands. */
typedef enum {
    LUCK_UNTRIED,
    LUCK_WON,  /* It holds until the attack is used. */
    LUCK_LOST, /* It holds until the attack is ready again. */
} Luck;

/* What is remembered of an enemy from step to step. */
typedef struct {
    int type;
    bool has_target;
    uint64_t target_key;
    bool is_engaged;
    Micros since; /* When it was granted its tokens, or began to wait for them. */
    float damage_taken;
    Micros recovers_at;
    bool taunts;
    Micros spell_ends; /* Of stalking or taunting. */
    Micros acts_again_at;
    Micros ready_at[MAX_ATTACKS];
    uint8_t luck[MAX_ATTACKS];
} EnemyMemory;

typedef struct {
    Micros returns_at[MAX_ACTION_TOKEN_COUNT];
    Micros next_use_at;
} ActionBank;

struct Encounter {
    const EncounterRules *rules;
    Random random;
    Micros now;
    ActionBank action_banks[MAX_ACTION_TOKENS];
    KeyIndex enemy_places; /* In `memories`, as of the last step. */
    KeyIndex target_places;

    /* By enemy or by target, as of the step under way. */
    const EncounterStep *step;
    EnemyMemory *memories;
    Order *orders;
    TokenClaim *claims;
    TargetLoad *loads;
    int *banks;

    Buffer memory_buffers[2]; /* That of this step, and that of the last. */
    Buffer scratch;
};

/* targeting.c: fills in each order's target, distance and focus, and each target's heat. */
void director_assign_targets(Encounter *encounter);

/* engagement.c: the stances, and the tokens held. */
void director_deal_tokens(Encounter *encounter);

static inline const EnemyType *director_type_of(const Encounter *encounter, int enemy)
{
    return &encounter->rules->types[encounter->step->enemies[enemy].type];
}
