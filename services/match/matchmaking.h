/* Runs the queues. A pass reads who waits, groups them on a worker, claims the groups in one write,
 * and launches their matches. Every replica makes passes: a claim takes only those who still wait,
 * so each group is launched once, and the claim of a replica that dies lapses. */
#pragma once

#include "server/server.h"

void matchmaking_start(Server *server);
void matchmaking_stop(void);

/* Brings the next pass forward, once that many players have entered a queue. */
void matchmaking_notice_entry(int players);

void matchmaking_write_metrics(Buffer *out);
