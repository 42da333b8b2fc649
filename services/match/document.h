/* A match as the API shows it. */
#pragma once

#include "game.h"

/* The reply of GET /v1/matches/{id}. */
void document_write_match(JsonWriter *writer, const Game *game);

/* The same with the reporter's token, unless that is NULL, which is shown only this once. */
void document_write_created(JsonWriter *writer, const Game *game, const char *reporter_token);

/* An item of GET /v1/matches. */
void document_write_summary(JsonWriter *writer, const Game *game);

/* The members that say who has a seat. */
void document_write_player_members(JsonWriter *writer, const Game *game, int seat);

/* The message that tells a stream who sits where. */
void document_write_seats(JsonWriter *writer, const Game *game);

void document_write_invitation_members(JsonWriter *writer, const Game *game);

/* Appends the document or the summary of a live match as it reads once a crash has ended it. */
void document_mark_crashed(Bytes document, int64_t ended_at, Buffer *output);
