/* The findings as a page, in the viewer's colours. */
#include <inttypes.h>
#include <time.h>

#include "charts.h"
#include "reports.h"

static const char head[] =
    "<!doctype html><html lang=en><meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
    "style-src 'unsafe-inline'\">\n"
    "<style>\n"
    "body { max-width: 1180px; margin: 0 auto; padding: 36px 16px; color-scheme: dark;\n"
    "  background: #0b0d12; color: #eef1f6; overflow-wrap: anywhere;\n"
    "  font: 15px/1.5 Inter, system-ui, sans-serif; font-variant-numeric: tabular-nums }\n"
    "h1, h2, p, dl, dd, figure { margin: 0 }\n"
    "h1 { font-size: 28px; letter-spacing: -.025em }\n"
    "h2 { font-size: 19px }\n"
    "h2 small, .note, dt, th { color: #a3adbf; font-size: 13px; font-weight: 400 }\n"
    "header, section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px }\n"
    "header { gap: 8px }\n"
    "section { margin-top: 24px; padding: clamp(12px, 3vw, 24px); background: #12151c;\n"
    "  border: 1px solid #232834; border-radius: 14px }\n"
    "dl { display: flex; flex-wrap: wrap; gap: 8px 32px }\n"
    "dd { font-size: 19px; font-weight: 600 }\n"
    ".passed { color: #5fdca0 } .failed { color: #ff8080 } .interrupted { color: #ffc55c }\n"
    ".verdict { font-size: 19px } .verdict b { text-transform: capitalize }\n"
    ".scroll { overflow-x: auto }\n"
    "table { width: 100%; border-collapse: collapse; white-space: nowrap }\n"
    "th, td { padding: 6px 0 6px 16px; border-bottom: 1px solid #232834; text-align: right }\n"
    "tr > :first-child { padding-left: 0; text-align: left }\n"
    ".charts { display: grid; gap: 24px;\n"
    "  grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr)) }\n"
    "figcaption { display: flex; gap: 12px; font-size: 13px }\n"
    "figcaption b { margin-right: auto }\n"
    "figcaption span::before { content: ''; display: inline-block; width: 14px;\n"
    "  margin: 0 4px 4px 0; border-top: 2px solid }\n"
    "text { fill: #838da1; font-size: 11px }\n"
    ".grid { stroke: #232834 }\n"
    ".line { fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round;\n"
    "  stroke-linejoin: round }\n"
    ".line0 { color: #d2f55a } .line1 { color: #7dbcff }\n"
    ".line2 { color: #838da1; stroke-width: 1 }\n"
    "</style>\n";

/* Between two pieces of markup, a text that came from the scenario or from a server. */
static void write_text(Buffer *out, const char *before, const char *text, const char *after)
{
    buffer_append_text(out, before);
    for (; *text; text++) {
        if (strchr("<>&\"'", *text)) {
            buffer_printf(out, "&#%d;", *text);
        } else {
            buffer_append_byte(out, (uint8_t)*text);
        }
    }
    buffer_append_text(out, after);
}

static void write_cell(Buffer *out, const Figure *figure)
{
    buffer_printf(out, "<td>%s", figure_text(figure->unit, figure->value).text);
}

static void write_header(Buffer *out, const Findings *findings)
{
    const Trial *trial = findings->trial;
    time_t started = (time_t)(trial->started_unix_milliseconds / 1000);
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d %H:%M UTC", gmtime_r(&started, &(struct tm){0}));
    write_text(out, "<title>", trial->scenario->name, " - Fracas load test</title>\n");
    buffer_printf(out, "<header><p class=note>Fracas load test of %s, for %s</p>", date,
                  figure_text(UNIT_SECONDS, trial_seconds(trial)).text);
    write_text(out, "<h1>", trial->scenario->name, "</h1>");
    write_text(out, "<p>", trial->scenario->description, "</p>");
    buffer_printf(out, "<p class=verdict><b class=%s>%s.</b> %s</p>", findings->outcome,
                  findings->outcome, findings->verdict);
    for (int i = 0; i < findings->warning_count; i++) {
        write_text(out, "<p class=interrupted>", findings->warnings[i], "</p>");
    }
    buffer_append_text(out, "</header>\n");
}

static void write_checks(Buffer *out, const Findings *findings, bool that_hold)
{
    for (int i = 0; i < findings->section_count; i++) {
        const Section *section = &findings->sections[i];
        for (int at = 0; at < section->check_count; at++) {
            const Check *check = &section->checks[at];
            if (check->holds == that_hold) {
                buffer_printf(out, "<tr><td><b class=%s</b> ",
                              that_hold ? "passed>Held" : "failed>Failed");
                write_text(out, "", section->name, section->type ? ": " : " service: ");
                buffer_append_text(out, check->figure.name);
                write_cell(out, &check->figure);
                buffer_printf(out, "<td>%s\n", check_bounds_text(check).text);
            }
        }
    }
}

static void write_check_table(Buffer *out, const Findings *findings, bool that_hold)
{
    if (findings->failed_count == (that_hold ? findings->check_count : 0)) {
        return;
    }
    buffer_printf(out,
                  "<section><h2>Thresholds that %s</h2><div class=scroll><table>"
                  "<tr><th>Figure<th>Measured<th>Should be\n",
                  that_hold ? "held" : "failed");
    write_checks(out, findings, that_hold);
    buffer_append_text(out, "</table></div></section>\n");
}

/* The percentiles go in the table, and the other figures above it. */
static void write_figures(Buffer *out, const Section *section)
{
    Buffer rows = {0};
    buffer_append_text(out, "<dl>");
    for (int i = 0; i < section->figures.count; i++) {
        const Figure *figure = &section->figures.items[i];
        const char *suffix = strstr(figure->name, "_p50");
        if (suffix) {
            buffer_printf(&rows, "<tr><td>%.*s", (int)(suffix - figure->name), figure->name);
            for (int step = 0; step < PERCENTILE_COUNT; step++) {
                write_cell(&rows, figure + step);
            }
            i += PERCENTILE_COUNT - 1;
        } else {
            buffer_printf(out, "<div><dt>%s<dd>%s</div>", figure->name,
                          figure_text(figure->unit, figure->value).text);
        }
    }
    buffer_append_text(out, "</dl>\n");
    for (int i = 0; section->call_count > 1 && i < section->call_count; i++) {
        const Figures *figures = &section->calls[i].figures;
        write_text(&rows, "<tr><td>", section->calls[i].name, "");
        buffer_printf(&rows, " <span class=note>requests %s, errors %s</span>",
                      figure_text(UNIT_NUMBER, figures_find(figures, "requests")->value).text,
                      figure_text(UNIT_NUMBER, figures_find(figures, "errors")->value).text);
        for (int step = 0; step < PERCENTILE_COUNT; step++) {
            write_cell(&rows, figures_find(figures, "latency_p50") + step);
        }
    }
    if (rows.size > 0) {
        buffer_printf(out,
                      "<div class=scroll><table><tr><th>Time<th>p50<th>p90<th>p99<th>p99.9<th>max"
                      "%s</table></div>\n",
                      buffer_text(&rows));
    }
    buffer_free(&rows);
}

static void write_section(Buffer *out, const Section *section, double seconds)
{
    write_text(out, "<section><h2>", section->name, section->type ? "" : " service");
    const char *kind = section->type ? section->type : section->url;
    write_text(out, " <small>", kind == section->name ? "" : kind, "</small></h2>");
    write_figures(out, section);
    for (int i = 0; i < section->causes.count; i++) {
        const Cause *cause = &section->causes.items[i];
        buffer_printf(out, "<p><b class=failed>%" PRIu64 " &times;</b> ", cause->count);
        write_text(out, "", cause->text, ". ");
        write_text(out, "<span class=note>", cause->example, "</span></p>\n");
    }
    buffer_append_text(out, "<div class=charts>");
    charts_write(out, section->timeline, seconds);
    buffer_append_text(out, "</div></section>\n");
}

void load_report_html(const Findings *findings, Buffer *out)
{
    buffer_append_text(out, head);
    write_header(out, findings);
    write_check_table(out, findings, false);
    for (int i = 0; i < findings->section_count; i++) {
        write_section(out, &findings->sections[i], trial_seconds(findings->trial));
    }
    write_check_table(out, findings, true);
}
