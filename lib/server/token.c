/* A token is "f1." and then, in base64url: the use, the role, the expiry as 8 bytes with
 * the lowest first, the subject, and an HMAC of all that. A generation above 0 follows the subject,
 * as a zero byte and 4 more. The prefix is the format's version. */
#include "server/token.h"

#include <sodium.h>
#include <string.h>

#include "base/little_endian.h"
#include "base/text.h"

#define PREFIX "f1."

enum {
    USE_AT = 0,
    ROLE_AT = 1,
    EXPIRY_AT = 2,
    SUBJECT_AT = 10,
    GENERATION_BYTES = 4,
    MAX_BYTES = SUBJECT_AT + SUBJECT_SIZE + GENERATION_BYTES + crypto_auth_BYTES,
    BASE64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING,
};

const char *role_name(Role role)
{
    static const char *const names[] = {"public", "player", "reporter", "operator"};
    return names[role];
}

TokenSecret token_secret_from(Bytes text)
{
    TokenSecret secret;
    crypto_generichash(secret.bytes, sizeof secret.bytes, text.data, text.size, NULL, 0);
    return secret;
}

const char *token_sign(const TokenSecret *secret, TokenUse use, Caller caller, int64_t expires,
                       Region *region)
{
    size_t subject_size = strlen(caller.subject);
    assert(subject_size < SUBJECT_SIZE);
    uint8_t bytes[MAX_BYTES] = {[USE_AT] = use, [ROLE_AT] = caller.role};
    little_endian_put(bytes + EXPIRY_AT, (uint64_t)expires, sizeof expires);
    memcpy(bytes + SUBJECT_AT, caller.subject, subject_size);
    size_t signed_size = SUBJECT_AT + subject_size;
    if (caller.generation > 0) {
        little_endian_put(bytes + signed_size + 1, caller.generation, GENERATION_BYTES);
        signed_size += 1 + GENERATION_BYTES;
    }
    crypto_auth(bytes + signed_size, bytes, signed_size, secret->bytes);

    char text[2 * MAX_BYTES];
    sodium_bin2base64(text, sizeof text, bytes, signed_size + crypto_auth_BYTES, BASE64);
    return region_format(region, PREFIX "%s", text);
}

TokenVerdict token_check(const TokenSecret *secret, TokenUse use, const char *token, int64_t now,
                         Caller *caller, Region *region)
{
    if (!text_starts_with(token, PREFIX)) {
        return TOKEN_BAD;
    }
    const char *text = token + strlen(PREFIX);
    uint8_t bytes[MAX_BYTES];
    size_t size;
    if (sodium_base642bin(bytes, sizeof bytes, text, strlen(text), NULL, &size, NULL, BASE64) ||
        size < SUBJECT_AT + crypto_auth_BYTES) {
        return TOKEN_BAD;
    }
    size_t signed_size = size - crypto_auth_BYTES;
    if (crypto_auth_verify(bytes + signed_size, bytes, signed_size, secret->bytes) ||
        bytes[USE_AT] != use || bytes[ROLE_AT] > ROLE_OPERATOR) {
        return TOKEN_BAD;
    }
    if (now >= (int64_t)little_endian_get(bytes + EXPIRY_AT, sizeof now)) {
        return TOKEN_EXPIRED;
    }
    bytes[signed_size] = '\0';
    *caller = (Caller){bytes[ROLE_AT], region_text(region, (const char *)bytes + SUBJECT_AT)};
    size_t generation_at = SUBJECT_AT + strlen(caller->subject) + 1;
    if (generation_at + GENERATION_BYTES <= signed_size) {
        caller->generation = (uint32_t)little_endian_get(bytes + generation_at, GENERATION_BYTES);
    }
    return TOKEN_GOOD;
}
