/* Trainer modes as JSON, and the ones that are built in. */
#pragma once

#include "base/region.h"
#include "trainer/mode.h"
#include "json/writer.h"

enum {
    MODE_LEAST_TEMPO = 30,
    MODE_MOST_TEMPO = 300,
    MODE_FINGERPRINT_SIZE = 17,
};

typedef enum {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_COUNT,
} ModeDifficulty;

extern const char *const mode_difficulty_names[DIFFICULTY_COUNT];

typedef struct {
    const char *name; /* NULL when an inline mode gave none. */
    const char *title;
    const char *description;
    const char *base; /* The built-in mode that it started from, or NULL. */
    ModeDifficulty difficulty;
    Mode rules;
} ModeDocument;

typedef struct {
    const ModeDocument *items; /* By name. They last as long as the program. */
    int count;
} ModeList;

/* Lays the document over its `base`, if it names one, and checks the result. `name`, unless it is
 * NULL, replaces the document's own. Text goes in the region. */
bool mode_read(const json_t *document, const char *name, Region *region, ModeDocument *mode,
               Fault *fault);

/* The same from text, such as mode_write gave. */
bool mode_parse(Bytes text, Region *region, ModeDocument *mode, Fault *fault);

/* Every field, so that what is written does not depend on its base or on defaults. */
void mode_write(JsonWriter *writer, const char *key, const ModeDocument *mode);
void mode_write_members(JsonWriter *writer, const ModeDocument *mode);

/* Hexadecimal, and the same for modes that differ only in their names and descriptions. Scores
 * compare only under one fingerprint. */
void mode_fingerprint(const Mode *rules, char fingerprint[MODE_FINGERPRINT_SIZE]);

ModeList mode_builtins(void);

/* Names match as text_same_name has it. NULL when there is none. */
const ModeDocument *mode_find_builtin(const char *name);
