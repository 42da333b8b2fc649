/* Writes metrics in the Prometheus text format. A name starts with "fracas_". */
#pragma once

#include "base/buffer.h"

void metrics_gauge(Buffer *out, const char *name, const char *help, double value);
void metrics_counter(Buffer *out, const char *name, const char *help, uint64_t value);

/* The lines that precede a metric's values. `type` is "gauge", "counter" or "histogram". */
void metrics_describe(Buffer *out, const char *name, const char *type, const char *help);

/* Writes process_open_fds, unless the system does not tell. */
void metrics_descriptors(Buffer *out);

enum {
    HISTOGRAM_BOUNDS = 16
};

/* Durations, from 0.1 ms to 10 s. A zeroed one is empty. */
typedef struct {
    uint64_t counts[HISTOGRAM_BOUNDS + 1];
    double sum;
} Histogram;

void histogram_add(Histogram *histogram, double seconds);

/* `labels` is empty, or as route="/healthz". */
void metrics_histogram(Buffer *out, const char *name, const char *labels,
                       const Histogram *histogram);
