/* A player's status, as every route of theirs under /v1/queues shows it. */
#pragma once

#include "server/server.h"

enum {
    /* That a player is still there is stored at most this many times in the span after which they
     * would be taken for gone. */
    SIGHTINGS_IN_SPAN = 4
};

typedef enum {
    STATUS_IDLE,
    STATUS_WAITING,
    STATUS_STARTING,
    STATUS_MATCHED,
    STATUS_COUNT,
} QueueState;

/* Text is NULL where it does not apply, and lasts as long as the job's rows. */
typedef struct {
    QueueState state;
    const char *reason;
    bool wants_sighting; /* The last one that was stored is getting old. */

    const char *queue;
    int64_t entry;
    int64_t entered_at;
    int64_t bots_at; /* 0 in a queue with no bots. */

    const char *match_id;
    const char *address; /* Of a studio's server. */
    const char *ticket;

    const char *party;
    const Row *members; /* As queue_players_of_party gives them. */
} QueueStatus;

/* These are part of a store job. */
QueueStatus queue_status_read(Database *database, const char *player);
void queue_status_write(JsonWriter *writer, const char *key, Database *database,
                        const QueueStatus *status, int64_t now);

/* Replies with the caller's. */
void queue_status_reply(Request *request, Database *database);

/* False after replying 403, to the operator, who has no status. */
bool queue_status_require_player(Request *request);
