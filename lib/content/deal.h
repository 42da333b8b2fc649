/* Dealing the rounds of a playlist into a match request, before that is read. */
#pragma once

#include "content/catalog.h"

/* A zeroed Deal is that of a request with no playlist. */
typedef struct {
    const Content *playlist;
    int order[MAX_ROUNDS]; /* For each round of the match, its place in the playlist. */
} Deal;

/* The name that a request gives as its playlist, or NULL. */
const char *deal_named_playlist(const json_t *request);

/* A new reference to the request. If it names a playlist, it has gained `rounds`, and the `seed`
 * that they were shuffled by: its own, or else the spare one. NULL with a fault. */
json_t *deal_rounds(const json_t *request, Catalog catalog, uint64_t spare_seed, Region *region,
                    Deal *deal, Fault *fault);

/* Turns a fault in the dealt rounds, which the caller never wrote, into one at `/playlist` that
 * names the playlist and its round. Leaves any other fault as it is. */
void deal_explain(const Deal *deal, Fault *fault);

/* How many of the playlist's rounds, from its first, some seed would deal. */
int deal_pool_size(const Deal *deal);

/* Refuses a request that could not play a round which another seed would have dealt, so that it
 * does not fail by chance. The catalog must have the levels of those rounds too. */
bool deal_check_undrawn(const Deal *deal, const json_t *request, Catalog catalog, Fault *fault);

/* Refuses a playlist that names a level which is not there, or which does not fit its round. */
bool deal_check_levels(const Playlist *playlist, Catalog catalog, Region *region, Fault *fault);
