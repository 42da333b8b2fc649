/* What only the player in a seat is told, beside the frame that all share: their own body, exactly,
 * so that a client can predict its movement, and what their HUD shows. */
#pragma once

#include "base/ticks.h"
#include "base/vec2.h"

enum {
    OWN_MAX_SLOTS = 8
};

typedef struct {
    Tick cooldown_left;
    Tick cooldown; /* Its whole length. */
    bool is_usable;
} OwnSlot;

typedef struct {
    Tick tick;       /* Of the match. */
    Tick arena_tick; /* Poses the walls that spin. */
    bool is_alive;
    bool is_held; /* Input does not move it: it is stunned or rooted, or the arena is frozen. */
    Vec2 position;
    Vec2 velocity;
    float speed; /* What a full move reaches, in metres a second. */
    float radius;
    Vec2 dash_velocity;
    Tick dash_left;
    int lock; /* A seat, or CONTROLS_NO_LOCK. */
    int slot_count;
    OwnSlot slots[OWN_MAX_SLOTS];
} OwnState;
