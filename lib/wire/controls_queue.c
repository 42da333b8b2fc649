#include "wire/controls_queue.h"

#include <string.h>

#include "base/ticks.h"

enum {
    JITTER_TICKS = 8,
    SPARE_TICKS = 1,
};

static_assert(TICKS_PER_SECOND + JITTER_TICKS <= CONTROLS_QUEUE_ROOM, "room for the lowest rate");

ControlsQueue controls_queue_for(int input_rate)
{
    int in_packet = (TICKS_PER_SECOND + input_rate - 1) / input_rate;
    return (ControlsQueue){.limit = in_packet + JITTER_TICKS};
}

static NumberedControls take_oldest(ControlsQueue *queue)
{
    NumberedControls oldest = queue->waiting[0];
    queue->count--;
    memmove(queue->waiting, queue->waiting + 1, sizeof oldest * queue->count);
    return oldest;
}

/* Its buttons pass to the next, so that a tap is late but not lost. */
static void shed_oldest(ControlsQueue *queue)
{
    uint8_t buttons = take_oldest(queue).controls.buttons;
    queue->waiting[0].controls.buttons |= buttons;
}

void controls_queue_add(ControlsQueue *queue, uint32_t number, Controls controls)
{
    if (number <= queue->received) {
        return;
    }
    if (queue->count == queue->limit) {
        shed_oldest(queue);
    }
    controls.move_x = (int8_t)max_int(controls.move_x, -CONTROLS_FULL_MOVE);
    controls.move_y = (int8_t)max_int(controls.move_y, -CONTROLS_FULL_MOVE);
    controls.lock = (int8_t)max_int(controls.lock, CONTROLS_NO_LOCK);
    queue->waiting[queue->count++] = (NumberedControls){number, controls};
    queue->received = number;
}

/* A burst after a stall would otherwise delay the player's every move from then on. A queue that
 * keeps pace runs down between any two packets, which come fewer than `limit` ticks apart. */
static void work_off_backlog(ControlsQueue *queue)
{
    queue->backlog_ticks = queue->count > SPARE_TICKS ? queue->backlog_ticks + 1 : 0;
    if (queue->backlog_ticks == queue->limit) {
        shed_oldest(queue);
        queue->backlog_ticks = 0;
    }
}

bool controls_queue_take(ControlsQueue *queue, Controls *controls)
{
    if (queue->count == 0) {
        return false;
    }
    NumberedControls next = take_oldest(queue);
    queue->applied = next.number;
    *controls = next.controls;
    work_off_backlog(queue);
    return true;
}
