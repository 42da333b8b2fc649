#include "content/run_json.h"

#include <math.h>

#include "content/color.h"

void run_write_time(JsonWriter *writer, const char *key, Millis at)
{
    json_write_double(writer, key, millis_to_seconds(at));
}

void run_write_vector(JsonWriter *writer, const char *key, RangeVector vector)
{
    json_begin_array(writer, key);
    for (Axis axis = 0; axis < AXES; axis++) {
        json_write_float(writer, NULL, vector.along[axis]);
    }
    json_end_array(writer);
}

static void write_pair(JsonWriter *writer, const char *key, int row, int column)
{
    json_begin_array(writer, key);
    json_write_int(writer, NULL, row);
    json_write_int(writer, NULL, column);
    json_end_array(writer);
}

void run_write_region(JsonWriter *writer, const char *key, int region)
{
    write_pair(writer, key, region / REGIONS_ACROSS, region % REGIONS_ACROSS);
}

static void write_box(JsonWriter *writer, RangeBox box)
{
    json_begin_object(writer, "box");
    run_write_vector(writer, "low", box.low);
    run_write_vector(writer, "high", box.high);
    json_end_object(writer);
}

void run_write_layout(JsonWriter *writer, const char *key, const Layout *layout)
{
    json_begin_object(writer, key);
    run_write_vector(writer, "eye", (RangeVector){{0, 0, RANGE_EYE_DISTANCE}});
    write_box(writer, layout->box);
    json_write_int(writer, "rows", layout->rows);
    json_write_int(writer, "columns", layout->columns);
    json_write_int(writer, "area_size", layout->area_size);
    json_end_object(writer);
}

void run_write_bounds(JsonWriter *writer, const char *key, const Layout *layout, Bounds bounds)
{
    json_begin_object(writer, key);
    write_box(writer, layout_bounds_box(layout, bounds));
    write_pair(writer, "first_area", bounds.areas.row, bounds.areas.column);
    json_write_int(writer, "rows", bounds.areas.rows);
    json_write_int(writer, "columns", bounds.areas.columns);
    json_end_object(writer);
}

static void write_course(JsonWriter *writer, const Course *course)
{
    run_write_time(writer, "since", course->since);
    run_write_vector(writer, "position", course->position);
    run_write_vector(writer, "velocity", course->velocity);
    json_begin_array(writer, "keys");
    for (int i = 0; i < COURSE_KEYS; i++) {
        json_begin_object(writer, NULL);
        run_write_time(writer, "at", course->keys[i].at);
        json_write_float(writer, "radius", course->keys[i].radius);
        color_codec.encode(writer, "color", &course->keys[i].color);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_target(JsonWriter *writer, const char *key, const Target *target)
{
    json_begin_object(writer, key);
    json_write_int(writer, "id", target->id);
    write_pair(writer, "area", target->area.row, target->area.column);
    run_write_region(writer, "region", target->region);
    json_write_double(writer, "health", (double)target->health / HEALTH_SCALE);
    json_write_bool(writer, "active", target->active);
    json_write_bool(writer, "hidden", target->hidden);
    json_write_bool(writer, "immune", target->immune);
    if (target->active) {
        run_write_time(writer, "beat", target->beat);
    }
    write_course(writer, &target->course);
    json_end_object(writer);
}

void run_write_event(JsonWriter *writer, const char *key, const Run *run, const RunEvent *event)
{
    static const char *const type_names[] = {
        [RUN_SPAWNED] = "spawned",
        [RUN_ACTIVATED] = "activated",
        [RUN_EXPIRED] = "expired",
        [RUN_DEACTIVATED] = "deactivated",
        [RUN_EXPLODED] = "exploded",
        [RUN_DESTROYED] = "destroyed",
        [RUN_SHOT] = "shot",
        [RUN_TRACKED] = "tracked",
        [RUN_HIT] = "hit",
        [RUN_MISSED] = "missed",
        [RUN_BOUNDS_CHANGED] = "bounds_changed",
    };
    json_begin_object(writer, key);
    json_write_text(writer, "type", type_names[event->type]);
    run_write_time(writer, "at", event->at);
    if (event->type == RUN_SHOT || event->type == RUN_TRACKED) {
        json_write_int(writer, "points", event->points);
    }
    if (event->type == RUN_BOUNDS_CHANGED) {
        run_write_bounds(writer, "bounds", run_layout(run), run_bounds(run));
    }
    if (event->target.id) {
        write_target(writer, "target", &event->target);
    }
    json_end_object(writer);
}

/* To four decimals. NAN is null. */
static void write_figure(JsonWriter *writer, const char *key, double value)
{
    json_write_double(writer, key, round(value * 1e4) / 1e4 + 0.0);
}

static void write_counts(JsonWriter *writer, const char *key, const int counts[REGIONS])
{
    json_begin_array(writer, key);
    for (int row = 0; row < REGIONS_ACROSS; row++) {
        json_begin_array(writer, NULL);
        for (int column = 0; column < REGIONS_ACROSS; column++) {
            json_write_int(writer, NULL, counts[row * REGIONS_ACROSS + column]);
        }
        json_end_array(writer);
    }
    json_end_array(writer);
}

void run_write_stats(JsonWriter *writer, const char *key, const RunStats *stats)
{
    json_begin_object(writer, key);
    json_write_int(writer, "score", stats->score);
    json_write_int(writer, "targets", stats->targets);
    json_write_int(writer, "hits", stats->hits);
    json_write_int(writer, "shots", stats->shots);
    json_write_int(writer, "shots_landed", stats->shots_landed);
    run_write_time(writer, "seconds_on_target", stats->tracking_landed);
    json_write_int(writer, "streak", stats->streak);
    json_write_int(writer, "best_streak", stats->best_streak);
    write_figure(writer, "accuracy", stats_accuracy(stats));
    write_figure(writer, "tracking_accuracy", stats_tracking_accuracy(stats));
    write_figure(writer, "completion", stats_completion(stats));
    write_figure(writer, "reaction_time", stats_reaction_time(stats));
    write_figure(writer, "timing_offset", stats_timing_offset(stats));
    write_figure(writer, "timing_error", stats_timing_error(stats));
    json_begin_object(writer, "heat_map");
    write_counts(writer, "targets", stats->region_targets);
    write_counts(writer, "hits", stats->region_hits);
    json_end_object(writer);
    json_end_object(writer);
}

void run_write_table(JsonWriter *writer, const char *key, const QTable *table)
{
    json_begin_array(writer, key);
    for (int previous = 0; previous < REGIONS; previous++) {
        json_begin_array(writer, NULL);
        for (int next = 0; next < REGIONS; next++) {
            write_figure(writer, NULL, table->values[previous][next]);
        }
        json_end_array(writer);
    }
    json_end_array(writer);
}
