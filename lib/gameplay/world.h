/* The inside of a world, shared by the files of lib/gameplay and by nothing else.
 *
 * Nothing here recurses through a kit's triggers. An effect or ability that sets off another puts
 * a job on a queue, and world_settle empties the queue at the end of each public call. Deaths wait
 * for the gaps between jobs, so no function has its actor's life end beneath it. Each job is
 * charged to an actor's allowance for the step, which bounds the work whatever the kits do, and
 * keeps one kit from using up another's share.
 *
 * Attributes and tags have a world-wide id for each name, and a kit's Binding maps its own indices
 * to those. Current values are kept up to date at each change, so a read is one lookup. Each actor
 * knows the next tick at which it has anything to do, and a step looks no further. */
#pragma once

#include "base/random.h"
#include "gameplay/gameplay.h"

enum {
    WORLD_MAX_JOBS = GAMEPLAY_MAX_WORK,
    /* In place of the id of an effect or ability that is already over. */
    NO_ACTIVATOR = 0,
};

/* Numbers effects and abilities as they begin. A busy world passes 32 bits within an hour. */
typedef uint64_t Serial;

typedef struct {
    const char **items;
    int count;
} Names;

typedef struct {
    const Kit *kit;
    int16_t attribute_ids[KIT_MAX_ATTRIBUTES];
    int16_t tag_ids[KIT_MAX_TAGS];
    int16_t cue_ids[KIT_MAX_CUES];
    const KitAttribute **attributes; /* By id; NULL for one that the kit lacks. */
} Binding;

typedef struct {
    const KitEffect *effect;
    GameplaySource source;
    Serial id;
    Serial order; /* Of its latest application, which decides between overrides. */
    int stacks;
    Tick started;
    Tick ends;
    Tick next_period;
    double exact_next_period;
    double spent[KIT_MAX_LIST]; /* What damage and costs have taken of each additive modifier. */
} ActiveEffect;

typedef struct {
    Serial id;
    Tick ready;
    Tick due; /* Of its release while it is cast, and then of its end. */
} AbilityState;

typedef struct {
    CuePlay play;
    int kit;
    Serial activator;
    bool started;
    Tick due; /* Of its start, and then of its end, on its own clock. */
} ActiveCue;

typedef struct {
    double base;
    double unbounded; /* With its modifiers; kept so that a change of bound is cheap. */
    double current;
    double scale;
} AttributeState;

typedef struct {
    uint16_t granted;
    uint16_t matching; /* Also counts the tags below it. */
} TagCount;

typedef struct {
    int index;
    int kit_index;
    const Kit *kit;
    const Binding *binding;
    bool alive;
    bool mortal; /* Its health has been above zero in this life. */
    int killer;
    uint32_t life;
    Tick due;
    Tick protected_until; /* 0 when it is not protected. */
    Tick work_step;
    int work;
    int level;
    double experience;
    AttributeState *attributes; /* By id, as are the tags. */
    TagCount *tags;
    Mask running;
    Mask casting;
    Mask effect_slots;
    Mask cue_slots;
    /* These lie apart, since a tick reads every actor but few of their slots. */
    AbilityState *abilities;
    ActiveEffect *effects; /* Only the slots in use hold anything, as with the cues. */
    ActiveCue *cues;
} Actor;

/* Applies an effect of the source's kit, or activates an ability of the target's. */
typedef struct {
    GameplaySource source;
    int16_t target;
    int16_t index;
    bool is_ability;
} Job;

struct Gameplay {
    Tick now;
    Tick due;
    Tick wall_now;
    Tick wall_due;
    bool harmless;
    Mask dying;
    Mask drained; /* Actors who may hold an effect that is now spent. */
    Serial last_serial;
    uint32_t last_cue_id;
    uint64_t total_work;
    uint64_t overloads;
    Random random;
    Actor *actors;
    int actor_count;
    Binding *bindings;
    int kit_count;
    Names attribute_names;
    Names tag_names;
    Names cue_names;
    int16_t *tag_parents;
    uint16_t *cues_playing; /* By id: the lasting ones that have started. */
    GameplayEvents events;
    int event_share;
    Job *jobs; /* A ring of WORLD_MAX_JOBS. */
    int first_job;
    int job_count;
};

/* One moment of one effect: a copy, since what it sets off may end the effect itself. */
typedef struct EffectRun {
    const KitEffect *effect;
    GameplaySource source;
    Actor *target;
    Serial activator;
    int strength; /* How many stacks act: all of them, but only the new one as it lands. */
} EffectRun;

static inline Actor *world_actor(const Gameplay *world, int actor)
{
    assert(actor >= 0 && actor < world->actor_count);
    return &world->actors[actor];
}

static inline double clamp_double(double value, double low, double high)
{
    double raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static inline double min_double(double a, double b)
{
    return a < b ? a : b;
}

/* ---- world.c ---- */

void world_make_events(Gameplay *world, Region *region, int actor_count);

/* The new event, for the caller to fill in, or NULL when there is no room for its kind. */
GameplayEvent *world_emit(Gameplay *world, GameplayEventType type, const Actor *actor,
                          int instigator);
void world_wake(Gameplay *world, Actor *actor, Tick due);

/* Charges work to its source, or without one to its target. False when that has none left. */
bool world_charge(Gameplay *world, GameplaySource source, int target, int work);

/* The work of one landing or pulse on this target. */
int world_effect_work(const KitEffect *effect, const Actor *target);

void world_queue_effects(Gameplay *world, GameplaySource source, Actor *target, KitRefs effects);
void world_queue_abilities(Gameplay *world, GameplaySource source, Actor *target,
                           KitRefs abilities);
void world_settle(Gameplay *world);

/* ---- actors.c ---- */

GameplaySource actor_as_source(const Actor *actor);

/* `source` may be nobody, who has the effects of the target's own kit. */
GameplaySource actor_source_for(const Gameplay *world, int source, const Actor *target);

/* NULL unless the source is an actor who is still in the same life. */
Actor *actor_of_source(const Gameplay *world, GameplaySource source);
void actor_advance(Gameplay *world, Actor *actor);
void actor_die(Gameplay *world, Actor *actor, int killer);

/* ---- attributes.c. `attribute` is an id; `culprit` is the killer, should the change kill. ---- */

int attribute_id(const Gameplay *world, int kit, KitRef attribute);
void attributes_reset(Gameplay *world, Actor *actor);
void attributes_fill(Gameplay *world, Actor *actor);
void attributes_raise(Gameplay *world, Actor *actor, KitAmounts raises);
void attribute_update(Gameplay *world, Actor *actor, int attribute, int culprit);

/* `attributes` holds indices in the source's kit. */
void attributes_update(Gameplay *world, Actor *actor, GameplaySource source, Mask attributes);

void attribute_change(Gameplay *world, Actor *actor, int attribute, ModifierOp op, double value,
                      int culprit);

/* Takes first from what effects add, and then from the base. */
void attribute_drain(Gameplay *world, Actor *actor, int attribute, double amount, int culprit);

double modifier_stacked(const KitModifier *modifier, int stacks);
double modifier_remaining(const ActiveEffect *active, int modifier);
bool modifier_holds_on(const Gameplay *world, const ActiveEffect *active, int modifier,
                       int attribute);

/* ---- tags.c. `kit` is the kit that the list belongs to. ---- */

void tag_count(const Gameplay *world, Actor *actor, int tag, int change);
void tags_grant(Gameplay *world, Actor *actor, int kit, const KitTags *tags);
void tags_revoke(const Gameplay *world, Actor *actor, int kit, const KitTags *tags);
bool tags_has_any(const Gameplay *world, const Actor *actor, int kit, const KitTags *tags);
bool tags_has_all(const Gameplay *world, const Actor *actor, int kit, const KitTags *tags);

/* Whether a tag of `held` is one of `wanted`, or below one. */
bool tags_match(const Gameplay *world, int held_kit, const KitTags *held, int wanted_kit,
                const KitTags *wanted);

/* ---- health.c ---- */

bool health_is_safe(const Gameplay *world, const Actor *actor);
void health_check(Gameplay *world, Actor *actor, int culprit);

/* Returns the health that was lost. */
double health_damage(Gameplay *world, GameplaySource source, Actor *target, double amount,
                     bool ignores_shield);

/* ---- experience.c ---- */

void experience_gain(Gameplay *world, Actor *actor, double amount);

/* ---- effects.c ---- */

Refusal effect_apply(Gameplay *world, GameplaySource source, Actor *target, int index);
void effects_advance(Gameplay *world, Actor *actor);
void effects_end_tagged(Gameplay *world, Actor *actor, int kit, const KitTags *tags);
void effects_end_spent(Gameplay *world, Actor *actor);

/* Ends them all, and runs none of their executors or triggers. */
void effects_clear(Gameplay *world, Actor *actor);

/* ---- abilities.c ---- */

/* Activates it, or tells by an event why not. */
void ability_trigger(Gameplay *world, Actor *actor, int index);
void abilities_advance(Gameplay *world, Actor *actor);
void abilities_cancel(Gameplay *world, Actor *actor, Mask abilities);
void abilities_cancel_tagged(Gameplay *world, Actor *actor, int kit, const KitTags *tags);

/* ---- cues.c ---- */

void cue_fire(Gameplay *world, Actor *actor, int kit, KitRef cue, Serial activator);
void cues_fire(Gameplay *world, Actor *actor, int kit, KitRefs cues, Serial activator);
void cues_advance(Gameplay *world, Actor *actor, CueClock clock);
void cues_end_by_tags(Gameplay *world, Actor *actor);
void cues_end_with(Gameplay *world, Actor *actor, Serial activator);

/* At the end of a life, the lasting cues on the actor end, and those that wait go on waiting. */
void cues_outlive(Gameplay *world, Actor *actor);
