/* Where players stand with the queues. It is all in the database, so any replica can answer for it
 * and none takes it along when it dies. Every function is part of a store job. Times are
 * milliseconds since 1970.
 *
 *     idle -> waiting -> starting -> idle, with a seat or a studio's address
 *                ^----------'  when there is no match after all, or no address
 */
#pragma once

#include "store/database.h"

/* The right to change the tables of the queues, until the transaction ends. */
typedef struct {
    Database *database;
    int64_t revision; /* Above that of every earlier change. */
    int64_t now;
} QueueChange;

QueueChange queue_change_begin(Database *database);

/* Notes that the player is still there, if they have a row. */
void queue_players_note_sighting(const QueueChange *change, const char *player);

/* The same, and gives an idle row to one who has none. */
void queue_players_add(const QueueChange *change, const char *player);

/* Makes the players of an entry idle. */
void queue_players_withdraw(const QueueChange *change, int64_t entry, const char *reason);

/* Rows of `player`, `state` and `entry`, the leader first. */
const Row *queue_players_of_party(Database *database, const char *party);

/* Tells a party's members that it has changed, and takes those who wait out of the queue. */
void queue_players_upset_party(const QueueChange *change, const char *party);

/* For after a change has sent entries back to waiting. Withdraws each of those that is no longer
 * its party, since that changed while it was starting. */
void queue_players_withdraw_split(const QueueChange *change);

/* Takes the player out of their party, if they have one. */
void queue_players_leave_party(const QueueChange *change, const char *player);

/* Forgets a player who is banned, erased or long idle. */
void queue_players_remove(Database *database, const char *player);
