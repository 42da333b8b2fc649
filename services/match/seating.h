/* Who sits in the open seats of a hosted game, its lobby, and the controls of those who play. The
 * simulation knows only seats; ids and names stay here. */
#pragma once

#include "identity.h"
#include "match/hosted.h"
#include "server/room.h"

typedef struct Game Game;

enum {
    PLAYER_ID_SIZE = MAX_PLAYER_ID_BYTES + 1
};

typedef struct {
    char player[PLAYER_ID_SIZE]; /* Empty while it is free. */
    char name[NAME_SIZE];
    bool is_ready;
    bool readies_on_arrival;     /* A queue seated them, so they have agreed to play already. */
    Tick taken_at;               /* In ticks of the match, leaving out pauses. */
    char leaver[PLAYER_ID_SIZE]; /* The first who gave it up after the start, and none before. */
} Seat;

/* Read any of it; change it only through the functions below. */
typedef struct {
    Seat *seats; /* By seat. NULL in a game with no open seats. */
    Mask open;
    Mask taken;
    char invitation[ID_SIZE];     /* Empty in a public game with no open seats. */
    char founder[PLAYER_ID_SIZE]; /* The player who opened the lobby; empty for anyone else. */
    bool is_gathered; /* A queue or its founder made it for its players, and it ends with them. */
    Buffer removed;   /* Of PlayerDigest, oldest first: who may not sit down again. */
    Tick lobby_left;
    int changes; /* Rises with each change to `seats`. */

    Mask present;   /* Connected. */
    Mask attended;  /* Has been connected to this process since the start. */
    Mask commanded; /* Their controls for the next step have come. */
    Tick *silent_for;
    Tick deserted_for;
} Seating;

/* For a hosted game that has just been built or restored. */
void seating_init(Game *game);

/* Takes the seats as they were stored. */
void seating_restore(Game *game, const Seat *seats, bool has_started);

/* Before each step. It may start the game, or abort it as abandoned. */
void seating_tick(Game *game);

/* The first free seat of a team, or for NOBODY of the team with the fewest people; else NOBODY. */
int seating_choose(const Game *game, int team);

/* These four are for a game that is not over. The first two take a free seat. */
void seating_take(Game *game, int seat, const char *player, const char *name);
void seating_move(Game *game, int from, int to); /* In the lobby. */
void seating_set_ready(Game *game, int seat, bool is_ready);
void seating_vacate(Game *game, int seat, bool counts_as_leaving);

/* Vacates the seat, and remembers its player for seating_has_removed. */
void seating_remove(Game *game, int seat);
bool seating_has_removed(const Game *game, const char *player);

/* Ends the lobby. */
void seating_start(Game *game);

/* Who may start a player's lobby: its founder, or once they have left, whoever has the first seat.
 * NULL for any other game. */
const char *seating_host(const Game *game);

/* Whom the seat's result counts for: the first who left it, or else whoever has had it for at
 * least half of the match and has left no other. NULL when that is a bot. */
const char *seating_rated_player(const Game *game, int seat);

/* The seats that are rated as if they had come last: those that were given up, and in a game that
 * was abandoned, also those whose players came and then stayed away. */
Mask seating_forfeits(const Game *game);

bool seating_was_abandoned(const Game *game);

/* ---- For connections. They take a game in any state ---- */

bool game_has_people(const Game *game);

/* NOBODY when they have none. */
int game_seat_of(const Game *game, const char *player);

/* Whether the seat's player is connected. A bot takes over at once from one who is not. */
void game_set_present(Game *game, int seat, bool is_present);

/* For the next step. A seat that is given none coasts, stops, and at last goes to a bot. */
void game_control(Game *game, int seat, Controls controls);

/* False in the lobby. */
bool game_own_state(const Game *game, int seat, OwnState *own);
