/* Pausing, resuming and aborting a live match. */
#include "document.h"
#include "handlers.h"
#include "lookup.h"
#include "match_room.h"
#include "saving.h"
#include "turns.h"

enum {
    USUAL_PAUSE_SECONDS = 120
};

static const JsonField pause_fields[] = {
    FIELD_SECONDS(Command, length, KEY("seconds"), ABOVE(0), AT_MOST(MAX_PAUSE_SECONDS),
                  DEFAULT(USUAL_PAUSE_SECONDS)),
};
static const JsonShape pause_shape = SHAPE(Command, pause_fields);

static void obey(Request *request, void *state)
{
    const Command *command = state;
    Game *game = lookup_require_hosted_game(request);
    if (!game) {
        return;
    }
    Fault fault;
    if (!hosted_command(game->hosted, *command, &fault)) {
        reply_problem(request, 409, "%s", fault.detail);
        return;
    }
    document_write_match(reply_json(request, 200), game);
    saving_save_change(request, game);
}

static void give_command(Request *request, Command command)
{
    Game *game = lookup_require_hosted_game(request);
    if (game) {
        Command *kept = REQUEST_NEW(request, Command);
        *kept = command;
        saving_save_before(request, game, obey, kept);
    }
}

void pause_match(Request *request)
{
    Command command = {.kind = COMMAND_PAUSE};
    if (request_body(request, &pause_shape, &command)) {
        give_command(request, command);
    }
}

void resume_match(Request *request)
{
    give_command(request, (Command){.kind = COMMAND_RESUME});
}

#define HAS_ENDED "The match has ended, and its result will be stored when the database takes it."

/* This read runs after the room's write, and so shows whether that succeeded. */
static void confirm_abort(Request *request, Database *database, void *state)
{
    (void)state;
    StoredMatch stored;
    if (!lookup_stored(request, database, PART_DOCUMENT, &stored)) {
        return;
    }
    if (match_state_is_over(stored.state)) {
        json_write_raw(reply_json(request, 200), NULL, stored.part);
    } else {
        reply_problem(request, 503, HAS_ENDED);
    }
}

static void abort_in_turn(Request *request, void *state)
{
    (void)state;
    /* A match that has a room either ends here, or has ended and waits for the store. */
    if (match_room_find(request_server(request), request_parameter(request, "id"))) {
        request_note_effect(request, HAS_ENDED);
    }
    Game *game = lookup_require_live_game(request);
    if (game) {
        game_abort(game, "operator");
        match_room_notice_change(request_server(request), game);
        request_read(request, confirm_abort, NULL, NULL);
    }
}

void abort_match(Request *request)
{
    turns_take(request, abort_in_turn, NULL);
}
