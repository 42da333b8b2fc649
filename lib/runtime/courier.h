/* Outgoing HTTP that nothing waits for. Calls run side by side on one thread of the courier's own,
 * which keeps connections open between them, so a slow peer holds up neither the loop nor a worker.
 * Only the loop's thread may call these functions, and the caller bounds the number of calls. */
#pragma once

#include <uv.h>

#include "runtime/http_client.h"

typedef struct Courier Courier;

typedef struct {
    int status;         /* 0 when no reply came, and the fault says why. */
    double retry_after; /* Seconds, from the Retry-After header. 0 without one. */
    Fault fault;
} CourierOutcome;

typedef void CourierDone(void *context, const CourierOutcome *outcome);

Courier *courier_create(uv_loop_t *loop);

/* Copies the call, and later calls `done` on the loop. The reply's body is dropped. */
void courier_send(Courier *courier, HttpCall call, CourierDone *done, void *context);

/* Calls `done` for the calls that have ended, and breaks off the others at once, without it. The
 * last of the memory is released on the loop's next turn. */
void courier_destroy(Courier *courier);
