/* A town: residents whose needs drift, and who choose among activities by utility.
 *
 * Time is whole seconds of the town's own day, and a need runs from 0, its worst, to 1. A resident
 * costs nothing between thoughts: their needs and position are functions of the time. Chance is
 * drawn from the seed, the resident and the time, so the members that are not marked as derived are
 * the whole state, and a town goes the same way however its time is cut into advances. */
#pragma once

#include "ai/town/curve.h"
#include "base/fault.h"
#include "base/mask.h"
#include "base/region.h"

enum {
    TOWN_MAX_NEEDS = 8,
    TOWN_MAX_ACTIVITIES = 64,
    TOWN_MAX_CONSIDERATIONS = 6,
    TOWN_MAX_OBJECTS = 4096,
    TOWN_MAX_SLOTS = 64,
    TOWN_MAX_RESIDENTS = 10000,
    TOWN_MAX_TASTES = 8,
    TOWN_NAME_SIZE = 65,
    TOWN_NONE = -1,
    SECONDS_PER_MINUTE = 60,
    SECONDS_PER_HOUR = 3600,
    SECONDS_PER_DAY = 24 * SECONDS_PER_HOUR,
};

/* Below this, any free remedy comes before everything else. */
#define NEED_CRITICAL 0.15

typedef struct {
    const char *name;
    double drift; /* For each hour. */
    double start;
} Need;

typedef struct {
    const char *need;
    double rate; /* For each hour, beside the drift. */
} NeedEffect;

typedef struct {
    NeedEffect *items;
    int count;
    double rates[TOWN_MAX_NEEDS]; /* Derived. */
} NeedEffects;

enum {
    INPUT_HOUR = -1,
    INPUT_DISTANCE = -2
};

typedef struct {
    const char *input; /* A need, "hour" or "distance". */
    Curve curve;
    int source; /* Derived: a need, or one of those two. */
} Consideration;

typedef struct {
    const char *name;
    const char *object_kind; /* NULL when it is done wherever the resident is. */
    const char *animation;
    float minutes[2];
    float cooldown_minutes;
    float weight; /* 0 when it is done only on request. */
    int people;   /* Above 1, it is social, and begins once that many have gathered. */
    NeedEffects effects;
    Consideration *considerations; /* Its score is their product, times its weight. */
    int consideration_count;
    int *objects; /* Derived: those of its kind. */
    int object_count;
} Activity;

typedef struct {
    const char *name;
    const char *kind;
    const char *animation; /* In place of the activity's; may be NULL. */
    Vec2 position;
    int slots;
    NeedEffects effects; /* Added to the activity's. */

    /* Derived. One social activity has it at a time. */
    Mask taken;
    int gathering;
    int gathering_size;
    int gathering_present;
} TownObject;

typedef enum {
    RESIDENT_IDLE,
    RESIDENT_WALKING,
    RESIDENT_WAITING, /* For company. */
    RESIDENT_DOING,
    RESIDENT_STATE_COUNT,
} ResidentState;

typedef enum {
    CAUSE_UTILITY,
    CAUSE_URGENT_NEED,
    CAUSE_INVITED,
    CAUSE_REQUEST,
    CAUSE_EVENT,
    CAUSE_COUNT,
} Cause;

/* What a resident is told to do. */
typedef struct {
    int activity; /* TOWN_NONE for no errand. */
    int object;   /* TOWN_NONE for the nearest that is free. */
    bool has_place;
    Vec2 place;      /* For an activity that needs no object. */
    int64_t seconds; /* 0 for as long as it usually takes. */
} Errand;

typedef struct {
    int activity;
    float factor;
} Taste;

typedef struct {
    int64_t id; /* Never given twice. */
    char name[TOWN_NAME_SIZE];
    int home; /* An object that they take before others of its kind, or TOWN_NONE. */
    Taste tastes[TOWN_MAX_TASTES];
    int taste_count;

    double needs[TOWN_MAX_NEEDS]; /* As they were at `since`. */
    ResidentState state;
    int64_t since; /* When that state began. */
    int64_t until; /* When it ends by itself. */
    int64_t thinks_at;
    Vec2 from;
    Vec2 to;

    int activity;
    int object;
    int slot;
    Cause cause;
    int64_t seconds; /* That it will take once begun. */
    int last_activity;
    int64_t last_ended;
    Errand summons; /* From an event, which they have yet to react to. */
} Resident;

typedef struct {
    uint64_t seed;
    int64_t now;
    float walking_speed; /* For each second. */
    Need *needs;
    int need_count;
    Activity *activities;
    int activity_count;
    TownObject *objects;
    int object_count;

    Resident *residents; /* By rising id. From malloc, unlike the rest. */
    int resident_count;
    int64_t last_id;
    int64_t effort; /* Derived: the work of all thoughts so far, in looks at one object. */
} Town;

/* Resolves the names of a town that has no residents yet. The fault points into its JSON form. */
bool town_compile(Town *town, Region *region, Fault *fault);
void town_free(Town *town);

/* Each gives TOWN_NONE, and a fault that suggests a name, when there is none. */
int town_find_need(const Town *town, const char *name, Fault *fault);
int town_find_activity(const Town *town, const char *name, Fault *fault);
int town_find_object(const Town *town, const char *name, Fault *fault);

/* An idle resident with the next id, and the needs' starting values, varied a little. The town must
 * have room. Pointers to residents last until one is added or removed. */
Resident *town_add_resident(Town *town, Vec2 position);

/* Adds one as they were saved, after all with lower ids. False when they do not fit the town. */
bool town_restore_resident(Town *town, const Resident *saved);

void town_remove_resident(Town *town, Resident *resident);

/* NULL when there is none. */
Resident *town_find_resident(const Town *town, int64_t id);

void town_advance(Town *town, int64_t seconds);

/* The same, but false when it stopped early for having made that much effort. Residents whose
 * thought was due then have it at the next step. */
bool town_advance_within(Town *town, int64_t seconds, int64_t effort);

/* Interrupts the resident at once. False, with nothing changed, when there is no slot or company.
 */
bool town_request(Town *town, Resident *resident, Errand errand);

/* Interrupts those within `radius`, each after a moment of their own, and counts them. */
int town_raise_event(Town *town, Errand errand, Vec2 centre, float radius);

double resident_need(const Town *town, const Resident *resident, int need);
Vec2 resident_position(const Town *town, const Resident *resident);

/* "idle", "walk", "wait", or the label of what they are doing. */
const char *resident_animation(const Town *town, const Resident *resident);

typedef enum {
    APPRAISAL_OPEN,
    APPRAISAL_COOLING_DOWN,
    APPRAISAL_NO_SLOT,
    APPRAISAL_VERDICT_COUNT,
} AppraisalVerdict;

typedef struct {
    AppraisalVerdict verdict;
    int object;
    float score;
    float taste;
    float factors[TOWN_MAX_CONSIDERATIONS];
} Appraisal;

/* What an activity is worth to a resident now, and why. */
Appraisal town_appraise(const Town *town, const Resident *resident, int activity);
