/* The closed rounds of a hosted match, as bytes. A journal means something only under the rules
 * that wrote it. These mean the same under any, so a match can go on from them with its next round.
 */
#pragma once

#include "base/buffer.h"
#include "match/match.h"

/* Appends them. Kills and deaths are as they stand, so call it as a round closes. */
void past_write(const Match *match, Buffer *output);

/* For a match that has opened no round. Text goes in the region. False when the bytes are damaged,
 * or leave no round to play; the match is then fit only to be freed. */
bool past_read(Match *match, Bytes past, Region *region);
