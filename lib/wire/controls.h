/* One tick of a person's input, as it travels and as a journal keeps it. It is whole numbers, so
 * the client that predicts and the server that decides start from the very same values. */
#pragma once

#include "base/basics.h"

enum {
    CONTROLS_FULL_MOVE = 127,
    CONTROLS_FULL_TURN = 1 << 16,
    CONTROLS_NO_LOCK = -1,
};

/* A client may send any value in any member. Whoever acts on them shortens a move that is longer
 * than CONTROLS_FULL_MOVE, and ignores a button or a seat that does not exist. */
typedef struct {
    int8_t move_x; /* -127 to 127, where 127 is full speed. */
    int8_t move_y;
    uint16_t aim;    /* In 65,536ths of a turn, from +x towards +y. */
    uint8_t buttons; /* A bit for each of the kit's slots that is held. */
    bool performs;
    int8_t lock; /* The seat to lock on to, or CONTROLS_NO_LOCK. */
} Controls;

#define CONTROLS_IDLE ((Controls){.lock = CONTROLS_NO_LOCK})

static inline bool controls_equal(Controls a, Controls b)
{
    return a.move_x == b.move_x && a.move_y == b.move_y && a.aim == b.aim &&
           a.buttons == b.buttons && a.performs == b.performs && a.lock == b.lock;
}
