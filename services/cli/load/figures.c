#include "figures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

void figures_add(Figures *figures, const char *name, Unit unit, double value)
{
    assert(figures->count < MAX_FIGURES);
    figures->items[figures->count++] = (Figure){name, unit, isfinite(value) ? value : NAN};
}

const Figure *figures_find(const Figures *figures, const char *name)
{
    for (int i = 0; i < figures->count; i++) {
        if (strcmp(figures->items[i].name, name) == 0) {
            return &figures->items[i];
        }
    }
    return NULL;
}

/* Three digits or all the whole ones, with commas between thousands. */
static FigureText number_text(double value, const char *suffix)
{
    FigureText result;
    char digits[16];
    if (fabs(value) < 999.5 || fabs(value) >= 1e13) {
        snprintf(result.text, sizeof result.text, "%.3g%s", value, suffix);
        return result;
    }
    int count = snprintf(digits, sizeof digits, "%.0f", fabs(value));
    char *next = result.text;
    if (value < 0) {
        *next++ = '-';
    }
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits[i];
    }
    snprintf(next, (size_t)(result.text + sizeof result.text - next), "%s", suffix);
    return result;
}

FigureText figure_text(Unit unit, double value)
{
    static const char *const sizes[] = {" B", " KiB", " MiB", " GiB"};
    if (isnan(value)) {
        return (FigureText){"-"};
    }
    switch (unit) {
    case UNIT_SECONDS:
        return value < 1 ? number_text(value * 1000, " ms") : number_text(value, " s");
    case UNIT_BYTES: {
        size_t size = 0;
        for (; fabs(value) >= 1024 && size + 1 < COUNT_OF(sizes); size++) {
            value /= 1024;
        }
        return number_text(value, sizes[size]);
    }
    case UNIT_SHARE:
        return number_text(value * 100, "%");
    default:
        return number_text(value, "");
    }
}

void timeline_add(Timeline *timeline, double time, Figures figures)
{
    timeline->moments =
        memory_resize(timeline->moments, (size_t)timeline->count + 1, sizeof(Moment));
    timeline->moments[timeline->count++] = (Moment){time, figures};
}
