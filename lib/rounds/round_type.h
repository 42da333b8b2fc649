/* A round type: its description, and the hooks that make its rules. Each is one file, and one row
 * in round_types.c. Nothing outside that file asks which type is running. */
#pragma once

#include "base/fault.h"
#include "ranking/keys.h"
#include "rounds/level.h"
#include "rounds/signals.h"

/* Raised by any change to these rules that could alter the course of a round. */
enum {
    OBJECTIVES_VERSION = 1
};

enum {
    MAX_ROUND_SETTINGS = 6,
    MAX_SCORE_FIELDS = MAX_RANK_KEYS,
    MAX_ROUND_EVENTS = 4,
    MAX_ROUND_SECONDS = 3600,
};

typedef struct {
    const char *name;
    const char *description;
    double usual;
    double min;
    double max;
    bool is_integer;
} RoundSetting;

typedef enum {
    SCORE_COUNT,  /* An int. */
    SCORE_TICKS,  /* A Tick, shown as seconds. */
    SCORE_FLAG,   /* A bool. */
    SCORE_NUMBER, /* A double. */
} ScoreKind;

/* A member of the type's score struct, as results show it. */
typedef struct {
    const char *name;
    ScoreKind kind;
    size_t offset;
} ScoreField;

/* An event that matters to the type, under the name that suits it. */
typedef struct {
    const char *name;
    RoundEventKind kind;
    const char *description;
} RoundEventName;

typedef struct {
    int min;
    int max;
} CountRange;

typedef struct Objective Objective;

/* Each list ends at its first row without a name. Every hook but `beats` is optional. */
typedef struct {
    const char *name;
    const char *title;
    const char *summary;
    double seconds;
    double respawn_seconds;
    uint32_t level_tags;
    CountRange teams;
    CountRange sites; /* How many of the level's sites it needs. */
    int usual_sites;  /* Its markers in a reported round, which has no level. */
    bool has_site_per_base;
    bool takes_custom_rules; /* Its score fields are a round's keys, and it cannot be hosted. */
    bool is_lopsided; /* Its sides are unequal by design, so its result says little of skill. */
    RoundSetting settings[MAX_ROUND_SETTINGS]; /* One named "target..." comes first. */
    RoundEventName events[MAX_ROUND_EVENTS];
    ScoreField score_fields[MAX_SCORE_FIELDS]; /* The first two go on the scoreboard. */
    size_t score_size;                         /* Of each side's score, which starts zeroed... */
    size_t state_size; /* ...as does this much for the type's own use. Neither may hold pointers. */

    DealFunction *deal;                       /* Each team is a side, unless this says otherwise. */
    void (*on_prepare)(Objective *objective); /* Before the countdown; sets out the markers. */
    void (*on_begin)(Objective *objective);
    void (*on_event)(Objective *objective, const RoundEvent *event);
    bool (*on_tick)(Objective *objective); /* True when it may have decided the round. */
    void (*on_end)(Objective *objective);
    bool (*is_complete)(const Objective *objective); /* Asked after an event, or such a tick. */
    BeatsFunction *beats;
} RoundType;

extern const RoundType *const round_types[];
extern const int round_type_count;

/* Ignores case, and takes '-', '_' and ' ' alike. NULL when there is none. */
const RoundType *round_type_find(const char *name);

int round_type_setting_count(const RoundType *type);
int round_type_event_count(const RoundType *type);
int round_type_score_field_count(const RoundType *type);

enum {
    NAME_SIZE = 65
};

/* Whole numbers are exact up to here, and sums stay finite. */
#define MAX_SCORE_VALUE 1e15

typedef struct {
    char name[NAME_SIZE];
    Best best;
    double start;
} ScoreKey;

typedef enum {
    SIDES_TEAMS,
    SIDES_PLAYERS,
} CustomSides;

/* A studio's own mode. It holds its text, so that a round can be copied as a value. */
typedef struct {
    char label[NAME_SIZE];
    ScoreKey keys[MAX_SCORE_FIELDS]; /* The first ranks the sides, and the next part ties. */
    int key_count;
    bool has_threshold;
    double threshold; /* The first key's value that wins outright. */
    CustomSides sides;
} CustomRules;

/* One round of a match. */
typedef struct {
    const RoundType *type;
    const Level *level; /* Borrowed; NULL in a reported match... */
    int site_count;     /* ...where this stands for its sites. */
    Tick length;
    Tick respawn;
    double settings[MAX_ROUND_SETTINGS]; /* In the order of the type's. */
    CustomRules custom;
} RoundConfig;

/* A round of this type with its usual length and settings. */
RoundConfig round_config_usual(const RoundType *type, const Level *level);

/* The same for a reported match. The usual targets suit the pace of our arena and nobody else's, so
 * a round that can play to the clock does. */
RoundConfig round_config_reported(const RoundType *type);

/* The round's score fields: the type's, or a custom round's keys. NULL after the last. */
const char *round_config_score_name(const RoundConfig *round, int field);

/* The first score field's value that wins outright, or 0 when there is none. */
double round_config_target(const RoundConfig *round);

/* Refuses a level that the type cannot be played on. The pointer is within a round. */
bool round_type_check_level(const RoundType *type, const Level *level, Fault *fault);

/* The same for what stands in a level's place in a reported round: its markers, or its keys. */
bool round_config_check_markers(const RoundConfig *round, Fault *fault);

/* Refuses a round that does not fit its teams or its level. The pointer is within the round. */
bool round_config_check(const RoundConfig *round, const Roster *roster, Fault *fault);
