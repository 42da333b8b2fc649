/* The controls of one client on their way to the simulation, which takes at most one for each tick.
 * However fast they come, the player is no faster: the queue is short, and sheds its oldest. */
#pragma once

#include "wire/controls.h"

enum {
    CONTROLS_QUEUE_ROOM = 40
};

typedef struct {
    uint32_t number;
    Controls controls;
} NumberedControls;

typedef struct {
    uint32_t received; /* The highest number that was added, or 0. */
    uint32_t applied;  /* The number that was taken last, or 0. */

    NumberedControls waiting[CONTROLS_QUEUE_ROOM];
    int count;
    int limit;
    int backlog_ticks; /* For how long in a row it has had more than it needs. */
} ControlsQueue;

/* For a client that sends so many packets a second. */
ControlsQueue controls_queue_for(int input_rate);

/* Ignores a number that is not above all before it. A move of -128 becomes -127. */
void controls_queue_add(ControlsQueue *queue, uint32_t number, Controls controls);

/* False when none wait. */
bool controls_queue_take(ControlsQueue *queue, Controls *controls);
