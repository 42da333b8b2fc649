/* What a player wants to do in one tick. Bots and people send the same. */
#pragma once

#include "base/vec2.h"

typedef struct {
    Vec2 move;       /* A direction; its length, up to 1, is the share of full speed. */
    float aim;       /* Radians. */
    uint8_t buttons; /* A bit for each of the kit's slots that is held. */
    bool performs;   /* Stands and performs, as a marker may ask, instead of moving and fighting. */
    bool is_assisted; /* Abilities that ask for aim assist get it. */
    bool locks;       /* It asks for a lock on the seat `target`. */
    int8_t target;
} Input;
