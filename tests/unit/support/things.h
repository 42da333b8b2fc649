/* Random snapshots of two small tables with every kind of column, for the tests of frame codecs. */
#pragma once

#include "base/random.h"
#include "wire/film.h"

enum {
    THINGS,
    EVENTS
};

extern const WireSchema things_schema;

/* Keeps, changes, removes and adds rows at random, and now and then changes nothing. */
void things_shoot_frame(Film *film, Random *random);
