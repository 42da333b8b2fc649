/* The parts of a trainer run as JSON, in the schemas of api/trainer/runs.json. Times are seconds
 * since the start of the run. */
#pragma once

#include "trainer/run.h"
#include "json/writer.h"

void run_write_time(JsonWriter *writer, const char *key, Millis at);

/* [x, y, z] */
void run_write_vector(JsonWriter *writer, const char *key, RangeVector vector);

/* [row, column] */
void run_write_region(JsonWriter *writer, const char *key, int region);

/* RunLayout: the eye, the box that targets bounce in, and the spawn areas. */
void run_write_layout(JsonWriter *writer, const char *key, const Layout *layout);

/* RunBounds */
void run_write_bounds(JsonWriter *writer, const char *key, const Layout *layout, Bounds bounds);

/* RunEvent. A change of bounds carries those that the run has now. */
void run_write_event(JsonWriter *writer, const char *key, const Run *run, const RunEvent *event);

/* RunStats */
void run_write_stats(JsonWriter *writer, const char *key, const RunStats *stats);

/* QValues */
void run_write_table(JsonWriter *writer, const char *key, const QTable *table);
