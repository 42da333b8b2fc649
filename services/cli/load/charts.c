#include "charts.h"

#include <math.h>
#include <string.h>

enum {
    MAX_LINES = 3,
    WIDTH = 360,
    HEIGHT = 170,
    LEFT = 62,
    RIGHT = WIDTH - 16,
    TOP = 10,
    BOTTOM = HEIGHT - 24,
};

typedef struct {
    const char *title;
    const char *lines[MAX_LINES]; /* Names of figures. */
} Chart;

static const Chart charts[] = {
    {"Answers a second", {"rate"}},
    {"Present", {"peak"}},
    {"Latency", {"latency_p50", "latency_p99", "latency_max"}},
    {"Time between frames", {"gap_p50", "gap_p99", "gap_max"}},
    {"Time to join", {"join_p50", "join_p99", "join_max"}},
    {"Errors", {"errors"}},
    {"CPU, of one core", {"cpu"}},
    {"Memory", {"memory"}},
    {"Tick lateness", {"tick_lateness_p99"}},
    {"Rooms", {"rooms"}},
    {"Connections", {"connections", "descriptors"}},
};

typedef struct {
    double step;
    double end;
} Axis;

/* Steps of 1, 2 or 5 times a power of ten, and at most `steps` of them. */
static Axis axis_for(double largest, Unit unit, int steps)
{
    double base = unit == UNIT_BYTES ? pow(1024, floor(log(largest) / log(1024))) : 1;
    double rough = largest / base / steps;
    double power = pow(10, floor(log10(rough)));
    double step = base * power *
                  (rough <= power       ? 1
                   : rough <= 2 * power ? 2
                   : rough <= 5 * power ? 5
                                        : 10);
    step = unit == UNIT_NUMBER ? fmax(step, 1) : step;
    return (Axis){step, ceil(largest / step - 1e-9) * step};
}

static double x_of(Axis time, double value)
{
    return LEFT + (RIGHT - LEFT) * value / time.end;
}

static double y_of(Axis side, double value)
{
    return BOTTOM - (BOTTOM - TOP) * value / side.end;
}

static void write_axes(Buffer *out, Axis time, Axis side, Unit unit)
{
    for (int i = 0; i * side.step <= side.end * 1.001; i++) {
        double y = y_of(side, i * side.step);
        buffer_printf(
            out, "<path class=grid d='M%d %.1fH%d'/><text x=%d y=%.1f text-anchor=end>%s</text>",
            LEFT, y, RIGHT, LEFT - 8, y + 4, figure_text(unit, i * side.step).text);
    }
    for (int i = 0; i * time.step <= time.end; i++) {
        buffer_printf(out, "<text x=%.1f y=%d text-anchor=middle>%g s</text>",
                      x_of(time, i * time.step), HEIGHT - 6, i * time.step);
    }
}

static double value_at(const Timeline *timeline, const char *name, int index)
{
    bool is_within = index >= 0 && index < timeline->count;
    return is_within ? figures_find(&timeline->moments[index].figures, name)->value : NAN;
}

/* The line breaks where nothing was measured, and a lone point is a short dash. */
static void write_line(Buffer *out, const Timeline *timeline, const char *name, Axis time,
                       Axis side)
{
    for (int i = 0; i < timeline->count; i++) {
        double value = value_at(timeline, name, i);
        bool starts = isnan(value_at(timeline, name, i - 1));
        bool is_lone = starts && isnan(value_at(timeline, name, i + 1));
        if (!isnan(value)) {
            buffer_printf(out, "%c%.1f %.1f%s", starts ? 'M' : 'L',
                          x_of(time, timeline->moments[i].time), y_of(side, value),
                          is_lone ? "m-2 0h4" : "");
        }
    }
}

static void write_chart(Buffer *out, const Chart *chart, const Timeline *timeline, double seconds)
{
    const Figure *first = figures_find(&timeline->moments->figures, chart->lines[0]);
    int line_count = 0;
    double largest = 0;
    for (; first && line_count < MAX_LINES && chart->lines[line_count]; line_count++) {
        for (int i = 0; i < timeline->count; i++) {
            largest = fmax(largest, value_at(timeline, chart->lines[line_count], i));
        }
    }
    if (!first || largest == 0) {
        return;
    }
    Axis side = axis_for(largest, first->unit, 4);
    Axis time = axis_for(seconds, UNIT_NUMBER, 6);
    time.end = fmax(seconds, timeline->moments[timeline->count - 1].time);

    buffer_printf(out, "<figure><figcaption><b>%s</b>", chart->title);
    for (int i = 0; line_count > 1 && i < line_count; i++) {
        const char *suffix = strrchr(chart->lines[i], '_');
        buffer_printf(out, "<span class=line%d>%s</span>", i,
                      suffix ? suffix + 1 : chart->lines[i]);
    }
    buffer_printf(out, "</figcaption><svg viewBox='0 0 %d %d' role=img aria-label='%s, up to %s'>",
                  WIDTH, HEIGHT, chart->title, figure_text(first->unit, largest).text);
    write_axes(out, time, side, first->unit);
    for (int i = line_count - 1; i >= 0; i--) {
        buffer_printf(out, "<path class='line line%d' d='", i);
        write_line(out, timeline, chart->lines[i], time, side);
        buffer_append_text(out, "'/>");
    }
    buffer_append_text(out, "</svg></figure>\n");
}

void charts_write(Buffer *out, const Timeline *timeline, double seconds)
{
    for (size_t i = 0; timeline->count > 0 && seconds > 0 && i < COUNT_OF(charts); i++) {
        write_chart(out, &charts[i], timeline, seconds);
    }
}
