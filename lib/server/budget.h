/* The memory that callers can make a service hold, which a count of things does not bound. Each
 * holder keeps its share in a size_t that starts at 0, and gives it back by holding 0. Any thread
 * may use these. */
#pragma once

#include "server/server.h"

typedef enum {
    BUDGET_BUFFERS, /* --max-buffered-bytes: what is on its way in or out. */
    BUDGET_ROOMS,   /* --max-room-bytes: live rooms of the kinds that can be very large. */
    BUDGET_COUNT,
} Budget;

enum {
    /* A share of up to this always fits, so that large ones cannot shut out ordinary requests. */
    BUDGET_SMALL_BYTES = 32 * 1024
};

size_t budget_used(const Server *server, Budget budget);
bool budget_is_spent(const Server *server, Budget budget);

/* Whether a holder may go from `held` to `bytes`. */
bool budget_fits(const Server *server, Budget budget, size_t held, size_t bytes);

/* Makes the share `bytes`, whether or not that fits. */
void budget_hold(Server *server, Budget budget, size_t *held, size_t bytes);

/* The same, only if it fits. */
bool budget_try_hold(Server *server, Budget budget, size_t *held, size_t bytes);
