/* A group of players, from the claim on them until their match is stored or they wait again. */
#pragma once

#include "queue_players.h"
#include "queue_survey.h"
#include "server/server.h"

typedef struct QueueGroup {
    struct QueueGroup *next; /* For its holder. */
    Server *server;
    const char *queue_name;
    MatchSource source;
    double address_seconds;
    int bot_skill;
    int seats;

    int64_t claim;
    QueuedPlayer players[MAX_PLAYERS];
    int player_count;
    double waited; /* By all of them together, in seconds. */

    json_t *request;
    bool has_lost_players; /* While its match was being built. */
    Region region;
} QueueGroup;

/* Part of a store job. NULL unless all of the grouping's entries still wait as they did. */
QueueGroup *queue_group_claim(const QueueChange *change, const WaitingLine *line,
                              const Grouping *grouping);

/* Takes over a group whose claim is stored. */
void queue_group_launch(Server *server, QueueGroup *group);

void queue_group_free(QueueGroup *group);

/* How many launches are under way. */
int queue_group_count(void);

void queue_group_write_metrics(Buffer *out);
