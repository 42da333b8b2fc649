/* What the town's files share. */
#pragma once

#include "ai/town/town.h"
#include "base/random.h"

/* Residents think only at multiples of this many seconds. */
enum {
    TOWN_STEP = 10
};

typedef enum {
    DRAW_NEEDS,
    DRAW_THOUGHT,
    DRAW_DURATION,
    DRAW_COMPANY,
    DRAW_REACTION,
} Draw;

static inline Random resident_random(const Town *town, const Resident *resident, Draw draw)
{
    return random_from(hash_word(town->seed, (uint64_t)resident->id),
                       (uint64_t)town->now << 3 | draw);
}

static inline bool activity_is_social(const Town *town, int activity)
{
    return activity != TOWN_NONE && town->activities[activity].people > 1;
}

/* How a need changes each hour in an activity at an object, either of which may be TOWN_NONE. */
double town_rate(const Town *town, int activity, int object, int need);

/* appraisal.c */
/* With `wanted` given, only that one. TOWN_NONE when none has the slots. */
int town_choose_object(const Town *town, const Resident *resident, int activity, int wanted);

/* As town_appraise, but with a `need` only at the objects where the activity raises it. */
Appraisal town_appraise_for(const Town *town, const Resident *resident, int activity, int need);

/* The most that an activity can score, before its object is looked for. */
float town_appeal(const Town *town, const Resident *resident, int activity);

/* doing.c: a resident's states, and the slots that go with them. */
void resident_enter(Town *town, Resident *resident, ResidentState state, int64_t seconds);
void resident_stop(Town *town, Resident *resident);
void resident_set_out(Town *town, Resident *resident, Errand errand, Cause cause);
void resident_occupy(Town *town, const Resident *resident, int change);

/* choice.c */
bool resident_begin(Town *town, Resident *resident, Errand errand, Cause cause);
void resident_think(Town *town, Resident *resident);
