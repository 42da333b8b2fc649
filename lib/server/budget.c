#include "server/budget.h"

#include "server/state.h"

static size_t limit_of(const Server *server, Budget budget)
{
    const ServerSettings *settings = &server->settings;
    return (size_t)(budget == BUDGET_ROOMS ? settings->max_room_bytes
                                           : settings->max_buffered_bytes);
}

size_t budget_used(const Server *server, Budget budget)
{
    return server->used_bytes[budget];
}

bool budget_is_spent(const Server *server, Budget budget)
{
    return budget_used(server, budget) >= limit_of(server, budget);
}

bool budget_fits(const Server *server, Budget budget, size_t held, size_t bytes)
{
    return bytes <= BUDGET_SMALL_BYTES || bytes <= held ||
           budget_used(server, budget) + (bytes - held) <= limit_of(server, budget);
}

void budget_hold(Server *server, Budget budget, size_t *held, size_t bytes)
{
    if (bytes != *held) {
        server->used_bytes[budget] += bytes - *held; /* Unsigned, so this also subtracts. */
        *held = bytes;
    }
}

bool budget_try_hold(Server *server, Budget budget, size_t *held, size_t bytes)
{
    bool fits = budget_fits(server, budget, *held, bytes);
    if (fits) {
        budget_hold(server, budget, held, bytes);
    }
    return fits;
}
