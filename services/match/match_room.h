/* The room of a real-time match. It ticks the game and publishes its frames, has a hosted one
 * saved as it goes (saving.h), and stores its end.
 *
 * Nobody hears of the end before it is stored. From then on requests read the match from the store,
 * whose jobs run in order, and the room holds back the last frame until the write has succeeded. It
 * tries again for as long as it takes.
 *
 * A reported match is stored by the requests that bring its events. Both kinds outlive a stop;
 * see recovery.h. */
#pragma once

#include "game.h"
#include "play.h"
#include "server/server.h"

extern const RoomKind match_kind;

/* The room holds the game, which the caller stores next. False after refusing the request. */
bool match_room_open(Request *request, Game *game);

/* The same with no request to refuse. */
bool match_room_launch(Server *server, Game *game);

/* The same for a game that is stored already, whatever --max-matches says. */
void match_room_reopen(Server *server, Game *game);

/* Also finds a room whose match is over but not yet stored. NULL when there is none. */
Room *match_room_find(Server *server, const char *id);

Game *match_room_game(const Room *room);

/* NULL for a match with no seats for people. */
Play *match_room_play(const Room *room);

/* NULL unless there is a room and its match is not over. */
Game *match_room_find_game(Server *server, const char *id);

/* Call it after aborting the game of a room. */
void match_room_notice_change(Server *server, const Game *game);

/* Call it once a reported game has adopted stored events. Its room may have closed meanwhile. */
void match_room_notice_events(Server *server, const Game *game, const Consequences *consequences);

/* Sends a new stream of the room its keyframe, and from then on every directive as well. */
void match_room_follow(Room *room, Stream *stream);

/* For any other new stream. Where people play, it hears who sits where, now and at each change. */
void match_room_watch(Room *room, Stream *stream);

/* Takes its JSON. The stream need not have a room. */
void match_room_send_directive(Stream *stream, Bytes directive);
