#include "launch.h"

#include "base/memory.h"
#include "base/text.h"
#include "match_room.h"
#include "newborn.h"
#include "options.h"
#include "runtime/log.h"

typedef struct {
    Server *server;
    Launch launch;
    json_t *request;
    Built built;
    Newborn newborn;
    Region region;
} Launching;

static void finish(Launching *launching, int status)
{
    Built told = launching->built;
    told.status = status;
    told.game = status == 0 ? told.game : NULL;
    launching->launch.done(launching->launch.context, &told);
    newborn_free(&launching->newborn);
    game_release(launching->built.game);
    json_decref(launching->request);
    region_free(&launching->region);
    free(launching);
}

static bool store(Database *database, void *context)
{
    const Launching *launching = context;
    const Launch *launch = &launching->launch;
    newborn_store(database, &launching->newborn);
    return !launch->write || launch->write(database, launching->built.game->id, launch->context);
}

static void after_storing(void *context, const StoreOutcome *outcome)
{
    Launching *launching = context;
    Fault *fault = &launching->built.fault;
    newborn_settle(launching->server, &launching->newborn, outcome->status == STORE_OK);
    if (outcome->status == STORE_OK) {
        finish(launching, 0);
    } else if (outcome->status == STORE_ROLLED_BACK) {
        fault_set(fault, "", "The match was called off before it was stored.");
        finish(launching, 409);
    } else {
        log_error("cannot store a new match", LOG_TEXT("cause", outcome->message));
        fault_set(fault, "", "The database failed. The service's log says why.");
        finish(launching, 503);
    }
}

static bool seat_players(const Launch *launch, Game *game, Fault *fault)
{
    for (const LaunchPlayer *player = launch->players;
         player < launch->players + launch->player_count; player++) {
        int seat = game->hosted ? seating_choose(game, player->team) : NOBODY;
        if (seat == NOBODY) {
            return fault_set(fault, "/teams", "Team %d has too few open seats for its players.",
                             player->team);
        }
        seating_take(game, seat, player->id, player->name);
        game->seating.seats[seat].readies_on_arrival = !launch->is_founded;
    }
    game->seating.is_gathered = launch->player_count > 0;
    if (launch->is_founded) {
        text_copy(game->seating.founder, sizeof game->seating.founder, launch->players[0].id);
    }
    return true;
}

/* Anybody can become a guest, so their lobbies must leave room for the queues and the operator. */
static bool has_room_for_lobby(Server *server)
{
    int64_t lobbies = 0;
    for (Room *room = room_first(server, &match_kind); room; room = room_next(room)) {
        lobbies += match_room_game(room)->seating.founder[0] != '\0';
    }
    return lobbies * 100 < (int64_t)match_options.max_matches * match_options.lobby_percent;
}

static void open_room(void *context, const Built *built)
{
    Launching *launching = context;
    Server *server = launching->server;
    launching->built = *built;
    Fault *fault = &launching->built.fault;
    if (!built->game || launching->launch.only_checks) {
        finish(launching, built->status);
    } else if (!seat_players(&launching->launch, built->game, fault)) {
        finish(launching, 422);
    } else if (launching->launch.is_founded && !has_room_for_lobby(server)) {
        fault_set(fault, "", "There is no room for another lobby: see --lobby-percent.");
        finish(launching, 503);
    } else if (!match_room_launch(server, built->game)) {
        fault_set(fault, "", "There is no room for another match: %s.",
                  server_is_stopping(server) ? "the service is stopping"
                                             : "see --max-matches and --max-tick-percent");
        finish(launching, 503);
    } else {
        launching->newborn = newborn_take(built->game);
        /* The rooms bound the number of these. */
        store_submit(server_store(server), STORE_MUST_KEEP, store, after_storing, launching);
    }
}

void match_launch(Server *server, Launch launch)
{
    Launching *launching = NEW(Launching);
    Region *region = &launching->region;
    LaunchPlayer *players = REGION_ARRAY(region, LaunchPlayer, launch.player_count);
    for (int i = 0; i < launch.player_count; i++) {
        const LaunchPlayer *given = &launch.players[i];
        players[i] = (LaunchPlayer){region_text(region, given->id),
                                    region_text(region, given->name), given->team};
    }
    launching->server = server;
    launching->launch = launch;
    launching->launch.players = players;
    launching->request = json_copy((json_t *)launch.request); /* Only the top is changed. */
    json_object_set_new(launching->request, "pace", json_string(pace_names[PACE_REALTIME]));
    building_start(server, launching->request, open_room, launching);
}
