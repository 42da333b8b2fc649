/* What a service says of itself at /metrics, read before, all through and after a run. */
#pragma once

#include "figures.h"
#include "server/metrics.h"

typedef struct {
    bool is_taken;
    double time; /* From the run's start. */
    double cpu_seconds;
    double memory;
    double descriptors; /* NAN from a service that does not tell. */
    double rooms;
    double connections;
    double ticks_dropped;
    double lateness_bounds[HISTOGRAM_BOUNDS + 1];
    double ticks_within[HISTOGRAM_BOUNDS + 1];
} Reading;

/* `is_taken` is false when the text is not the metrics of a Fracas service. */
Reading reading_parse(const char *text, double time);

/* A zeroed one is empty. */
typedef struct {
    Reading before; /* The setup. */
    Reading first;  /* When the load began. */
    Reading last;   /* The newest while it lasted. */
    Reading after;  /* The teardown. */
    bool has_restarted;
    bool is_silent; /* The newest reading under load failed. */
    Timeline timeline;
} Gauges;

/* For each reading under load, taken or not. */
void gauges_add(Gauges *gauges, const Reading *reading);

/* Of the whole run. There are none for a service that restarted or fell silent, since they would
 * hide just that. */
Figures gauges_figures(const Gauges *gauges);
