/* Who a caller is, and the signed tokens that say so. A token is checked by its signature alone,
 * so any service with the same secret accepts it, unless server/revocations.h says otherwise. Any
 * thread may call these. */
#pragma once

#include "base/buffer.h"
#include "base/region.h"

/* Tokens hold these numbers, so they never change. */
typedef enum {
    ROLE_PUBLIC = 0,
    ROLE_PLAYER = 1,
    ROLE_REPORTER = 2,
    ROLE_OPERATOR = 3,
} Role;

typedef enum {
    TOKEN_BEARER = 0, /* For the Authorization header. */
    TOKEN_TICKET = 1, /* For the URL of a stream. */
} TokenUse;

enum {
    SUBJECT_SIZE = 256
};

typedef struct {
    Role role;
    const char *subject; /* A player's id or a reporter's match, in under SUBJECT_SIZE; else "". */
    uint32_t generation; /* How often the player's tokens had been revoked before this one. */
} Caller;

typedef struct {
    uint8_t bytes[32];
} TokenSecret;

typedef enum {
    TOKEN_GOOD,
    TOKEN_EXPIRED,
    TOKEN_BAD,
} TokenVerdict;

const char *role_name(Role role);

TokenSecret token_secret_from(Bytes text);

/* Times are milliseconds since 1970. */
const char *token_sign(const TokenSecret *secret, TokenUse use, Caller caller, int64_t expires,
                       Region *region);

/* Fills `caller`, from `region`, only when the token is good. */
TokenVerdict token_check(const TokenSecret *secret, TokenUse use, const char *token, int64_t now,
                         Caller *caller, Region *region);
