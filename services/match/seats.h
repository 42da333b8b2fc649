/* The routes of seats and lobbies. */
#pragma once

#include "game.h"
#include "server/server.h"

/* seats.c */
void take_seat(Request *request);
void show_seat(Request *request);
void change_seat(Request *request);
void leave_seat(Request *request);
void list_player_seats(Request *request);

/* Replies 201, with the seat and where it is. */
void seats_reply_taken(Request *request, const Game *game, int seat);

/* Part of a store job: the id of the newest live match in which they have a seat, or NULL. */
const char *seats_live_match(Database *database, const char *player);

/* lobbies.c */
void open_lobby(Request *request);
void start_match(Request *request);
void show_invitation(Request *request);
