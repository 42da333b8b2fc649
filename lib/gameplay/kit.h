/* A kit: the attributes, effects, abilities, cues and levels of one kind of character, as data.
 *
 * A reader fills in a Kit, naming things by text. kit_compile then checks it and fills the fields
 * marked "compiled". From there on it never changes, and any number of worlds and threads may share
 * it. All its memory belongs to the Region it was read into.
 *
 * Lengths are metres, angles radians, and durations ticks. */
#pragma once

#include "base/fault.h"
#include "base/mask.h"
#include "base/region.h"
#include "base/ticks.h"

enum {
    KIT_VERSION = 1,
    KIT_MAX_ATTRIBUTES = 64,
    KIT_MAX_TAGS = 64, /* Counting parents: "status.stunned" is two. */
    KIT_MAX_EFFECTS = 64,
    KIT_MAX_ABILITIES = 32,
    KIT_MAX_CUES = 64,
    KIT_MAX_SLOTS = 8,
    KIT_MAX_PICKUPS = 16,
    KIT_MAX_LEVELS = 100,
    KIT_MAX_STACKS = 1000,
    KIT_MAX_LIST = 8, /* Modifiers, modules, triggers, actions, costs or names in one list. */
    KIT_MAX_SETTINGS = 5,
    KIT_MAX_NAME_BYTES = 64,
    KIT_MAX_SECONDS = 86400,
};

/* No attribute ever leaves the range from minus this to this. */
#define KIT_MAX_VALUE 1e15

/* In place of a colour, 0xRRGGBB: use that of the owner's side. */
#define KIT_SIDE_COLOR (-1)

/* A mention of another part of the same kit. */
typedef struct {
    const char *name; /* NULL where an optional mention is left out. */
    int index;        /* Compiled; -1 when left out. */
} KitRef;

typedef struct {
    KitRef *items;
    int count;
} KitRefs;

typedef struct {
    const char **names;
    int count;
    Mask mask;         /* Compiled: indices into the kit's tags. */
    Mask with_parents; /* Compiled: every tag that one of these matches. */
} KitTags;

typedef struct {
    const char *name;
    int parent; /* -1 for none. A parent comes before its children. */
} KitTag;

/* ---- Attributes ---- */

typedef struct {
    bool given;
    double number;
    KitRef attribute; /* When named, its current value takes the place of `number`. */
} KitBound;

typedef struct {
    const char *name;
    double base;
    bool starts_full; /* Spawns at its upper bound, whatever `base` is. */
    KitBound min;
    KitBound max;
    Mask bounded; /* Compiled: the attributes that have this one as a bound. */
} KitAttribute;

typedef enum {
    MODIFIER_ADD,
    MODIFIER_MULTIPLY,
    MODIFIER_OVERRIDE,
} ModifierOp;

typedef struct {
    KitRef attribute;
    ModifierOp op;
    double value;
    bool lasting;       /* Holds while its effect does, rather than changing the base for good. */
    bool lasting_given; /* Otherwise it lasts if its effect does and has no period. */
} KitModifier;

typedef struct {
    KitRef attribute;
    double amount;
} KitAmount;

typedef struct {
    KitAmount *items;
    int count;
} KitAmounts;

/* ---- Cues ---- */

typedef enum {
    CUE_LOOK_BURST,
    CUE_LOOK_RING,
    CUE_LOOK_SPARKS,
    CUE_LOOK_AURA,
    CUE_LOOK_TRAIL,
    CUE_LOOK_FLASH,
    CUE_LOOK_SLASH,
    CUE_LOOK_TEXT,
    CUE_LOOK_NONE,
} CueLook;

typedef enum {
    CUE_SOUND_NONE,
    CUE_SOUND_SHOT,
    CUE_SOUND_HIT,
    CUE_SOUND_BLAST,
    CUE_SOUND_WHOOSH,
    CUE_SOUND_CHIME,
    CUE_SOUND_HUM,
    CUE_SOUND_FANFARE,
} CueSound;

typedef enum {
    CUE_UNIQUE_NONE,
    CUE_UNIQUE_ACTOR,
    CUE_UNIQUE_GLOBAL,
} CueUnique;

typedef enum {
    CUE_CLOCK_GAME,
    CUE_CLOCK_WALL,
} CueClock;

typedef enum {
    CUE_LIFETIME_OWN,
    CUE_LIFETIME_ACTIVATOR,
} CueLifetime;

typedef struct {
    const char *name;
    CueLook look;
    int32_t color;
    float size;
    const char *text; /* What CUE_LOOK_TEXT shows; may be NULL. */
    CueSound sound;
    Tick duration;
    Tick delay;
    CueClock clock;
    CueUnique unique;
    CueLifetime lifetime;
    KitTags blocked_by;
    KitTags ended_by;
} KitCue;

/* ---- Effects ---- */

/* The moments in an effect's life. A set of them is a Mask. */
typedef enum {
    MOMENT_APPLY,
    MOMENT_REAPPLY,
    MOMENT_PERIOD,
    MOMENT_EXPIRE, /* Its time ran out. */
    MOMENT_REMOVE, /* It ended for any reason but the end of its holder. */
} Moment;

#define MOMENTS_OF_LANDING (mask_of(MOMENT_APPLY) | mask_of(MOMENT_REAPPLY))

typedef struct {
    double number; /* Also a flag, as 0 or 1, and a choice, as its index. */
    KitRef attribute;
    KitTags tags;
} KitSetting;

/* An executor, a condition or a stacker; see gameplay/modules.h. */
typedef struct {
    const struct ModuleType *type;
    Mask on; /* Moments. Compiled to the usual ones when empty. */
    KitSetting settings[KIT_MAX_SETTINGS];
} KitModule;

typedef struct {
    KitModule *items;
    int count;
} KitModules;

typedef enum {
    PARTY_TARGET,
    PARTY_SOURCE,
} Party;

typedef struct {
    Mask on; /* As for a module. */
    Party to;
    KitRefs effects;
    KitRefs abilities;
    KitRefs cues;
} KitTrigger;

typedef enum {
    REFRESH_RESTART,
    REFRESH_EXTEND,
    REFRESH_KEEP,
} Refresh;

/* What happens when an effect lands on an actor who already has it. */
typedef struct {
    int limit;
    bool refuses_when_full;
    bool per_source;
    bool decays; /* Loses one stack, not all, when its time runs out. */
    Refresh refresh;
} Stacking;

/* How an effect shows in its holder's modifier bar. */
typedef struct {
    const char *label;
    int32_t color;
    bool harmful;
} KitBar;

typedef struct {
    const char *name;
    Tick duration; /* 0 for an instant effect, TICK_NEVER for an endless one. */
    double
        period; /* 0 for none, or at least 1. Its fraction is kept, so that pulses do not drift. */
    bool ends_when_spent;
    KitModifier *modifiers;
    int modifier_count;
    KitTags tags; /* Granted while it lasts. */
    KitRefs cues;
    KitTrigger *triggers;
    int trigger_count;
    KitModules executors;
    KitModules conditions;
    KitModules stackers;
    Stacking stacking; /* The reader sets the limit, and the stackers the rest. */
    KitBar *bar;       /* NULL when it does not show. */
    int weight;        /* Compiled: one more than its number of parts, as a measure of work. */
} KitEffect;

/* ---- Abilities ---- */

typedef enum {
    ACTION_PROJECTILE,
    ACTION_DASH,
    ACTION_AREA,
} ActionType;

typedef enum {
    PROJECTILE_LOOK_BOLT,
    PROJECTILE_LOOK_PELLET,
    PROJECTILE_LOOK_ORB,
    PROJECTILE_LOOK_GRENADE,
} ProjectileLook;

typedef struct {
    float speed; /* Metres a second. */
    float range;
    float radius;
    int count;
    float spread;       /* The width of the fan that several make, or within which one strays. */
    float blast_radius; /* When above 0, it hits every enemy this near to where it ends. */
    bool lobbed;        /* Flies over actors, and bursts at the end of its range or at a wall. */
    ProjectileLook look;
    int32_t color;
} KitProjectile;

typedef enum {
    DASH_ALONG_AIM,
    DASH_ALONG_MOVEMENT, /* Along the aim when standing still. */
} DashAlong;

typedef struct {
    float speed;
    Tick duration;
    DashAlong along;
    float reach; /* How far beyond the dasher's edge an enemy counts as touched, once a dash. */
} KitDash;

typedef enum {
    AFFECTS_ENEMIES,
    AFFECTS_ALLIES, /* The owner among them. */
    AFFECTS_BOTH,
} Affects;

typedef struct {
    float radius;
    float arc; /* Its whole width, centred on the aim. */
    Affects affects;
} KitArea;

/* Something in space, which the host carries out. */
typedef struct {
    ActionType type;
    union {
        KitProjectile projectile;
        KitDash dash;
        KitArea area;
    };
    KitRefs effects; /* For each actor that it hits. */
    KitRef impact_cue;
    float assist_range; /* How far its ability's aim assist looks for a target; 0 for none. */
} KitAction;

typedef enum {
    USE_ATTACK,
    USE_APPROACH,
    USE_ESCAPE,
    USE_DEFEND,
    USE_HEAL,
} AbilityUse;

typedef struct {
    AbilityUse use;
    float min_range; /* To the bot's target. */
    float max_range;
    int priority;       /* Higher goes first. */
    float chance;       /* From 0 to 1. */
    float health_below; /* Use it only at or below this share of full health; 1 for always. */
} KitBotHint;

typedef struct {
    const char *name;
    KitTags tags; /* Describe it, and are granted to its owner while it runs. */
    KitTags required;
    KitTags blocked_by;
    KitTags cancels; /* Running abilities with one of these tags. */
    KitTags blocks;  /* Abilities with one of these tags, while this one runs. */
    KitAmounts costs;
    Tick cooldown; /* From activation. */
    Tick cast;     /* From activation to release. */
    Tick duration; /* How long it goes on running after release. */
    KitRefs cast_cues;
    KitRefs effects; /* These, the cues and the actions come at release. */
    KitRefs cues;
    KitAction *actions;
    int action_count;
    float assist_range;
    KitBotHint *bot; /* NULL when bots leave it alone. */
} KitAbility;

/* ---- The whole ---- */

typedef struct {
    const char *name;
    KitRefs effects;
    Tick respawn;
} KitPickup;

typedef struct {
    double experience; /* The total that reaches it. */
    KitAmounts raises;
    KitRefs effects;
    KitRef cue; /* In place of the table's own. */
} KitLevel;

typedef struct {
    double per_kill;
    double per_damage;
    KitRef cue;
    KitLevel *levels; /* An actor starts at level 1, so the first of these is level 2. */
    int level_count;
} KitExperience;

typedef struct {
    int version;
    const char *description; /* May be NULL. */
    KitAttribute *attributes;
    int attribute_count;
    KitEffect *effects;
    int effect_count;
    KitAbility *abilities;
    int ability_count;
    KitCue *cues;
    int cue_count;
    KitPickup *pickups;
    int pickup_count;
    KitRefs slots; /* The ability of each button. */
    KitRefs spawn_effects;
    float lock_anchor[2]; /* For viewers: where a lock's icon sits, in radii ahead and aside. */
    KitExperience experience;
    KitTag *tags; /* Compiled: every tag that the kit mentions. */
    int tag_count;
} Kit;

typedef enum {
    KIT_ATTRIBUTE,
    KIT_EFFECT,
    KIT_ABILITY,
    KIT_CUE,
    KIT_PICKUP,
} KitPart;

/* Sorts the parts by name. Refuses unknown names, parts that contradict each other, and loops of
 * triggers that take no time. Ranges of numbers and lengths of lists are the reader's to check. */
bool kit_compile(Kit *kit, Region *region, Fault *fault);

/* Whether a compiled kit has what the arena reads: health, max_health, speed, size and a slot. */
bool kit_fits_arena(const Kit *kit, Fault *fault);

/* When an effect acts unless told otherwise: each period if it has one, else as it lands. */
Mask kit_usual_moments(const KitEffect *effect);

/* The index of a part, or -1. */
int kit_find(const Kit *kit, KitPart part, const char *name);

/* Sets the index of a mention, or says which known name is nearest. */
bool kit_resolve(const Kit *kit, KitPart part, KitRef *ref, Fault *fault);

/* Names in JSON, by enumerator. */
extern const char *const modifier_op_names[MODIFIER_OVERRIDE + 1];
extern const char *const cue_look_names[CUE_LOOK_NONE + 1];
extern const char *const cue_sound_names[CUE_SOUND_FANFARE + 1];
extern const char *const cue_clock_names[CUE_CLOCK_WALL + 1];
extern const char *const projectile_look_names[PROJECTILE_LOOK_GRENADE + 1];
extern const char *const action_type_names[ACTION_AREA + 1];
extern const char *const moment_names[MOMENT_REMOVE + 1];
