/* A level that changes with time: a rate, or a number of clients. It starts at 0, goes in straight
 * lines through its stages, and then stays where it is. Times are seconds from the run's start. */
#pragma once

#include "json/fields.h"

typedef struct {
    double seconds; /* 0 is a jump. */
    double to;
} Stage;

typedef struct {
    Stage *stages;
    int stage_count;
} Ramp;

/* Reads a number, which is a steady level, or a list of stages. */
extern const JsonCodec ramp_codec;

double ramp_level(const Ramp *ramp, double time);
double ramp_peak(const Ramp *ramp);

/* When the area under the ramp reaches `area`: for a rate, when that many requests have fallen
 * due. INFINITY if it never does. */
double ramp_time_of(const Ramp *ramp, double area);

void ramp_resize(Ramp *ramp, double level_factor, double time_factor);
