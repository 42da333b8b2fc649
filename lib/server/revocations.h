/* The players whose tokens a ban or an erasure has revoked, as far as this process has heard; see
 * server/notice_follower.h. They are in memory, so checking a token needs no database. Only the
 * loop's thread may call these. */
#pragma once

#include "server/request.h"
#include "store/notices.h"

typedef struct {
    PlayerDigest player;
    uint32_t generation; /* Tokens of a lower one are revoked. */
    const char *reason;  /* "banned" or "erased". */
} Revocation;

bool revocation_is_of(const Revocation *revocation, const char *player);

/* Runs once for each revocation, in every replica, when the player's streams have ended and the
 * rooms that they own have closed. */
typedef void RevocationListener(Server *server, const Revocation *revocation);

/* Adding the same one again changes nothing. */
void revocations_listen(RevocationListener *listener);

/* False after replying 401, when the caller's token or ticket has been revoked. */
bool request_check_not_revoked(Request *request);

/* Puts a ban or an erasure into effect, unless it is already. Other notices change nothing. */
void revocations_take(Server *server, const Notice *notice);

/* Ends the streams whose handshakes were under way when their tokens were revoked. */
void revocations_sweep(Server *server);

void revocations_free(void);
