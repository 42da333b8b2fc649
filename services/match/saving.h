/* When hosted matches are saved: all together, each --save-seconds, in one store job. While that
 * job is pending, or the database is away, nothing queues up behind it: what is unsaved is only the
 * end of each match's journal, which its replay needs anyway. */
#pragma once

#include "game.h"
#include "server/server.h"

/* Each room of a hosted match calls this in each tick. */
void saving_tick(Server *server);

/* Saves one match at once, even when the store's queue is full: at a change of its state, after a
 * round, and as its room closes. */
void saving_save_now(Server *server, Game *game);

/* For a request that is about to make a change that cannot be taken back. It saves the game as it
 * is, so that a database that is away gives its 503 before anything has changed. `change` must look
 * the game up again. Call it last in a step. */
void saving_save_before(Request *request, Game *game, Step *change, void *state);

/* For a request about a live hosted game that has made its reply, which goes once the game is on
 * disk. If that fails, it must undo what it changed. Call it last in a step. */
void saving_save_for(Request *request, Game *game);

/* The same after a change that cannot be taken back, as its 503 then says. */
void saving_save_change(Request *request, Game *game);
