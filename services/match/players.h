/* The handlers of players: who they are, their tokens, and what the operator does about them. */
#pragma once

#include "server/server.h"

/* players.c */
void list_players(Request *request);
void show_player(Request *request);
void rename_player(Request *request);
void ban_player(Request *request);
void unban_player(Request *request);

/* As lookup_player, and refuses a bot. For a step on the store. */
bool players_require_person(Request *request, Database *database);

/* player_tokens.c */
void create_player(Request *request);
void refresh_player(Request *request);
void issue_player_token(Request *request);

/* player_export.c and player_erasure.c */
void export_player(Request *request);
void erase_player(Request *request);
