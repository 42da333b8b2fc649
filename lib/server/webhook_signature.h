/* The symmetric signatures of Standard Webhooks 1.0: HMAC-SHA256 of "id.timestamp.body". */
#pragma once

#include "base/buffer.h"
#include "base/fault.h"

enum {
    WEBHOOK_MAX_SECRETS = 2,
    WEBHOOK_SECRET_MIN_BYTES = 24,
    WEBHOOK_SECRET_MAX_BYTES = 64,
};

/* A zeroed one holds none. */
typedef struct {
    struct {
        uint8_t bytes[WEBHOOK_SECRET_MAX_BYTES];
        size_t size;
    } secrets[WEBHOOK_MAX_SECRETS];
    int count;
} WebhookSigner;

/* Adds one "whsec_..." from each line that is not blank. A fault names `source`, and never quotes
 * the text. */
bool webhook_signer_add(WebhookSigner *signer, const char *lines, const char *source, Fault *fault);

/* Appends the value of the webhook-signature header, which has a signature for each secret. */
void webhook_sign(const WebhookSigner *signer, const char *id, int64_t unix_seconds, Bytes body,
                  Buffer *out);
