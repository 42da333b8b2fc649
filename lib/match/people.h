/* People in a hosted match. One who has joined has a seat, and their controls drive it. A bot
 * drives it until their first controls come, and whenever they have been silent for a while. */
#pragma once

#include "arena/input.h"
#include "base/fault.h"
#include "match/journal.h"

enum {
    /* For this long a gap is taken for a late packet, and the last controls go on. */
    COASTING_TICKS = 6
};

typedef struct {
    Mask seated;
    Mask ever_seated;
    Mask steering; /* The seated whom no bot stands in for. */
    Controls controls[MAX_PLAYERS];
} People;

/* For a command that names a seat. `open` has the seats that are for people. */
bool people_check(const People *people, Mask open, Command command, Fault *fault);
void people_obey(People *people, Command command);

/* Writes the input of each seat that a person steers. */
void people_play(const People *people, Input *inputs);

Input input_from_controls(Controls controls);
