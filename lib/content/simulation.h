/* A simulation plays a trainer mode with a modelled player. */
#pragma once

#include "content/mode.h"
#include "trainer/player_model.h"

typedef struct {
    const json_t *mode; /* A name or a mode, borrowed from the document. NULL when not given. */
    uint64_t seed;
    double seconds; /* 0 for the mode's. */
    float tempo;    /* 0 for the mode's. */
    const Millis *beats;
    int beat_count;
    bool learning;
    bool lists_events;
    PlayerSkill player;
} Simulation;

bool simulation_read(const json_t *document, Region *region, Simulation *simulation, Fault *fault);

/* Plays it and writes the reply. False, with nothing written, when it comes to more than
 * `most_items` spawns, activations or listed events. */
bool simulation_play(const Simulation *simulation, const ModeDocument *mode, int most_items,
                     JsonWriter *writer);
