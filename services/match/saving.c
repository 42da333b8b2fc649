#include "saving.h"

#include "base/memory.h"
#include "match_room.h"
#include "options.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "saves.h"

typedef struct {
    Save *saves;
    int count;
} Group;

static struct {
    double due; /* By clock_steady. */
    int pending;
    bool is_failing;
} saving;

static void add_to_group(Group *group, Game *game)
{
    group->saves = memory_resize(group->saves, group->count + 1, sizeof *group->saves);
    group->saves[group->count++] = save_take(game);
}

static bool write_group(Database *database, void *context)
{
    const Group *group = context;
    for (int i = 0; i < group->count && !database_failed(database); i++) {
        save_write(database, &group->saves[i]);
    }
    return true;
}

static void after_group(void *context, const StoreOutcome *outcome)
{
    Group *group = context;
    bool has_failed = outcome->status != STORE_OK;
    if (has_failed && !saving.is_failing) {
        log_warning("cannot save the live matches", LOG_TEXT("cause", outcome->message));
    } else if (!has_failed && saving.is_failing) {
        log_info("the live matches are saved again");
    }
    saving.is_failing = has_failed;
    saving.pending--;
    for (int i = 0; i < group->count; i++) {
        if (!has_failed) {
            save_confirm(&group->saves[i]);
        }
        save_free(&group->saves[i]);
    }
    free(group->saves);
    free(group);
}

static void submit(Server *server, Group group)
{
    saving.pending++;
    store_submit(server_store(server), STORE_MUST_KEEP, write_group, after_group,
                 memory_copy(&group, sizeof group));
}

void saving_tick(Server *server)
{
    double now = clock_steady();
    if (saving.pending > 0 || now < saving.due) {
        return;
    }
    saving.due = now + match_options.save_seconds;
    Group group = {0};
    for (Room *room = room_first(server, &match_kind); room; room = room_next(room)) {
        Game *game = match_room_game(room);
        if (game->hosted && !game_is_over(game)) {
            add_to_group(&group, game);
        }
    }
    if (group.count > 0) {
        submit(server, group);
    }
}

void saving_save_now(Server *server, Game *game)
{
    Group group = {0};
    add_to_group(&group, game);
    submit(server, group);
}

/* ---- For a request ---- */

typedef struct {
    Save save;
    Step *then; /* Or NULL. */
    void *state;
} Asked;

static void write_one(Request *request, Database *database, void *state)
{
    (void)request;
    const Asked *asked = state;
    save_write(database, &asked->save);
}

static void confirm_one(Request *request, void *state)
{
    const Asked *asked = state;
    save_confirm(&asked->save);
    if (asked->then) {
        asked->then(request, asked->state);
    }
}

static void free_one(Request *request, void *state)
{
    (void)request;
    Asked *asked = state;
    save_free(&asked->save);
}

void saving_save_before(Request *request, Game *game, Step *change, void *state)
{
    Asked *asked = REQUEST_NEW(request, Asked);
    *asked = (Asked){save_take(game), change, state};
    request_finally(request, free_one, asked);
    request_write(request, write_one, confirm_one, asked);
}

void saving_save_for(Request *request, Game *game)
{
    saving_save_before(request, game, NULL, NULL);
}

void saving_save_change(Request *request, Game *game)
{
    request_note_effect(request,
                        "The change has been made, and will be stored when the database takes it.");
    saving_save_for(request, game);
}
