/* Who a player's id stands for: a guest, one of a studio's own players, or every bot of one brain
 * and skill, as "bot:arena:6". */
#pragma once

#include "store/database.h"

enum {
    MAX_PLAYER_ID_BYTES = 128
};

const char *identity_of_bot(const char *brain, int skill, Region *region);

bool identity_is_bot(const char *id);

typedef struct {
    const char *name;   /* The id itself where no other is known. */
    int64_t created_at; /* Of a guest, in milliseconds since 1970; otherwise 0. */
} Identity;

/* Part of a store job. */
Identity identity_read(Database *database, const char *id);

/* Whether it is a guest, or has had a match, a rating or a score. Part of a store job. */
bool identity_is_known(Database *database, const char *id);
