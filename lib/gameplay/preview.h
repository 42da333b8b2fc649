/* Runs a script on two actors of one kit, to show a designer what the kit does.
 *
 * There is no space in a preview, so every action hits at once: a projectile (each of them) or a
 * dash hits the other actor, and an area hits the other as an enemy and its owner as an ally. */
#pragma once

#include "gameplay/gameplay.h"

enum {
    PREVIEW_SELF,
    PREVIEW_OTHER,
    PREVIEW_ACTORS,
};

enum {
    PREVIEW_MAX_SECONDS = 3600,
    PREVIEW_MAX_STEPS = 1000,
    PREVIEW_MAX_SAMPLES = 1000,
    PREVIEW_MAX_WORK = 50000, /* Events, and the weight of the effects that run. */
};

extern const char *const preview_actor_names[PREVIEW_ACTORS];

typedef enum {
    STEP_APPLY,
    STEP_REMOVE,
    STEP_ACTIVATE,
    STEP_CANCEL,
    STEP_PICKUP,
    STEP_EXPERIENCE,
    STEP_DAMAGE,
    STEP_SPAWN,
} PreviewVerb;

typedef struct {
    Tick at;
    PreviewVerb verb;
    int actor;
    int source;    /* Of an effect or of damage; may be GAMEPLAY_NOBODY. */
    KitRef part;   /* The effect, ability or pick-up, resolved. */
    double amount; /* Of experience or damage. */
} PreviewStep;

/* Steps and samples may come in any order. Within a tick, effects run their course first, then come
 * the steps in the order given, and then the samples. */
typedef struct {
    const Kit *kit;
    uint64_t seed;
    Tick length;
    PreviewStep *steps;
    int step_count;
    Tick *samples;
    int sample_count;
} PreviewScript;

/* Told of everything in order of time. A refused step is an event too. */
typedef struct {
    void *context;
    void (*on_event)(void *context, Tick at, const GameplayEvent *event);
    void (*on_sample)(void *context, int index, const Gameplay *world);
} PreviewObserver;

/* Gives the world as it stands at the end, or NULL when that would take too much work. */
const Gameplay *preview_run(const PreviewScript *script, const PreviewObserver *observer,
                            Region *region, Fault *fault);
