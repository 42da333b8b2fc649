/* Notices are how every process learns what the match service has done to a player. One is posted
 * in the transaction that makes it true, and stays, so a process that was down reads it later. Only
 * a player's latest of each kind is kept. A function that takes a Database is part of a store job.
 */
#pragma once

#include "base/fault.h"
#include "store/database.h"

/* Stands for a player's id, which an erasure may not leave behind. */
typedef struct {
    char hex[33];
} PlayerDigest;

PlayerDigest player_digest(const char *player);

typedef enum {
    NOTICE_RENAMED,
    NOTICE_BANNED,
    NOTICE_ERASED,
    NOTICE_KIND_COUNT, /* Also a kind that only a later version knows. */
} NoticeKind;

extern const char *const notice_kind_names[NOTICE_KIND_COUNT];

typedef struct {
    int64_t number; /* Rises in the order in which notices are committed. */
    NoticeKind kind;
    PlayerDigest digest;
    uint32_t generation; /* Tokens of a lower one are revoked. */
    const char *player;  /* These two only in a renaming. */
    const char *name;
} Notice;

/* ---- Posting. `now` is in milliseconds since 1970 ---- */

void notices_post_renaming(Database *database, const char *player, const char *name, int64_t now);

/* A ban or an erasure. Either begins a new generation of the player's tokens. */
Notice notices_post_revocation(Database *database, const char *player, NoticeKind kind,
                               int64_t now);

/* The generation for a token that is issued now. */
uint32_t notices_generation(Database *database, const char *player);

/* ---- Reading ---- */

enum {
    NOTICE_PAGE = 256
};

/* A zeroed one is empty and ready. Release its region. */
typedef struct {
    Notice items[NOTICE_PAGE];
    int count;
    Region region;
} NoticePage;

/* The oldest notices above that number. */
void notices_read(Database *database, int64_t above, NoticePage *page);

/* The same for another service on PostgreSQL. There are none until the match service has started.
 */
void notices_read_shared(Database *database, int64_t above, NoticePage *page);

/* The same from another process's SQLite file, which is open only meanwhile and never changed. A
 * file that is not there has none. Any thread may call it, and it blocks. */
bool notices_read_file(const char *path, int64_t above, NoticePage *page, Fault *fault);

/* The number of the last notice that the service has acted on. It only rises. */
int64_t notices_mark(Database *database, const char *service);
void notices_raise_mark(Database *database, const char *service, int64_t number);
