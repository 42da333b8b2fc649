/* What a run found, with its thresholds judged: all that the three reports say. */
#pragma once

#include "trial.h"

typedef struct {
    const Threshold *threshold;
    Figure figure;
    bool holds; /* Never when the figure was not measured. */
} Check;

typedef struct {
    const char *name;
    Figures figures;
} CallFindings;

/* One job or one service. */
typedef struct {
    const char *name;
    const char *type; /* The job's; NULL for a service. */
    const char *url;  /* The service's; NULL for a job. */
    Figures figures;
    const Timeline *timeline;
    Causes causes;
    CallFindings *calls;
    int call_count;
    Check *checks;
    int check_count;
} Section;

enum {
    MAX_WARNINGS = MAX_CAUSES + SERVICE_COUNT + 2
};

typedef struct {
    const Trial *trial;
    Section sections[MAX_JOBS + SERVICE_COUNT];
    int section_count;
    int check_count;
    int failed_count;
    const char *outcome; /* "passed", "failed" or "interrupted" */
    const char *verdict; /* A sentence. */
    const char *warnings[MAX_WARNINGS];
    int warning_count;
} Findings;

/* They borrow from the trial. */
Findings *findings_draw(const Trial *trial, Region *region);

typedef struct {
    char text[96];
} CheckText;

/* As "at most 50 ms". */
CheckText check_bounds_text(const Check *check);
