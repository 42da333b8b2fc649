/* A read-only look inside an actor, for modifier bars, the debug panel and previews. Each listing
 * fills an array of the caller's, of the size shown, and returns how many it wrote. */
#pragma once

#include "gameplay/gameplay.h"

enum {
    INSPECT_MAX_MODIFIERS = GAMEPLAY_MAX_EFFECTS * KIT_MAX_LIST,
    INSPECT_MAX_TAGS = GAMEPLAY_MAX_EFFECTS * KIT_MAX_LIST + KIT_MAX_TAGS + 1,
};

typedef struct {
    const char *name;
    double base;
    double current;
    double scale; /* From gameplay_scale. */
} AttributeView;

typedef struct {
    const KitEffect *effect;
    ModifierOp op;
    double value; /* Of all its stacks together, less what has been spent. */
} ModifierView;

typedef struct {
    const char *name;
    int count;
} TagView;

typedef struct {
    const KitEffect *effect; /* Its `bar` says whether and how it shows. */
    int source;
    int stacks;
    Tick started; /* When its time last began to run. */
    Tick ends;    /* TICK_NEVER for an endless one. */
} EffectView;

typedef struct {
    bool casting;
    bool running;
    Tick ready; /* When its cooldown ends. */
} AbilityView;

/* `index` counts the attributes of the actor's kit. */
AttributeView inspect_attribute(const Gameplay *world, int actor, int index);
int inspect_modifiers(const Gameplay *world, int actor, int index,
                      ModifierView views[INSPECT_MAX_MODIFIERS]);

/* Tags as granted, without the parents that they imply. */
int inspect_tags(const Gameplay *world, int actor, TagView views[INSPECT_MAX_TAGS]);

int inspect_effects(const Gameplay *world, int actor, EffectView views[GAMEPLAY_MAX_EFFECTS]);

AbilityView inspect_ability(const Gameplay *world, int actor, int ability);

/* The lasting cues that have started and not ended, by which tests check the events of cues. */
int inspect_cues(const Gameplay *world, int actor, CuePlay plays[GAMEPLAY_MAX_CUES]);
