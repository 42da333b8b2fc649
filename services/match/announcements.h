/* The webhooks of the match service. Without --webhook-url, none is stored or sent. */
#pragma once

#include "archive.h"
#include "server/webhooks.h"

/* Before anything is stored. */
bool announcements_start(Server *server, Fault *fault);
void announcements_stop(Server *server);
void announcements_write_metrics(Server *server, Buffer *out);

/* Whether there is a --webhook-url. Any thread may ask. */
bool announcements_are_sent(void);

/* Part of a store job: any other event. */
void announcements_add_event(Database *database, WebhookEvent event);

/* Part of the job that has just stored the record, over a match that was live or new. It adds a
 * webhook for each finished round that has had none, and one for the end of the match. */
void announcements_add(Database *database, const MatchRecord *record);
