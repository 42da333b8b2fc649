/* The queues that the operator has stored, and the built-in one. For a store job. */
#pragma once

#include "content/queue.h"
#include "server/server.h"

typedef enum {
    QUEUE_FOUND,
    QUEUE_MISSING,
    QUEUE_UNREADABLE, /* A later version stored it. */
} QueueLookup;

QueueLookup queues_find(Database *database, const char *name, Region *region, Queue *queue);

/* The one that the route's {name} names. False after replying. */
bool queues_require(Request *request, Database *database, Queue *queue);
