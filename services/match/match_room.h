/* The room of a real-time match. It ticks the game and publishes its frames, and stores it as it
 * goes: when it pauses or resumes, after each round, and at its end.
 *
 * Nobody hears of the end before it is stored. From then on requests read the match from the store,
 * whose jobs run in order, and the room holds back the last frame until the write has succeeded. It
 * tries again for as long as it takes.
 *
 * A reported match is stored by the requests that bring its events, and outlives a stop. */
#pragma once

#include "game.h"
#include "server/server.h"

/* The room holds the game, which the caller stores next. False after replying that there is none.
 */
bool match_room_open(Request *request, Game *game);

/* The same for a game that is stored already, whatever --max-matches says. */
void match_room_reopen(Server *server, Game *game);

/* Also finds a room whose match is over but not yet stored. NULL when there is none. */
Room *match_room_find(Server *server, const char *id);

/* NULL unless there is a room and its match is not over. */
Game *match_room_find_game(Server *server, const char *id);

/* Call it after giving a command to the game of a room. */
void match_room_notice_change(Server *server, const Game *game);

/* Call it once a reported game has adopted stored events. Its room may have closed meanwhile. */
void match_room_notice_events(Server *server, const Game *game, const Consequences *consequences);

/* Sends a new stream of the room its keyframe, and from then on every directive as well. */
void match_room_follow(Room *room, Stream *stream);
