/* The combat director. Each step lists everyone who is present, and gives each enemy a target, a
 * stance and perhaps an attack. It remembers enemies and targets by the caller's own keys, and
 * forgets those that a step leaves out. It allocates only when a step is the largest so far.
 *
 * Lengths are in any one unit. Time is in microseconds, so that ten steps of 0.1 s are 1 s. */
#pragma once

#include "ai/combat/attacks.h"
#include "ai/combat/focus.h"

enum {
    MAX_ACTION_TOKENS = 16,
    MAX_ACTION_TOKEN_COUNT = 64,
    NO_ACTION_TOKEN = -1
};

typedef int64_t Micros;

/* What a special move needs beside engagement. It is shared by the whole encounter. */
typedef struct {
    const char *name;
    int count;
    Micros held; /* How long one stays out, whatever becomes of its user. */
    Micros gap;  /* The least time between two uses, which keeps them out of step. */
} ActionToken;

typedef struct {
    const char *name;
    AttackRule rule;
    Micros cooldown;
    Micros duration; /* In which its user starts no other. */
    const char *token_name;
    int token; /* A place in the encounter's action tokens, or NO_ACTION_TOKEN. */
} Attack;

typedef struct {
    const char *name;
    int tokens; /* What it costs to engage. */
    float priority;
    float release_damage; /* Taken while engaged, it gives up its tokens; 0 for never... */
    Micros recovery;      /* ...and asks for none for this long. */
    float taunt_chance;   /* That it taunts, and does not stalk, in each spell of waiting. */
    Attack *attacks;
    int attack_count;
} EnemyType;

typedef struct {
    uint64_t seed;
    EnemyType *types;
    int type_count;
    ActionToken *action_tokens;
    int action_token_count;
    float switch_margin; /* How much nearer an equal target must be to take an enemy away. */
} EncounterRules;

typedef struct {
    uint64_t key;
    float position[3];
    float priority;
    int tokens;
} Target;

typedef struct {
    uint64_t key;
    int type;
    float position[3];
    bool is_busy;    /* It keeps its target and starts no attack. */
    float damage;    /* Taken since the last step. */
    const int *sees; /* Places in the step's targets; NULL for all of them. */
    int sees_count;
} Enemy;

typedef enum {
    STANCE_IDLE,
    STANCE_ENGAGE,
    STANCE_STALK,
    STANCE_TAUNT,
    STANCE_RECOVER,
    STANCE_COUNT,
} Stance;

/* Why an enemy has the target that it has. */
typedef enum {
    FOCUS_NO_TARGET,
    FOCUS_KEPT,
    FOCUS_ACQUIRED, /* It had none, or lost it. */
    FOCUS_HEAT,     /* Another had more priority left. */
    FOCUS_NEARER,
    FOCUS_REASON_COUNT,
} FocusReason;

/* What happened to its tokens in this step. */
typedef enum {
    TOKENS_UNCHANGED,
    TOKENS_GRANTED,
    TOKENS_STOLEN,
    TOKENS_BANK_SHRANK,
    TOKENS_TARGET_CHANGED,
    TOKENS_DAMAGE,
    TOKEN_NEWS_COUNT,
} TokenNews;

typedef struct {
    int target; /* A place in the step's targets, or FOCUS_NONE. */
    float distance;
    Stance stance;
    int attack; /* The one that starts in this step, or ATTACK_NONE. */
    FocusReason focus;
    TokenNews tokens;
    bool has_verdicts; /* It was free to attack. */
    uint8_t verdicts[MAX_ATTACKS];
} Order;

typedef struct {
    int heat;
    int tokens_held;
} TargetLoad;

typedef struct {
    Micros elapsed;
    const Enemy *enemies; /* No two with one key, nor two targets. */
    int enemy_count;
    const Target *targets;
    int target_count;
} EncounterStep;

/* By enemy and by target, until the next step. */
typedef struct {
    const Order *orders;
    const TargetLoad *loads;
} EncounterOutcome;

typedef struct Encounter Encounter;

/* The rules must outlive it. */
Encounter *encounter_create(const EncounterRules *rules);
void encounter_destroy(Encounter *encounter);

/* About the memory that it holds, which grows with its largest step. */
size_t encounter_size(const Encounter *encounter);

EncounterOutcome encounter_step(Encounter *encounter, const EncounterStep *step);

Micros encounter_now(const Encounter *encounter);
int encounter_free_action_tokens(const Encounter *encounter, int token);
