#include "game.h"

#include <sodium.h>

#include "base/memory.h"
#include "base/text.h"
#include "identity.h"
#include "match/past.h"
#include "match/reported_view.h"
#include "match/view.h"
#include "runtime/clock.h"
#include "wire/frame.h"

const char *const match_state_names[MATCH_STATE_COUNT] = {
    [MATCH_LOBBY] = "lobby",       [MATCH_RUNNING] = "running", [MATCH_PAUSED] = "paused",
    [MATCH_FINISHED] = "finished", [MATCH_ABORTED] = "aborted",
};

Game *game_create(const json_t *document, Fault *fault)
{
    Game *game = game_hold(NEW(Game));
    if (!match_request_read(document, randombytes_random(), &game->region, &game->request, fault)) {
        game_release(game);
        return NULL;
    }
    game->resolved_request = match_request_resolve(&game->request, &game->region);
    id_generate(game->id);
    return game;
}

Game *game_hold(Game *game)
{
    game->holders++;
    return game;
}

void game_release(Game *game)
{
    if (!game || --game->holders > 0) {
        return;
    }
    hosted_destroy(game->hosted);
    reported_destroy(game->reported);
    if (game->film) {
        film_free(game->film);
    }
    buffer_free(&game->past);
    buffer_free(&game->seating.removed);
    region_free(&game->region);
    free(game);
}

static void shoot_reported_frame(const Game *game, Film *film)
{
    reported_show(film->draft, game->reported, game_phase(game));
    film_finish_frame(film, game->tick);
}

void game_host(Game *game, Hosted *hosted)
{
    game->hosted = hosted;
    for (int i = 0; i < game->setup.config.team_count; i++) {
        const TeamConfig *team = &game->setup.config.teams[i];
        game->bot_identities[i] = identity_of_bot(team->brain_name, team->skill, &game->region);
    }
    seating_init(game);
}

bool game_begin(Game *game, Catalog catalog, Fault *fault)
{
    if (!setup_build(&game->request, catalog, &game->region, &game->setup, fault)) {
        return false;
    }
    game->created_at = clock_unix_milliseconds();
    if (game->request.source == SOURCE_HOSTED) {
        game_host(game, hosted_create(&game->setup.config));
        bool waits = game->request.lobby > 0 && game->request.pace == PACE_REALTIME;
        if (game_state(game) == MATCH_LOBBY && !waits) {
            seating_start(game);
        }
        return true;
    }
    game->reported = reported_create(&game->setup.config);
    game_follow_events(game);
    game->film = REGION_NEW(&game->region, Film);
    film_init(game->film, &view_schema);
    shoot_reported_frame(game, game->film);
    return true;
}

static bool step_hosted(Game *game)
{
    seating_tick(game);
    if (game_is_over(game) || game_state(game) == MATCH_LOBBY) {
        return game_is_over(game);
    }
    const Match *match = &game->hosted->match;
    int rounds_closed = match->rounds_closed;
    bool made_frame = hosted_step(game->hosted);
    if (hosted_is_over(game->hosted)) {
        game->ended_at = clock_unix_milliseconds();
    } else if (match->rounds_closed != rounds_closed) {
        game->past.size = 0;
        past_write(match, &game->past);
    }
    return made_frame;
}

bool game_step(Game *game)
{
    if (game->reported) {
        game->silent_for++;
        bool makes_frame = ++game->tick % (TICKS_PER_SECOND / USUAL_FRAME_RATE) == 0;
        if (makes_frame) {
            shoot_reported_frame(game, game->film);
        }
        return makes_frame;
    }
    return step_hosted(game);
}

void game_abort(Game *game, const char *reason)
{
    assert(!game_is_over(game));
    game->abort_reason = region_text(&game->region, reason);
    game->ended_at = clock_unix_milliseconds();
    if (game->reported) {
        shoot_reported_frame(game, game->film);
    } else {
        Fault never;
        hosted_command(game->hosted, (Command){.kind = COMMAND_ABORT}, &never);
    }
}

void game_follow_events(Game *game)
{
    setup_follow(&game->setup, game->reported);
    if (game->reported->is_finished) {
        game->ended_at = clock_unix_milliseconds();
    }
}

void game_adopt(Game *game, Reported *later, const Consequences *consequences)
{
    reported_destroy(game->reported);
    game->reported = later;
    setup_follow(&game->setup, later);
    reported_show_news(game->film->draft, consequences);
    if (later->is_finished) {
        shoot_reported_frame(game, game->film);
    }
}

void game_resume(Game *game, const char *id, int64_t created_at)
{
    text_copy(game->id, sizeof game->id, id);
    game->created_at = created_at;
    game_follow_events(game);
    shoot_reported_frame(game, game->film);
}

const Match *game_match(const Game *game)
{
    return game->reported ? &game->reported->match : &game->hosted->match;
}

const Film *game_film(const Game *game)
{
    return game->reported ? game->film : &game->hosted->film;
}

Phase game_phase(const Game *game)
{
    if (game->reported) {
        return game->abort_reason ? PHASE_ABORTED : reported_phase(game->reported);
    }
    return game->hosted->phase;
}

MatchState game_state(const Game *game)
{
    switch (game_phase(game)) {
    case PHASE_LOBBY:
        return MATCH_LOBBY;
    case PHASE_FINISHED:
        return MATCH_FINISHED;
    case PHASE_ABORTED:
        return MATCH_ABORTED;
    default:
        return game->hosted && game->hosted->pause_left > 0 ? MATCH_PAUSED : MATCH_RUNNING;
    }
}

int game_milestones(const Game *game)
{
    const Match *match = game_match(game);
    /* Ending early drops the rounds not begun, so the end must outweigh them all. */
    return mask_count(match->seats) + match->config->round_count + match->rounds_opened +
           match->rounds_closed + (game_is_over(game) ? MAX_ROUNDS : 0);
}

void game_encode_keyframe(const Game *game, Buffer *output)
{
    if (!game->reported) {
        frame_encode(NULL, game->hosted->film.latest, output);
        return;
    }
    /* The game may be a draft, whose film belongs to the loop. */
    Film film;
    film_init(&film, &view_schema);
    shoot_reported_frame(game, &film);
    frame_encode(NULL, film.latest, output);
    film_free(&film);
}

SetupPlayer game_player(const Game *game, int seat)
{
    SetupPlayer player = game->setup.players[seat];
    if (mask_has(game->seating.taken, seat)) {
        const Seat *place = &game->seating.seats[seat];
        return (SetupPlayer){place->player, player.team, place->name};
    }
    return player;
}

const char *game_identity(const Game *game, int seat)
{
    const SetupPlayer *player = &game->setup.players[seat];
    if (game->reported) {
        return player->id;
    }
    const char *person = seating_rated_player(game, seat);
    return person ? person : game->bot_identities[player->team];
}
