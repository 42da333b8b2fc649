#include "server/webhook_signature.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "server/keys.h"

#define PREFIX "whsec_"
#define REMEDY "Make one with: echo " PREFIX "$(openssl rand -base64 32)"

static bool decode_secret(Bytes text, uint8_t bytes[WEBHOOK_SECRET_MAX_BYTES], size_t *size)
{
    size_t prefix = strlen(PREFIX);
    return text.size > prefix && memcmp(text.data, PREFIX, prefix) == 0 &&
           sodium_base642bin(bytes, WEBHOOK_SECRET_MAX_BYTES, (const char *)text.data + prefix,
                             text.size - prefix, "=", size, NULL,
                             sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0 &&
           *size >= WEBHOOK_SECRET_MIN_BYTES;
}

bool webhook_signer_add(WebhookSigner *signer, const char *lines, const char *source, Fault *fault)
{
    int count_before = signer->count;
    for (Bytes text = keys_take(&lines); text.size > 0; text = keys_take(&lines)) {
        int index = signer->count;
        if (index == WEBHOOK_MAX_SECRETS) {
            return fault_set(fault, "", "%s has a webhook secret too many: there can be %d in all.",
                             source, WEBHOOK_MAX_SECRETS);
        }
        if (!decode_secret(text, signer->secrets[index].bytes, &signer->secrets[index].size)) {
            return fault_set(fault, "",
                             "%s must hold " PREFIX " and then %d to %d bytes in base64. " REMEDY,
                             source, WEBHOOK_SECRET_MIN_BYTES, WEBHOOK_SECRET_MAX_BYTES);
        }
        signer->count++;
    }
    return signer->count > count_before ||
           fault_set(fault, "", "%s holds no secret. " REMEDY, source);
}

void webhook_sign(const WebhookSigner *signer, const char *id, int64_t unix_seconds, Bytes body,
                  Buffer *out)
{
    Buffer head = {0};
    buffer_printf(&head, "%s.%" PRId64 ".", id, unix_seconds);
    for (int i = 0; i < signer->count; i++) {
        crypto_auth_hmacsha256_state state;
        uint8_t digest[crypto_auth_hmacsha256_BYTES];
        crypto_auth_hmacsha256_init(&state, signer->secrets[i].bytes, signer->secrets[i].size);
        crypto_auth_hmacsha256_update(&state, head.data, head.size);
        crypto_auth_hmacsha256_update(&state, body.data, body.size);
        crypto_auth_hmacsha256_final(&state, digest);

        char text[sodium_base64_ENCODED_LEN(sizeof digest, sodium_base64_VARIANT_ORIGINAL)];
        sodium_bin2base64(text, sizeof text, digest, sizeof digest, sodium_base64_VARIANT_ORIGINAL);
        buffer_printf(out, "%sv1,%s", i > 0 ? " " : "", text);
    }
    buffer_free(&head);
}
