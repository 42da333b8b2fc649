/* The rules of a trainer mode. It mirrors the JSON that content/mode.h reads, and the Mode schema
 * in api/trainer/modes.json explains each field. Times are seconds, and lengths are the units of
 * trainer/range.h. It holds no pointer, so it may be copied. */
#pragma once

#include "base/fault.h"
#include "trainer/course.h"

enum {
    MODE_MAX_LIVE = 256,
    MODE_MAX_ACTIVE = 32,
    MODE_MAX_SECONDS = 3600,
    MODE_LEAST_RADIUS = 5,
    /* Health is kept in thousandths, so that a millisecond of tracking takes a whole number. */
    HEALTH_SCALE = 1000,
};

/* A set of the values of one enumeration: bit N stands for the value N. */
typedef uint32_t Choices;

#define CHOICE(value) ((Choices)1 << (value))

static inline bool choices_have(Choices choices, unsigned value)
{
    return (choices & CHOICE(value)) != 0;
}

typedef enum {
    DISTRIBUTION_FULL_RANGE,
    DISTRIBUTION_GRID,
    DISTRIBUTION_HEADSHOT_HEIGHT_ONLY,
    DISTRIBUTION_EDGE_ONLY,
} Distribution;

typedef enum {
    BOUNDS_STATIC,
    BOUNDS_DYNAMIC,
} BoundsPolicy;

typedef enum {
    RECENT_BY_COUNT,
    RECENT_BY_TIME,
} RecentPolicy;

typedef enum {
    SPAWNING_RUNTIME,
    SPAWNING_UPFRONT,
} SpawningPolicy;

/* Activation takes only the first two. */
typedef enum {
    SELECTION_RANDOM,
    SELECTION_BORDERING,
    SELECTION_RANDOM_GRID_BLOCK,
    SELECTION_NEARBY_GRID_BLOCK,
} Selection;

typedef enum {
    DAMAGE_HIT,
    DAMAGE_TRACKING,
} DamageType;

/* Deactivation takes all but the last, and destruction all but the one before it. */
typedef enum {
    ON_ANY_EXTERNAL_DAMAGE_TAKEN,
    ON_EXPIRATION,
    ON_HEALTH_REACHED_ZERO,
    ON_SPECIFIC_HEALTH_LOST,
    ON_DEACTIVATION,
} TargetCondition;

/* Each of the three stages takes some of these. They are applied in this order. */
typedef enum {
    RESPONSE_REMOVE_IMMUNITY,
    RESPONSE_ADD_IMMUNITY,
    RESPONSE_TOGGLE_IMMUNITY,
    RESPONSE_RESET_POSITION_TO_SPAWNED_POSITION,
    RESPONSE_RESET_POSITION_TO_ACTIVATED_POSITION,
    RESPONSE_CHANGE_DIRECTION,
    RESPONSE_CHANGE_VELOCITY,
    RESPONSE_RESET_SCALE_TO_SPAWNED_SCALE,
    RESPONSE_RESET_SCALE_TO_ACTIVATED_SCALE,
    RESPONSE_APPLY_DEACTIVATED_TARGET_SCALE_MULTIPLIER,
    RESPONSE_APPLY_CONSECUTIVE_TARGET_SCALE,
    RESPONSE_APPLY_LIFETIME_TARGET_SCALING,
    RESPONSE_SHRINK_QUICK_GROW_SLOW,
    RESPONSE_RESET_COLOR_TO_INACTIVE_COLOR,
    RESPONSE_HIDE_TARGET,
    RESPONSE_PLAY_EXPLOSION_EFFECT,
    RESPONSE_DESTROY,
    RESPONSE_REACTIVATE,
} TargetResponse;

/* The streaks between which something changes from its first value to its last. */
typedef struct {
    int start_threshold;
    int end_threshold;
} StreakRamp;

/* What a target does as it spawns, is activated or is deactivated. */
typedef struct {
    Choices responses;
    float min_speed;
    float max_speed;
} ModeStage;

typedef struct {
    float tempo; /* Beats a minute, when there is no song. */
    float lead;
    float min_interval;
    float window;
} ModeBeat;

typedef struct {
    Distribution distribution;
    int width;
    int height;
    int depth;
    Choices movement_axes;
} ModeArea;

typedef struct {
    int columns;
    int rows;
    int spacing;
} ModeGrid;

typedef struct {
    BoundsPolicy policy;
    int min_width;
    int min_height;
    int min_depth;
    StreakRamp ramp;
} ModeBounds;

typedef struct {
    RecentPolicy policy;
    int count;
    float seconds;
} ModeRecent;

typedef struct {
    SpawningPolicy policy;
    Selection selection;
    int count;
    bool batch;
    int max_live;
    ModeStage stage;
} ModeSpawning;

typedef struct {
    Selection selection;
    int count;
    int max_active;
    bool renew;
    ModeStage stage;
} ModeActivation;

typedef struct {
    Choices conditions;
    int health_lost;
    ModeStage stage;
} ModeDeactivation;

typedef struct {
    Choices conditions;
} ModeDestruction;

typedef struct {
    float radius;
    float radius_variation;
    int health;
    float lifespan; /* 0 for none. */
    Choices immunity;
} ModeTarget;

typedef struct {
    Choices types;
    int hit;
    int tracking; /* A second. */
    int expiration;
} ModeDamage;

typedef struct {
    float start;
    float peak;
    float end;
    float deactivated;
    float consecutive;
    StreakRamp ramp;
} ModeScaling;

typedef struct {
    Color inactive;
    Color start;
    Color peak;
    Color end;
} ModeColors;

typedef struct {
    float rate;
    float discount;
    float exploration;
} ModeLearning;

typedef struct {
    float seconds;
    ModeBeat beat;
    ModeArea area;
    ModeGrid grid;
    ModeBounds bounds;
    ModeRecent recent;
    ModeSpawning spawning;
    ModeActivation activation;
    ModeDeactivation deactivation;
    ModeDestruction destruction;
    ModeTarget target;
    ModeDamage damage;
    ModeScaling scaling;
    ModeColors colors;
    ModeLearning learning;
} Mode;

/* Refuses rules that cannot work together. Each field must be within its own range already. */
bool mode_check(const Mode *mode, Fault *fault);

/* No target grows past this, and spawning keeps that much room for each. */
float mode_largest_radius(const Mode *mode);

/* Whether a target is immune after a stage, given whether it was before. */
bool mode_immune_after(const ModeStage *stage, bool immune);

/* The kinds of damage that the player can do to a target that is immune, or is not. */
Choices mode_harmful_damage(const Mode *mode, bool immune);

typedef enum {
    FATE_NONE,
    FATE_DEACTIVATED,
    FATE_DESTROYED,
} Fate;

/* Takes damage from a target's health, both times HEALTH_SCALE, and gives what the conditions make
 * of that. `cause` is ON_ANY_EXTERNAL_DAMAGE_TAKEN or ON_EXPIRATION. */
Fate mode_hurt(const Mode *mode, int *health, int damage, TargetCondition cause);

/* From 0 to 1. */
double streak_ramp_share(StreakRamp ramp, int streak);
