/* The body of POST /v1/matches. Reading it needs no levels or kits, so that the caller can fetch
 * those that it names before content/setup.h builds the match. */
#pragma once

#include "match/config.h"
#include "json/writer.h"

#define USUAL_RATING_POOL "default"

typedef enum {
    PACE_REALTIME,
    PACE_INSTANT,
    PACE_COUNT,
} Pace;

typedef enum {
    SOURCE_HOSTED,
    SOURCE_COUNT,
} MatchSource;

extern const char *const pace_names[PACE_COUNT];
extern const char *const match_source_names[SOURCE_COUNT];

typedef struct {
    RoundConfig config; /* All but its level. */
    const char *level;
} RoundRequest;

/* A name of a level or a kit is NULL where none was given. */
typedef struct {
    const char *name; /* May be NULL. */
    uint64_t seed;
    Pace pace;
    MatchSource source;
    bool is_rated;
    const char *rating_pool; /* NULL for an unrated match. */
    const char *level;
    const char *kit;
    const char *playlist; /* That its rounds were dealt from; see content/deal.h. */
    TeamConfig *teams;    /* All but their kits. */
    int team_count;
    RoundRequest *rounds;
    int round_count;
    MatchTiming timing;
} MatchRequest;

/* `spare_seed` serves when the document has none. Text and arrays go in the region. */
bool match_request_read(const json_t *document, uint64_t spare_seed, Region *region,
                        MatchRequest *request, Fault *fault);

/* These write parts of a configuration as a request gives them, and read back exactly. */
void match_request_write_timing(JsonWriter *writer, const MatchConfig *config);
void match_request_write_teams(JsonWriter *writer, const MatchConfig *config);
void match_request_write_round_members(JsonWriter *writer, const RoundConfig *round);
