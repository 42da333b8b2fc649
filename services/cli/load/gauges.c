#include "gauges.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LATENESS_BUCKET "fracas_tick_lateness_seconds_bucket{le=\""

/* The sum over all labels, or NAN. No metric is on the first line, which is a comment. */
static double sum_of(const char *text, const char *name)
{
    double sum = NAN;
    for (const char *found = text; (found = strstr(found, name)); found++) {
        const char *rest = found + strlen(name);
        if (found > text && found[-1] == '\n' && (*rest == ' ' || *rest == '{')) {
            sum = (isnan(sum) ? 0 : sum) + strtod(rest + strcspn(rest, " "), NULL);
        }
    }
    return sum;
}

Reading reading_parse(const char *text, double time)
{
    Reading reading = {
        .time = time,
        .cpu_seconds = sum_of(text, "process_cpu_seconds_total"),
        .memory = sum_of(text, "process_resident_memory_bytes"),
        .descriptors = sum_of(text, "process_open_fds"),
        .rooms = fmax(sum_of(text, "fracas_rooms"), 0), /* A kind is listed from its first room. */
        .connections = sum_of(text, "fracas_connections"),
        .ticks_dropped = sum_of(text, "fracas_ticks_dropped_total"),
    };
    reading.is_taken = !isnan(reading.connections);
    const char *line = text;
    for (int i = 0; i <= HISTOGRAM_BOUNDS && (line = strstr(line, LATENESS_BUCKET)); i++) {
        line += strlen(LATENESS_BUCKET);
        reading.lateness_bounds[i] = strtod(line, NULL);
        reading.ticks_within[i] = strtod(line + strcspn(line, " "), NULL);
    }
    return reading;
}

/* The top of the service's bucket that holds the 99th percentile. */
static double lateness_between(const Reading *from, const Reading *to)
{
    double ticks = to->ticks_within[HISTOGRAM_BOUNDS] - from->ticks_within[HISTOGRAM_BOUNDS];
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS - 1 &&
           to->ticks_within[bucket] - from->ticks_within[bucket] < 0.99 * ticks) {
        bucket++;
    }
    return ticks > 0 ? to->lateness_bounds[bucket] : NAN;
}

static void add_changes(Figures *figures, const Reading *from, const Reading *to)
{
    double cpu_seconds = to->cpu_seconds - from->cpu_seconds;
    figures_add(figures, "cpu", UNIT_SHARE, cpu_seconds / (to->time - from->time));
    figures_add(figures, "cpu_seconds", UNIT_SECONDS, cpu_seconds);
    figures_add(figures, "tick_lateness_p99", UNIT_SECONDS, lateness_between(from, to));
    figures_add(figures, "ticks_dropped", UNIT_NUMBER, to->ticks_dropped - from->ticks_dropped);
}

void gauges_add(Gauges *gauges, const Reading *reading)
{
    gauges->is_silent = !reading->is_taken;
    if (gauges->is_silent) {
        return;
    }
    if (!gauges->first.is_taken) {
        gauges->first = *reading;
    } else if (reading->cpu_seconds < gauges->last.cpu_seconds) {
        gauges->has_restarted = true;
    } else {
        Figures figures = {0};
        add_changes(&figures, &gauges->last, reading);
        figures_add(&figures, "memory", UNIT_BYTES, reading->memory);
        figures_add(&figures, "rooms", UNIT_NUMBER, reading->rooms);
        figures_add(&figures, "connections", UNIT_NUMBER, reading->connections);
        figures_add(&figures, "descriptors", UNIT_NUMBER, reading->descriptors);
        timeline_add(&gauges->timeline, reading->time, figures);
    }
    gauges->last = *reading;
}

static double peak_of(const Timeline *timeline, const char *name)
{
    double peak = NAN;
    for (int i = 0; i < timeline->count; i++) {
        peak = fmax(peak, figures_find(&timeline->moments[i].figures, name)->value);
    }
    return peak;
}

/* Quarters count from 0. NAN for one that has no reading. */
static double mean_memory(const Timeline *timeline, int quarter)
{
    int from = timeline->count * quarter / 4;
    int to = timeline->count * (quarter + 1) / 4;
    double sum = 0;
    for (int i = from; i < to; i++) {
        sum += figures_find(&timeline->moments[i].figures, "memory")->value;
    }
    return to > from ? sum / (to - from) : NAN;
}

Figures gauges_figures(const Gauges *gauges)
{
    const Timeline *timeline = &gauges->timeline;
    const Reading *before = &gauges->before;
    const Reading *after = &gauges->after;
    Figures figures = {0};
    add_changes(&figures, &gauges->first, &gauges->last);
    figures_add(&figures, "memory_before", UNIT_BYTES, before->memory);
    figures_add(&figures, "memory_peak", UNIT_BYTES, peak_of(timeline, "memory"));
    /* The first quarter is for warming up. */
    figures_add(&figures, "memory_growth", UNIT_SHARE,
                mean_memory(timeline, 3) / mean_memory(timeline, 1) - 1);
    figures_add(&figures, "rooms_peak", UNIT_NUMBER, peak_of(timeline, "rooms"));
    figures_add(&figures, "connections_peak", UNIT_NUMBER, peak_of(timeline, "connections"));
    figures_add(&figures, "rooms_left", UNIT_NUMBER,
                after->is_taken ? after->rooms - before->rooms : NAN);
    figures_add(&figures, "descriptors_left", UNIT_NUMBER,
                after->is_taken ? after->descriptors - before->descriptors : NAN);

    bool is_void = gauges->has_restarted || gauges->is_silent || timeline->count == 0 ||
                   (after->is_taken && after->cpu_seconds < gauges->last.cpu_seconds);
    for (int i = 0; is_void && i < figures.count; i++) {
        figures.items[i].value = NAN;
    }
    return figures;
}
