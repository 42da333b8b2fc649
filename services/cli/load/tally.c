#include "tally.h"

#include <string.h>

#include "base/text.h"

void tally_merge(Tally *into, const Tally *from)
{
    into->errors += from->errors;
    into->finished += from->finished;
    into->turned_away += from->turned_away;
    into->frames += from->frames;
    into->skips += from->skips;
    into->bytes += from->bytes;
    into->peak = max_int(into->peak, from->peak);
    spread_merge(&into->latency, &from->latency);
    spread_merge(&into->join, &from->join);
    spread_merge(&into->gap, &from->gap);
}

#define PERCENTILE_NAMES(stem)                                                                     \
    ((const char *const[]){stem "_p50", stem "_p90", stem "_p99", stem "_p999", stem "_max"})

static void add_percentiles(Figures *figures, const char *const *names, const Spread *spread)
{
    static const double shares[PERCENTILE_COUNT] = {0.5, 0.9, 0.99, 0.999, 1};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        figures_add(figures, names[i], UNIT_SECONDS, spread_percentile(spread, shares[i]));
    }
}

Figures tally_figures(const Tally *tally, Measures measures, double seconds)
{
    Figures figures = {0};
    double timed = (double)tally->latency.count;
    figures_add(&figures, "errors", UNIT_NUMBER, (double)tally->errors);
    if (measures & MEASURES_REQUESTS) {
        figures_add(&figures, "error_share", UNIT_SHARE, (double)tally->errors / timed);
        figures_add(&figures, "requests", UNIT_NUMBER, timed);
        figures_add(&figures, "rate", UNIT_NUMBER, timed / seconds);
    }
    if (measures & MEASURES_MEMBERS) {
        figures_add(&figures, "peak", UNIT_NUMBER, tally->peak);
        figures_add(&figures, "joins", UNIT_NUMBER, (double)tally->join.count);
        figures_add(&figures, "finished", UNIT_NUMBER, (double)tally->finished);
        add_percentiles(&figures, PERCENTILE_NAMES("join"), &tally->join);
    }
    if (measures & MEASURES_SEATS) {
        figures_add(&figures, "turned_away", UNIT_NUMBER, (double)tally->turned_away);
    }
    if (measures & MEASURES_FRAMES) {
        figures_add(&figures, "frames", UNIT_NUMBER, (double)tally->frames);
        add_percentiles(&figures, PERCENTILE_NAMES("gap"), &tally->gap);
    }
    if (measures & MEASURES_STREAM) {
        figures_add(&figures, "skips", UNIT_NUMBER, (double)tally->skips);
        figures_add(&figures, "bytes", UNIT_BYTES, (double)tally->bytes);
    }
    if (measures & MEASURES_LATENCY) {
        if (!(measures & MEASURES_REQUESTS)) {
            figures_add(&figures, "inputs", UNIT_NUMBER, timed);
        }
        add_percentiles(&figures, PERCENTILE_NAMES("latency"), &tally->latency);
    }
    return figures;
}

/* What a server says must not steer the terminal that shows it. */
static void copy_line(char *destination, size_t capacity, const char *source)
{
    text_copy(destination, capacity, source);
    for (char *next = destination; *next; next++) {
        *next = (unsigned char)*next < ' ' ? ' ' : *next;
    }
}

void causes_add(Causes *causes, const char *text, const char *example)
{
    Cause cause = {.count = 1};
    copy_line(cause.text, sizeof cause.text, text);
    for (int i = 0; i < causes->count; i++) {
        if (strcmp(causes->items[i].text, cause.text) == 0 || i == MAX_CAUSES - 1) {
            causes->items[i].count++;
            return;
        }
    }
    copy_line(cause.example, sizeof cause.example, example);
    bool is_last = causes->count == MAX_CAUSES - 1;
    causes->items[causes->count++] = is_last ? (Cause){"Other causes", "", 1} : cause;
}
