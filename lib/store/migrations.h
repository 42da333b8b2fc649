/* A service's schema, as numbered files: 001_matches.sql, 002_ratings.sql and so on. Those that a
 * database lacks are applied in order, all in one transaction.
 *
 * A migration is written once for every kind of database. It uses the types BIGINT, DOUBLE
 * PRECISION, BOOLEAN and TEXT, and three words in braces where the dialects differ:
 *
 *     CREATE TABLE replays (number {generated_key}, frames {blob} NOT NULL);
 *
 * {generated_key} is a 64-bit primary key that rises and is never used twice. {clustered}, after a
 * table's closing bracket, keeps its rows in the order of its primary key where the database can.
 * TEXT, in capitals, is given the order of its bytes.
 *
 * The tables of the library itself are in store/schema, and are migrated before a service's.
 *
 * Migrations only add, so a version runs on a database that a newer one has migrated. One that
 * cannot keep that promise is named as 009_name.breaking.sql, and older versions then refuse. */
#pragma once

#include "store/store.h"

/* Runs inside the caller's transaction. On false, the database's outcome says why. */
bool migrations_apply(Database *database, const char *service, const EmbeddedFolder *migrations);
