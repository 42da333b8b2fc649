/* A playlist: rounds that a match can ask for by one name. It keeps them as JSON, since what a
 * round leaves unsaid depends on the match that takes it. */
#pragma once

#include "match/config.h"
#include "json/writer.h"

typedef struct {
    const char *description; /* May be NULL. */
    bool shuffle;
    int count;        /* How many of the rounds a match takes. */
    uint32_t sources; /* A bit for each MatchSource whose matches can play it. */
    int round_count;
    RoundConfig *rounds;      /* Without their levels... */
    const char **level_names; /* ...which are NULL where the match chooses. */
} Playlist;

/* Checks all that needs neither teams nor levels. Text and arrays go in the region. */
bool playlist_read(const json_t *document, Region *region, Playlist *playlist, Fault *fault);

/* Writes a document that playlist_read has accepted, tidied. */
void playlist_write(JsonWriter *writer, const char *key, const json_t *document);

/* Fills `order` with the places of the rounds, as a match of this seed plays them. */
void playlist_order(const Playlist *playlist, uint64_t seed, int order[MAX_ROUNDS]);
