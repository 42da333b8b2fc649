/* The body of POST /v1/matches. Reading it needs no levels or kits, so that the caller can fetch
 * those that it names before content/setup.h builds the match. */
#pragma once

#include "content/round_request.h"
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
    SOURCE_REPORTED,
    SOURCE_COUNT,
} MatchSource;

extern const char *const pace_names[PACE_COUNT];
extern const char *const match_source_names[SOURCE_COUNT];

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

    /* Of a hosted match. */
    bool is_private;
    int frame_rate;
    int input_rate;
    Tick lobby;
    Tick takeover; /* A player's silence after which a bot plays for them. */
    Tick abandon;  /* Everybody's absence after which it is aborted. */

    /* Of a reported match. */
    bool is_open_ended;
    bool exempts_latecomers;
    Tick silence;
} MatchRequest;

/* `spare_seed` serves when the document has none. Text and arrays go in the region. */
bool match_request_read(const json_t *document, uint64_t spare_seed, Region *region,
                        MatchRequest *request, Fault *fault);

/* These write parts of a configuration as a request gives them, and read back exactly. */
void match_request_write_timing(JsonWriter *writer, const MatchConfig *config);
void match_request_write_teams(JsonWriter *writer, const MatchConfig *config);

/* The text of a request for the same reported match, which leaves nothing to a default. Of a hosted
 * one, it has what the setup lacks. */
const char *match_request_resolve(const MatchRequest *request, Region *region);
