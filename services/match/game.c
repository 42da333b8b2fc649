#include "game.h"

#include <sodium.h>

#include "base/memory.h"
#include "identity.h"
#include "runtime/clock.h"

const char *const match_state_names[MATCH_STATE_COUNT] = {
    [MATCH_LOBBY] = "lobby",       [MATCH_RUNNING] = "running", [MATCH_PAUSED] = "paused",
    [MATCH_FINISHED] = "finished", [MATCH_ABORTED] = "aborted",
};

Game *game_create(const json_t *document, Fault *fault)
{
    Game *game = NEW(Game);
    if (!match_request_read(document, randombytes_random(), &game->region, &game->request, fault)) {
        game_destroy(game);
        return NULL;
    }
    id_generate(game->id);
    return game;
}

void game_destroy(Game *game)
{
    if (game) {
        hosted_destroy(game->hosted);
        region_free(&game->region);
        free(game);
    }
}

bool game_begin(Game *game, Catalog catalog, Fault *fault)
{
    if (!setup_build(&game->request, catalog, &game->region, &game->setup, fault)) {
        return false;
    }
    game->hosted = hosted_create(&game->setup.config);
    game->created_at = clock_unix_milliseconds();
    return true;
}

bool game_step(Game *game)
{
    bool made_frame = hosted_step(game->hosted);
    if (hosted_is_over(game->hosted)) {
        game->ended_at = clock_unix_milliseconds();
    }
    return made_frame;
}

void game_abort(Game *game, const char *reason)
{
    assert(!hosted_is_over(game->hosted));
    Fault never;
    hosted_command(game->hosted, (Command){.kind = COMMAND_ABORT}, &never);
    game->abort_reason = region_text(&game->region, reason);
    game->ended_at = clock_unix_milliseconds();
}

MatchState game_state(const Game *game)
{
    const Hosted *hosted = game->hosted;
    if (hosted_is_over(hosted)) {
        return hosted->phase == PHASE_FINISHED ? MATCH_FINISHED : MATCH_ABORTED;
    }
    return hosted->pause_left > 0 ? MATCH_PAUSED : MATCH_RUNNING;
}

const char *game_identity(const Game *game, int seat)
{
    return identity_of_bot(game->setup.config.teams[game->setup.players[seat].team].skill);
}
