/* A pass is a chain of store jobs for one page of notices: fetch it, look for the ids of those who
 * were erased, and apply it. A pass that fails is begun again at the next poll. */
#include "server/notice_follower.h"

#include "runtime/log.h"
#include "server/revocations.h"
#include "server/state.h"

enum {
    POLL_MILLISECONDS = 500,
    IDS_A_JOB = 2000,
};

typedef struct {
    NoticePage page;
    const char *const *list; /* Of those in the habits, the one that is being searched. */
    const char *last_id;
    const char *erased[NOTICE_PAGE];
    const Row *rooms[NOTICE_PAGE];
    Fault fault;
} Pass;

static struct {
    Server *server;
    NoticeHabits habits;
    const char *file; /* NULL for the match service itself, and on PostgreSQL. */
    uv_timer_t timer;
    int64_t heard;   /* The last notice that this process is done with. */
    int64_t applied; /* The last that the database had been brought up to at the start. */
    bool is_busy;
    bool is_failing;
    Pass pass;
} follower;

static const char *service_name(void)
{
    return service_names[follower.server->service->id];
}

static bool is_unapplied(const Notice *notice, NoticeKind kind)
{
    return notice->kind == kind && notice->number > follower.applied;
}

static void submit(StoreJobKind kind, StoreWork *work, StoreDone *done)
{
    follower.is_busy = !server_is_stopping(follower.server) &&
                       store_submit(follower.server->store, kind, work, done, &follower.pass);
}

static bool has_succeeded(const Pass *pass, const StoreOutcome *outcome)
{
    follower.is_busy = false;
    if (outcome->status != STORE_OK && !follower.is_failing) {
        follower.is_failing = true;
        bool is_file = outcome->status == STORE_ROLLED_BACK;
        log_warning("cannot follow bans and erasures, and will keep trying",
                    LOG_TEXT("cause", is_file ? pass->fault.detail : outcome->message));
    }
    return outcome->status == STORE_OK;
}

static void begin_pass(void);

static void finish_pass(const Pass *pass)
{
    follower.is_failing = false;
    if (pass->page.count > 0) {
        follower.heard = pass->page.items[pass->page.count - 1].number;
    }
    if (pass->page.count == NOTICE_PAGE) {
        begin_pass();
    }
}

/* ---- Applying ---- */

static bool apply(Database *database, void *context)
{
    Pass *pass = context;
    notices_raise_mark(database, service_name(), pass->page.items[pass->page.count - 1].number);
    for (int i = 0; i < pass->page.count; i++) {
        const Notice *notice = &pass->page.items[i];
        if (pass->erased[i]) {
            pass->rooms[i] = follower.habits.erase(database, pass->erased[i]);
        } else if (is_unapplied(notice, NOTICE_RENAMED) && follower.habits.rename) {
            follower.habits.rename(database, notice->player, notice->name);
        }
    }
    return true;
}

static void close_room_of_any_kind(const char *id)
{
    Room *room = TAILQ_FIRST(&follower.server->rooms.all);
    for (; room; room = TAILQ_NEXT(room, link)) {
        if (strcmp(room->id, id) == 0) {
            room_close(room, notice_kind_names[NOTICE_ERASED]);
        }
    }
}

static void after_applying(void *context, const StoreOutcome *outcome)
{
    const Pass *pass = context;
    if (!has_succeeded(pass, outcome)) {
        return;
    }
    for (int i = 0; i < pass->page.count; i++) {
        for (const Row *row = pass->rooms[i]; row; row = row->next) {
            close_room_of_any_kind(row_text(row, "id"));
        }
        if (pass->erased[i]) {
            log_info("player erased", LOG_TEXT("digest", pass->page.items[i].digest.hex));
        }
    }
    finish_pass(pass);
}

/* ---- Looking for ids ---- */

static void try_id(Pass *pass, const char *id)
{
    PlayerDigest digest = player_digest(id);
    for (int i = 0; i < pass->page.count; i++) {
        const Notice *notice = &pass->page.items[i];
        if (is_unapplied(notice, NOTICE_ERASED) && strcmp(notice->digest.hex, digest.hex) == 0) {
            pass->erased[i] = region_text(&pass->page.region, id);
        }
    }
}

static bool search(Database *database, void *context)
{
    Pass *pass = context;
    const Row *row =
        database_query(database, *pass->list, sql_text(pass->last_id), sql_int(IDS_A_JOB));
    const char *last = NULL;
    for (; row; row = row->next) {
        last = row_text(row, "player");
        try_id(pass, last);
    }
    pass->last_id = last ? region_text(&pass->page.region, last) : "";
    pass->list += last ? 0 : 1;
    return true;
}

static void after_searching(void *context, const StoreOutcome *outcome)
{
    const Pass *pass = context;
    if (!has_succeeded(pass, outcome)) {
        return;
    }
    if (*pass->list) {
        submit(STORE_READ, search, after_searching);
    } else {
        submit(STORE_WRITE, apply, after_applying);
    }
}

/* ---- Fetching ---- */

static bool fetch(Database *database, void *context)
{
    Pass *pass = context;
    if (follower.file) {
        return notices_read_file(follower.file, follower.heard, &pass->page, &pass->fault);
    }
    if (follower.server->service->id == SERVICE_MATCH) {
        notices_read(database, follower.heard, &pass->page);
    } else {
        notices_read_shared(database, follower.heard, &pass->page);
    }
    return true;
}

static void after_fetching(void *context, const StoreOutcome *outcome)
{
    Pass *pass = context;
    if (!has_succeeded(pass, outcome)) {
        return;
    }
    bool erases = false;
    bool renames = false;
    for (int i = 0; i < pass->page.count; i++) {
        const Notice *notice = &pass->page.items[i];
        /* What closing a room stores is thus ahead of the erasure in the store's queue. */
        revocations_take(follower.server, notice);
        erases |= follower.habits.erase && is_unapplied(notice, NOTICE_ERASED);
        renames |= follower.habits.rename && is_unapplied(notice, NOTICE_RENAMED);
    }
    if (erases) {
        submit(STORE_READ, search, after_searching);
    } else if (renames) {
        submit(STORE_WRITE, apply, after_applying);
    } else {
        finish_pass(pass);
    }
}

static void begin_pass(void)
{
    region_free(&follower.pass.page.region);
    follower.pass = (Pass){.list = follower.habits.player_lists, .last_id = ""};
    submit(STORE_READ, fetch, after_fetching);
}

/* ---- Starting and stopping ---- */

static void poll_notices(uv_timer_t *timer)
{
    (void)timer;
    revocations_sweep(follower.server);
    bool has_other_writers = follower.file || store_is_shared(follower.server->store);
    if (has_other_writers && !follower.is_busy) {
        begin_pass();
    }
}

static bool read_mark(Database *database, void *context)
{
    (void)context;
    follower.applied = notices_mark(database, service_name());
    return true;
}

static void copy_outcome(void *copy, const StoreOutcome *outcome)
{
    *(StoreOutcome *)copy = *outcome;
}

static const char *choose_file(Server *server, const char *given)
{
    if (server->service->id == SERVICE_MATCH || store_is_shared(server->store)) {
        return NULL;
    }
    if (!given) {
        return region_format(&server->settings.region, "%s/match.db", server->settings.data);
    }
    return store_sqlite_path(given);
}

bool notice_follower_start(Server *server, NoticeHabits habits, Fault *fault)
{
    follower.server = server;
    follower.habits = habits;
    follower.file = choose_file(server, habits.match_file);
    if (follower.file) {
        log_info("following bans and erasures", LOG_TEXT("file", follower.file));
    }
    StoreOutcome outcome = {0};
    store_drain(server->store);
    store_submit(server->store, STORE_READ, read_mark, copy_outcome, &outcome);
    store_drain(server->store);
    if (outcome.status != STORE_OK) {
        return fault_set(fault, "", "Cannot read which players are banned: %s", outcome.message);
    }
    begin_pass();
    store_drain(server->store);
    uv_timer_init(&server->loop, &follower.timer);
    uv_timer_start(&follower.timer, poll_notices, POLL_MILLISECONDS, POLL_MILLISECONDS);
    return true;
}

void notice_follower_stop(Server *server)
{
    store_drain(server->store);
    uv_close((uv_handle_t *)&follower.timer, NULL);
    region_free(&follower.pass.page.region);
    revocations_free();
}
