/* A ladder as a list: its top, the page after a cursor, or a window around a player. */
#pragma once

#include "server/page.h"
#include "store/ladder.h"

/* For a step on the store. Gives the entries that the caller is to write, as the items of the page.
 * `around` may be NULL, and a cursor takes precedence over it. False after replying 404. */
bool ladder_page_read(Page *page, const Ladder *ladder, const char *around, LadderEntries *items);

/* As ladder_find, and replies 404. */
bool ladder_require(Request *request, const Ladder *ladder, const char *player, LadderEntry *entry);

/* The members `player`, `score`, `rank` and `reached_at`. */
void ladder_write_entry_members(JsonWriter *writer, const LadderEntry *entry);
