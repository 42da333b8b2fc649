/* Webhooks: events that are stored with what they announce, and posted to the operator's URL until
 * it takes them. They are signed as Standard Webhooks specifies. Delivery is at least once, and in
 * order for each subject.
 *
 *     static bool save_result(Database *database, void *context)   // Any store job that writes.
 *     {
 *         ...
 *         webhooks_add(webhooks, database, (WebhookEvent){"match.finished", id, document});
 *     }
 */
#pragma once

#include "server/server.h"

typedef struct Webhooks Webhooks;

typedef struct {
    const char *url;
    const char *secret; /* This or `secret_file` must be given. */
    const char *old_secret;
    const char *secret_file;
    double timeout_seconds;
    double retry_seconds; /* The wait after a first failure. It doubles with each further one. */
    int attempts;         /* Before a message is given up on. */
    int concurrency;
} WebhookSettings;

typedef struct {
    const char *type;    /* As "match.finished". */
    const char *subject; /* The id of what it is about. */
    Bytes data;          /* A JSON object. */
} WebhookEvent;

/* Starts to send, first what an earlier run left. On NULL, the fault says what to do. */
Webhooks *webhooks_start(Server *server, const WebhookSettings *settings, Fault *fault);

/* For a service's `stop`. It waits for no receiver: what is under way is sent again later. */
void webhooks_stop(Webhooks *webhooks);

/* Part of a store job. The event is sent only if the job takes effect. */
void webhooks_add(Webhooks *webhooks, Database *database, WebhookEvent event);

void webhooks_write_metrics(const Webhooks *webhooks, Buffer *out);
