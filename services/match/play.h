/* The people who are connected to a hosted match: a session for each seat, over whichever
 * transport. It feeds their controls to the game and sends them its frames, in the protocol of
 * lib/wire. Only the loop's thread may call these. */
#pragma once

#include "game.h"
#include "server/server.h"
#include "wire/play_host.h"

typedef struct Play Play;

/* ---- For the room. All but play_create take NULL, for a match that has no people ---- */

/* The game outlives it. Its first frame must be shown before anyone joins. */
Play *play_create(Game *game);

/* Call it first in each tick of the room, also in the lobby. */
void play_tick(Play *play);

/* Call it for each frame that the room publishes. */
void play_show(Play *play, const Snapshot *frame);

/* A line is a transport's own handle on one connection, such as a Stream. These two ignore one
 * that is not a session's, be it a spectator's or one that a later connection has replaced. */
void play_receive(Play *play, const void *line, Bytes packet);
void play_leave(Play *play, const void *line);

/* Ends every session, and frees it. */
void play_close(Play *play, const char *reason);

/* ---- For the transports ---- */

typedef struct {
    void (*send)(void *line, Bytes packet);
    /* The session is over. This takes over the peer, and tells the client why. */
    void (*end)(void *line, PlayPeer *peer, const char *reason);
} Transport;

extern Drops play_drops;

/* NOBODY when the player has none, or `play` is NULL. */
int play_seat_of(const Play *play, const char *player);

/* Begins a session for a player who has a seat, and ends any that they had as "replaced". */
void play_join(Play *play, const char *player, const Transport *transport, void *line);

void play_dismiss(Play *play, const void *line, const char *reason);

/* Fills the query or the body of a handshake. A `version` that is left out is this server's. */
typedef struct {
    int version;
} PlayHandshake;

extern const JsonShape play_handshake_shape;

/* ---- For the service ---- */

void play_over_websocket(Request *request);
void play_write_metrics(Buffer *out);
