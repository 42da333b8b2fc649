/* The Idempotency-Key header, which makes a retried request count once. The reply is stored in the
 * transaction that has the effect, so the two cannot part: not in a crash, and not when a retry
 * overtakes the original on another replica.
 *
 * A key is scoped to its caller and its path, and lasts for --idempotency-seconds. A refusal is not
 * kept. A request without the header runs as it would without these functions. */
#pragma once

#include "server/request.h"

/* As request_write, where `write` makes the reply. For a repeated request neither step runs. */
void request_write_once(Request *request, StoreStep *write, Step *then, void *state);

/* Goes on to `then`, unless the request is known to be a repeat and has its reply. This only spares
 * costly work ahead of request_write_once, which must still follow. */
void request_unless_repeated(Request *request, Step *then, void *state);

/* Deletes that many at most of the keys that have run out, with their replies. Says how many. */
int64_t idempotency_forget_expired(Database *database, int most);
