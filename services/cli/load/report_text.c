/* The findings in plain text. */
#include <inttypes.h>
#include <math.h>

#include "reports.h"

enum {
    LINE_COLUMNS = 96
};

/* The percentiles of one thing, which are neighbours, share a line. */
static void write_figures(Buffer *out, const Figures *figures)
{
    size_t line_start = out->size;
    for (int i = 0; i < figures->count; i++) {
        const Figure *figure = &figures->items[i];
        if (strstr(figure->name, "_p50")) {
            i += PERCENTILE_COUNT - 1;
            continue;
        }
        FigureText value = figure_text(figure->unit, figure->value);
        if (out->size - line_start + strlen(figure->name) + strlen(value.text) > LINE_COLUMNS) {
            buffer_append_byte(out, '\n');
            line_start = out->size;
        }
        buffer_printf(out, "%s%s %s", out->size == line_start ? "  " : "   ", figure->name,
                      value.text);
    }
    buffer_append_byte(out, '\n');
    for (const Figure *first = figures->items; first < figures->items + figures->count; first++) {
        const char *suffix = strstr(first->name, "_p50");
        if (!suffix) {
            continue;
        }
        int stem = (int)(suffix - first->name);
        buffer_printf(out, "  %-8.*s", stem, first->name);
        for (const Figure *figure = first; figure < first + PERCENTILE_COUNT; figure++) {
            buffer_printf(out, "  %s %8s", figure->name + stem + 1,
                          figure_text(figure->unit, figure->value).text);
        }
        buffer_append_byte(out, '\n');
    }
}

static void write_section(Buffer *out, const Section *section)
{
    if (section->name == section->type) {
        buffer_printf(out, "\n%s\n", section->name);
    } else if (section->type) {
        buffer_printf(out, "\n%s (%s)\n", section->name, section->type);
    } else {
        buffer_printf(out, "\n%s service (%s)\n", section->name, section->url);
    }
    write_figures(out, &section->figures);
    for (int i = 0; i < section->causes.count; i++) {
        const Cause *cause = &section->causes.items[i];
        buffer_printf(out, "  %" PRIu64 " x %s. %s\n", cause->count, cause->text, cause->example);
    }
    for (int i = 0; i < section->check_count; i++) {
        const Check *check = &section->checks[i];
        Figure figure = check->figure;
        if (!check->holds) {
            buffer_printf(out, "  FAILED: %s is %s, and should be %s\n", figure.name,
                          isnan(figure.value) ? "not measured"
                                              : figure_text(figure.unit, figure.value).text,
                          check_bounds_text(check).text);
        }
    }
}

void load_report_text(const Findings *findings, Buffer *out)
{
    const Trial *trial = findings->trial;
    buffer_printf(out, "%s, for %s\n", trial->scenario->name,
                  figure_text(UNIT_SECONDS, trial_seconds(trial)).text);
    for (int i = 0; i < findings->section_count; i++) {
        write_section(out, &findings->sections[i]);
    }
    buffer_append_byte(out, '\n');
    for (int i = 0; i < findings->warning_count; i++) {
        buffer_printf(out, "Warning: %s\n", findings->warnings[i]);
    }
    buffer_printf(out, "%s The run %s%s.\n", findings->verdict,
                  trial->was_interrupted ? "was " : "", findings->outcome);
}
