/* Who a player's id stands for: a guest, one of a studio's own players, or every bot of one brain
 * and skill, as "bot:arena:6". */
#pragma once

#include "base/fault.h"
#include "store/database.h"
#include "json/writer.h"

enum {
    MAX_PLAYER_ID_BYTES = 128
};

const char *identity_of_bot(const char *brain, int skill, Region *region);

bool identity_is_bot(const char *id);

/* Refuses an id that no person may have. */
bool identity_check_not_reserved(const char *id, Fault *fault);

/* Times are in milliseconds since 1970. */
typedef struct {
    int64_t since;      /* 0 for a player who is not banned now. */
    int64_t until;      /* 0 for good. */
    const char *reason; /* Or NULL. */
} Ban;

typedef struct {
    const char *id;
    const char *name;   /* The id itself where no other is known. */
    int64_t created_at; /* 0 unless it has a row in `players`. */
    bool is_guest;
    Ban ban;
} Identity;

#define IDENTITY_COLUMNS "id, name, created_at, guest, banned_at, banned_until, ban_reason"

Identity identity_from_row(const Row *row);

/* `id`, `name`, `bot`, `guest` and `created_at`. */
void identity_write_members(JsonWriter *writer, const Identity *identity);

/* The member `ban`, which is for the operator alone. */
void identity_write_ban(JsonWriter *writer, const Identity *identity);

/* ---- Parts of a store job ---- */

Identity identity_read(Database *database, const char *id);

bool identity_is_banned(Database *database, const char *id);

/* Whether it has had a token, a match, a rating or a score. */
bool identity_is_known(Database *database, const char *id);

/* Gives a studio's id its row in `players` if it has none. */
Identity identity_keep(Database *database, const char *id);

/* The trainer takes on the name too. */
void identity_rename(Database *database, Identity *identity, const char *name);
