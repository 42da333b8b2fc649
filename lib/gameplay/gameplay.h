/* The running gameplay of up to 64 actors: their attributes, tags, effects, abilities, cues and
 * experience. It knows no geometry; what happens in space is the host's to carry out.
 *
 * A host's tick goes like this:
 *
 *     gameplay_step(world);
 *     gameplay_activate(world, actor, kit->slots.items[button].index);     for each button held
 *     gameplay_hit(world, &projectile->deed, victim);                      for each hit
 *     const GameplayEvents *events = gameplay_events(world);
 *     for (int i = 0; i < events->count; i++) { ... }                      may call back in
 *     gameplay_clear_events(world);
 *
 * Every call finishes all that it sets off before it returns. A call about an actor who is not
 * alive is safe, and does nothing unless it says otherwise. Tags and attributes meet by name across
 * the kits of a world. A world lives in its Region and allocates nothing after it is made; its kits
 * must outlive it. gameplay/inspect.h shows the inside of an actor. */
#pragma once

#include "base/vec2.h"
#include "gameplay/kit.h"

enum {
    GAMEPLAY_MAX_ACTORS = 64,
    GAMEPLAY_MAX_KITS = 16,
    GAMEPLAY_MAX_EFFECTS = 32, /* On one actor at once. */
    GAMEPLAY_MAX_CUES = 16,    /* Lasting or delayed, on one actor at once. */
    GAMEPLAY_MAX_WORK = 512,   /* The weight of the effects that one actor sets off in one step. */
    GAMEPLAY_NOBODY = -1,
};

typedef struct Gameplay Gameplay;

/* These ids are the same in every world. gameplay_find_attribute and gameplay_find_tag give the
 * ids of other names. */
enum {
    ATTRIBUTE_HEALTH,
    ATTRIBUTE_MAX_HEALTH,
    ATTRIBUTE_SPEED,
    ATTRIBUTE_SIZE,
    ATTRIBUTE_SHIELD,
    ATTRIBUTE_DAMAGE_DEALT,
    ATTRIBUTE_DAMAGE_TAKEN,
};

enum {
    TAG_STATUS,
    TAG_STUNNED,
    TAG_ROOTED,
    TAG_INVULNERABLE,
};

/* Why an ability did not activate, or an effect did not apply. */
typedef enum {
    REFUSAL_NONE,
    REFUSAL_NOT_ALIVE,
    REFUSAL_STUNNED,
    REFUSAL_RUNNING,
    REFUSAL_COOLDOWN,
    REFUSAL_MISSING_TAG,
    REFUSAL_BLOCKED_BY_TAG,
    REFUSAL_BLOCKED_BY_ABILITY,
    REFUSAL_COST,
    REFUSAL_CONDITION,
    REFUSAL_STACK_LIMIT,
    REFUSAL_OVERLOAD,
} Refusal;

extern const char *const refusal_names[REFUSAL_OVERLOAD + 1];

/* Who set something off, as they were then. It stays good after they die or respawn. */
typedef struct {
    int16_t actor; /* May be GAMEPLAY_NOBODY. */
    int16_t kit;
    uint32_t life;
    double damage_dealt;
} GameplaySource;

/* An action under way. The host keeps a copy with its projectile or dash, for the calls back. */
typedef struct {
    const KitAction *action;
    GameplaySource source;
} GameplayDeed;

/* One showing of a cue. */
typedef struct {
    const KitCue *cue;
    /* Lasting cues, whose end is an event too, count up from 1 and take over ten hours to fill 31
     * bits. Others have 0, and just play for their duration. */
    uint32_t id;
    bool at_place;   /* It shows at `place`, and not on its actor. */
    bool actor_gone; /* The life that fired it is over: show it where that ended. */
    Vec2 place;
} CuePlay;

typedef enum {
    GAMEPLAY_ABILITY_ACTIVATED, /* ability */
    GAMEPLAY_ABILITY_CANCELLED, /* ability */
    GAMEPLAY_ABILITY_REFUSED,   /* ability; only for one that an effect triggered */
    GAMEPLAY_ACTION,            /* deed */
    GAMEPLAY_EFFECT_APPLIED,    /* effect */
    GAMEPLAY_EFFECT_REFUSED,    /* effect */
    GAMEPLAY_EFFECT_ENDED,      /* effect */
    GAMEPLAY_DAMAGE,            /* damage */
    GAMEPLAY_DEATH,
    GAMEPLAY_LEVEL,       /* level */
    GAMEPLAY_CUE_STARTED, /* play */
    GAMEPLAY_CUE_ENDED,   /* play */
} GameplayEventType;

typedef struct {
    GameplayEventType type;
    int actor;       /* Who acts, or to whom it happens. */
    int instigator;  /* The source of an effect or of damage, or the killer; else nobody. */
    Refusal refusal; /* Of the two refusals. */
    union {
        const KitAbility *ability;
        GameplayDeed deed;
        struct {
            const KitEffect *effect;
            int stacks;
        };
        struct {
            double health; /* Lost, so never more than there was. */
            double absorbed;
        } damage;
        int level;
        CuePlay play;
    };
} GameplayEvent;

typedef struct {
    GameplayEvent *items;
    int count;
} GameplayEvents;

/* ---- The world ---- */

/* `kits` holds one compiled kit for each actor, of which GAMEPLAY_MAX_KITS may differ. Nobody is
 * alive yet, and both clocks stand at 0. */
Gameplay *gameplay_create(Region *region, const Kit *const *kits, int actor_count, uint64_t seed);

/* Advances game time and wall time by a tick. */
void gameplay_step(Gameplay *world);

/* Advances wall time alone, for a tick in which the game stands still. */
void gameplay_step_wall(Gameplay *world);

Tick gameplay_now(const Gameplay *world);

/* All events since the last clearing, in order. The array never moves, and `count` grows when the
 * host calls back in while it reads. */
const GameplayEvents *gameplay_events(const Gameplay *world);
void gameplay_clear_events(Gameplay *world);

/* While set, nobody loses health or shield to damage, and nobody dies. */
void gameplay_set_harmless(Gameplay *world, bool harmless);

/* How often something was dropped at a bound. It stays 0 with any reasonable kit. */
uint64_t gameplay_overloads(const Gameplay *world);

/* -1 when no kit of the world mentions the name. */
int gameplay_find_attribute(const Gameplay *world, const char *name);
int gameplay_find_tag(const Gameplay *world, const char *name);

/* ---- Actors ---- */

/* Begins a new life, ending any old one. Experience, level and scales carry over. */
void gameplay_spawn(Gameplay *world, int actor);

/* Ends a life with no death event. */
void gameplay_remove(Gameplay *world, int actor);

/* Grants status.invulnerable for this many ticks from now; 0 ends it. */
void gameplay_protect(Gameplay *world, int actor, Tick ticks);

/* Multiplies an attribute, after its modifiers and bounds, in this life and every later one; 1
 * undoes it. Scale max_health before spawning, so that health starts full. */
void gameplay_scale(Gameplay *world, int actor, int attribute, double factor);

/* Counts for the dead too. */
void gameplay_give_experience(Gameplay *world, int actor, double amount);

const Kit *gameplay_kit(const Gameplay *world, int actor);
bool gameplay_alive(const Gameplay *world, int actor);
int gameplay_level(const Gameplay *world, int actor);
double gameplay_experience(const Gameplay *world, int actor);

/* The current value. One that the actor's kit lacks is 0, or 1 for the two damage multipliers. A
 * kit can drive it anywhere within KIT_MAX_VALUE, so clamp what goes into geometry. */
double gameplay_value(const Gameplay *world, int actor, int attribute);

/* Whether the actor has the tag, or one below it. */
bool gameplay_has_tag(const Gameplay *world, int actor, int tag);

/* Adds the actor's state to a running hash. */
uint64_t gameplay_hash(const Gameplay *world, int actor, uint64_t hash);

/* ---- Abilities, by index in the actor's kit ---- */

Refusal gameplay_can_activate(const Gameplay *world, int actor, int ability);
Refusal gameplay_activate(Gameplay *world, int actor, int ability);
void gameplay_cancel(Gameplay *world, int actor, int ability);

/* Charges the host's own work on an action to its owner, out of GAMEPLAY_MAX_WORK. When this is
 * false, leave that work undone. */
bool gameplay_afford(Gameplay *world, const GameplayDeed *deed, int work);

/* Applies the effects of an action to an actor whom it hit. */
void gameplay_hit(Gameplay *world, const GameplayDeed *deed, int target);

/* Fires the impact cue of an action, if it has one. The place is only passed on. */
void gameplay_impact(Gameplay *world, const GameplayDeed *deed, Vec2 place);

/* ---- Effects ---- */

/* Applies an effect of the source's kit, or of the target's when the source is nobody. */
Refusal gameplay_apply(Gameplay *world, int source, int target, int effect);

/* Ends an effect, with all its stacks and from every source. False when the actor has none. */
bool gameplay_end_effect(Gameplay *world, int actor, const KitEffect *effect);

/* Applies a pick-up of the actor's kit, by its index from kit_find. False when none of its effects
 * applied, as with a heal at full health: leave it lying then. */
bool gameplay_pick_up(Gameplay *world, int actor, int pickup);

/* Damage that comes from no effect, by the same path. `source` may be GAMEPLAY_NOBODY. */
void gameplay_damage(Gameplay *world, int source, int target, double amount);
