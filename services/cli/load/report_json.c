/* The findings as JSON; docs/load-tests.md gives its members. */
#include <math.h>

#include "reports.h"

enum {
    REPORT_VERSION = 1
};

static void write_number(JsonWriter *writer, const char *key, double value)
{
    json_write_double(writer, key, round(value * 1e6) / 1e6);
}

static void write_figures(JsonWriter *writer, const Figures *figures)
{
    json_begin_object(writer, "figures");
    for (int i = 0; i < figures->count; i++) {
        write_number(writer, figures->items[i].name, figures->items[i].value);
    }
    json_end_object(writer);
}

static void write_timeline(JsonWriter *writer, const Timeline *timeline)
{
    json_begin_object(writer, "timeline");
    json_begin_array(writer, "time");
    for (int i = 0; i < timeline->count; i++) {
        write_number(writer, NULL, timeline->moments[i].time);
    }
    json_end_array(writer);
    for (int column = 0; timeline->count > 0 && column < timeline->moments->figures.count;
         column++) {
        json_begin_array(writer, timeline->moments->figures.items[column].name);
        for (int i = 0; i < timeline->count; i++) {
            write_number(writer, NULL, timeline->moments[i].figures.items[column].value);
        }
        json_end_array(writer);
    }
    json_end_object(writer);
}

static void write_checks(JsonWriter *writer, const Section *section)
{
    json_begin_array(writer, "thresholds");
    for (const Check *check = section->checks; check < section->checks + section->check_count;
         check++) {
        const Threshold *threshold = check->threshold;
        json_begin_object(writer, NULL);
        json_write_text(writer, "figure", check->figure.name);
        write_number(writer, "value", check->figure.value);
        json_write_double(writer, "at_least", threshold->has_least ? threshold->at_least : NAN);
        json_write_double(writer, "at_most", threshold->has_most ? threshold->at_most : NAN);
        json_write_bool(writer, "holds", check->holds);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_job(JsonWriter *writer, const Section *section)
{
    json_write_text(writer, "type", section->type);
    json_begin_array(writer, "calls");
    for (int i = 0; i < section->call_count; i++) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "name", section->calls[i].name);
        write_figures(writer, &section->calls[i].figures);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_begin_array(writer, "errors");
    for (int i = 0; i < section->causes.count; i++) {
        const Cause *cause = &section->causes.items[i];
        json_begin_object(writer, NULL);
        json_write_text(writer, "cause", cause->text);
        json_write_int(writer, "count", (int64_t)cause->count);
        json_write_text(writer, "example", cause->example);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_sections(JsonWriter *writer, const Findings *findings, bool of_jobs)
{
    json_begin_object(writer, of_jobs ? "jobs" : "services");
    for (int i = 0; i < findings->section_count; i++) {
        const Section *section = &findings->sections[i];
        if (of_jobs != (section->type != NULL)) {
            continue;
        }
        json_begin_object(writer, section->name);
        if (of_jobs) {
            write_job(writer, section);
        } else {
            json_write_text(writer, "url", section->url);
        }
        write_figures(writer, &section->figures);
        write_checks(writer, section);
        write_timeline(writer, section->timeline);
        json_end_object(writer);
    }
    json_end_object(writer);
}

void load_report_json(const Findings *findings, Buffer *out)
{
    const Trial *trial = findings->trial;
    JsonWriter writer = {.buffer = out};
    json_begin_object(&writer, NULL);
    json_write_int(&writer, "version", REPORT_VERSION);
    json_write_text(&writer, "name", trial->scenario->name);
    json_write_text(&writer, "outcome", findings->outcome);
    json_write_time(&writer, "started_at", trial->started_unix_milliseconds);
    write_number(&writer, "seconds", trial_seconds(trial));
    write_number(&writer, "own_lag_p99", spread_percentile(&trial->own_lag, 0.99));
    json_begin_array(&writer, "warnings");
    for (int i = 0; i < findings->warning_count; i++) {
        json_write_text(&writer, NULL, findings->warnings[i]);
    }
    json_end_array(&writer);
    write_sections(&writer, findings, true);
    write_sections(&writer, findings, false);
    json_end_object(&writer);
    buffer_append_byte(out, '\n');
}
