/* What the routes for songs share. */
#pragma once

#include "trainer/beats/rhythm.h"
#include "json/writer.h"

/* A stored summary with its beats, which is a song as the routes give it. */
void songs_write(JsonWriter *writer, const char *summary, Moments beats);
