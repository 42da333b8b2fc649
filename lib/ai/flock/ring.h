/* The manager of the circle attack. It gives out the places on a ring that turns slowly round the
 * player, and the turn to strike. It knows creatures only by number. */
#pragma once

#include "ai/flock/tuning.h"

enum {
    RING_MAX_PLACES = 64,
    RING_NOBODY = -1,
    RING_NO_PLACE = -1,
};

typedef struct {
    int holder;
    Tick ready_since; /* When its holder reached it, or TICK_NEVER. */
} RingPlace;

typedef struct {
    RingTuning tuning;
    RingPlace places[RING_MAX_PLACES];
    int taken;
    Vec2 centre;
    float angle;  /* Of place 0. */
    int striking; /* The place whose holder has the turn, or RING_NO_PLACE. */
    Tick turn_started;
} Ring;

Ring ring_create(RingTuning tuning);

/* Follows the player, and hands out the turn if it is free. */
void ring_step(Ring *ring, Vec2 centre, Tick now);

/* The nearest free place, or RING_NO_PLACE. */
int ring_join(Ring *ring, int creature, Vec2 position);

/* Gives up the place, and the turn with it. */
void ring_leave(Ring *ring, int place);

/* The holder has reached its place, and waits for a turn. */
void ring_report_ready(Ring *ring, int place, Tick now);

Vec2 ring_position(const Ring *ring, int place);
