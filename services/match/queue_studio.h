/* A queue's matches on a studio's own servers. Such a match awaits an address, and then has one or
 * is given up on. All but the last function are part of a store job. */
#pragma once

#include "queue_group.h"

/* Has the group await an address for the match that was just stored, and adds its webhook. */
void queue_studio_announce(const QueueChange *change, const QueueGroup *group,
                           const char *match_id);

/* False unless the match, which may be NULL, is live and has an address. */
bool queue_studio_admit(Database *database, const char *match_id, const char *player,
                        const char **address, const char **ticket);

/* Whether queue_studio_settle has anything to do. */
bool queue_studio_is_unsettled(Database *database, int64_t now);

/* Sends back to the queue those whose address is overdue, and forgets the matches that are over.
 * Gives the number of matches that it gave up on. */
int queue_studio_settle(const QueueChange *change);

/* Rows of `match_id`: those that were given up on, until their end is stored. */
const Row *queue_studio_list_given_up(Database *database);

/* On the loop. Aborts those of them that live in this process. */
void queue_studio_abort(Server *server, const Row *given_up);
