/* Named measurements. Thresholds, progress and the reports know a run only through these, so a new
 * figure needs no change in them. */
#pragma once

#include "base/buffer.h"

typedef enum {
    UNIT_NUMBER,
    UNIT_SECONDS,
    UNIT_BYTES,
    UNIT_SHARE, /* 1 is the whole. */
} Unit;

typedef struct {
    const char *name; /* A literal. */
    Unit unit;
    double value; /* NAN when nothing was measured. */
} Figure;

enum {
    MAX_FIGURES = 32
};

typedef struct {
    Figure items[MAX_FIGURES];
    int count;
} Figures;

void figures_add(Figures *figures, const char *name, Unit unit, double value);

/* NULL when there is none of that name. */
const Figure *figures_find(const Figures *figures, const char *name);

typedef struct {
    char text[32];
} FigureText;

/* As people read it: "1,204", "3.1 ms", "12 MiB" or "0.4%". */
FigureText figure_text(Unit unit, double value);

/* The figures of each short stretch of a run. A zeroed Timeline is empty. */
typedef struct {
    double time; /* Of the stretch's end, in seconds from the start. */
    Figures figures;
} Moment;

typedef struct {
    Moment *moments; /* From malloc. */
    int count;
} Timeline;

void timeline_add(Timeline *timeline, double time, Figures figures);
