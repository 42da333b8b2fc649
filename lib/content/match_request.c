#include "content/match_request.h"

#include <stdio.h>

#include "content/report.h"
#include "json/fields.h"

enum {
    USUAL_BOTS = 4,
    USUAL_TEAM_COUNT = 2,
    MAX_TIMING_SECONDS = 60,
    USUAL_SILENCE_SECONDS = 600,
    MAX_SILENCE_SECONDS = 24 * 3600,
    USUAL_LOBBY_SECONDS = 60,
    USUAL_TAKEOVER_SECONDS = 2,
    USUAL_ABANDON_SECONDS = 120,
    MAX_WAITING_SECONDS = 3600,
    LEAST_RATE = 5,
};

const char *const pace_names[PACE_COUNT] = {
    [PACE_REALTIME] = "realtime",
    [PACE_INSTANT] = "instant",
};

const char *const match_source_names[SOURCE_COUNT] = {
    [SOURCE_HOSTED] = "hosted",
    [SOURCE_REPORTED] = "reported",
};

static const char *const usual_team_names[MAX_TEAMS] = {
    "Red",  "Blue",   "Green", "Gold",  "Violet", "Orange", "Teal",  "Pink",
    "Lime", "Indigo", "Brown", "White", "Maroon", "Navy",   "Olive", "Grey",
};

static const char *const usual_round_types[] = {"domination", "glitter_pig", "team_deathmatch"};

/* ---- Teams and timing ---- */

static bool complete_team(void *object, Region *region, Fault *fault)
{
    (void)region;
    (void)fault;
    TeamConfig *team = object;
    if (team->bots < 0) {
        team->bots = team->open_seats > 0 ? 0 : USUAL_BOTS;
    }
    return true;
}

static const JsonField team_fields[] = {
    FIELD_NAME(TeamConfig, name),
    FIELD_INT(TeamConfig, bots, RANGE(0, MAX_PLAYERS), DEFAULT(-1)),
    FIELD_INT(TeamConfig, open_seats, RANGE(0, MAX_PLAYERS)),
    FIELD_INT(TeamConfig, skill, RANGE(LEAST_SKILL, MOST_SKILL), DEFAULT(USUAL_SKILL)),
    FIELD_NAME(TeamConfig, kit_name, KEY("kit")),
    FIELD_IDENTIFIER(TeamConfig, brain_name, KEY("brain")),
};
static const JsonShape team_shape = SHAPE(TeamConfig, team_fields, .check = complete_team);

static const JsonField reported_team_fields[] = {
    FIELD_NAME(TeamConfig, name),
    FIELD_ARRAY(TeamConfig, players, player_count, ITEM_CUSTOM(PlayerConfig, &player_codec),
                REQUIRED, COUNT(0, MAX_PLAYERS)),
};
static const JsonShape reported_team_shape = SHAPE(TeamConfig, reported_team_fields);

static const JsonField timing_fields[] = {
    FIELD_SECONDS(MatchTiming, countdown, AT_MOST(MAX_TIMING_SECONDS)),
    FIELD_SECONDS(MatchTiming, outro, AT_MOST(MAX_TIMING_SECONDS)),
    FIELD_SECONDS(MatchTiming, intermission, AT_MOST(MAX_TIMING_SECONDS)),
};
static const JsonShape timing_shape = SHAPE(MatchTiming, timing_fields);

void match_request_write_teams(JsonWriter *writer, const MatchConfig *config)
{
    json_begin_array(writer, "teams");
    for (int i = 0; i < config->team_count; i++) {
        json_encode(writer, NULL, config->teams[i].kit ? &team_shape : &reported_team_shape,
                    &config->teams[i]);
    }
    json_end_array(writer);
}

void match_request_write_timing(JsonWriter *writer, const MatchConfig *config)
{
    json_encode(writer, "timing", &timing_shape, &config->timing);
    json_write_int(writer, "frame_rate", config->frame_rate);
    json_write_int(writer, "input_rate", config->input_rate);
}

/* ---- The whole ---- */

static bool is_team_name_taken(const MatchRequest *request, const char *name)
{
    for (int i = 0; i < request->team_count; i++) {
        if (request->teams[i].name && strcmp(request->teams[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void complete_teams(MatchRequest *request, Region *region)
{
    if (!request->teams) {
        request->team_count = USUAL_TEAM_COUNT;
        request->teams = REGION_ARRAY(region, TeamConfig, USUAL_TEAM_COUNT);
        for (int i = 0; i < USUAL_TEAM_COUNT; i++) {
            request->teams[i] = (TeamConfig){.bots = USUAL_BOTS, .skill = USUAL_SKILL};
        }
    }
    for (int i = 0; i < request->team_count; i++) {
        for (int choice = i; !request->teams[i].name; choice++) {
            const char *name = usual_team_names[choice % MAX_TEAMS];
            request->teams[i].name = is_team_name_taken(request, name) ? NULL : name;
        }
    }
}

static bool complete_request(void *object, Region *region, Fault *fault)
{
    MatchRequest *request = object;
    if (request->rating_pool && !request->is_rated) {
        return fault_set(fault, "/rating_pool", "A match that is not rated has no rating pool.");
    }
    if (request->is_rated && !request->rating_pool) {
        request->rating_pool = USUAL_RATING_POOL;
    }
    bool is_reported = request->source == SOURCE_REPORTED;
    if (is_reported && request->pace != PACE_REALTIME) {
        return fault_set(fault, "/pace", "A reported match goes at the pace of its events.");
    }
    complete_teams(request, region);
    if (!request->rounds) {
        request->round_count = COUNT_OF(usual_round_types);
        request->rounds = REGION_ARRAY(region, RoundRequest, request->round_count);
        for (int i = 0; i < request->round_count; i++) {
            const RoundType *type = round_type_find(usual_round_types[i]);
            request->rounds[i].config =
                is_reported ? round_config_reported(type) : round_config_usual(type, NULL);
        }
    }
    return true;
}

static bool complete_hosted_request(void *object, Region *region, Fault *fault)
{
    const MatchRequest *request = object;
    if (TICKS_PER_SECOND % request->frame_rate != 0) {
        return fault_set(fault, "/frame_rate",
                         "A frame lasts whole ticks, so the rate is 5, 6, 10, 15 or 30.");
    }
    return complete_request(object, region, fault);
}

#define COMMON_FIELDS                                                                              \
    FIELD_NAME(MatchRequest, name), FIELD_UINT64(MatchRequest, seed),                              \
        FIELD_NAME(MatchRequest, playlist),                                                        \
        FIELD_BOOL(MatchRequest, is_rated, KEY("rated"), DEFAULT(true)),                           \
        FIELD_IDENTIFIER(MatchRequest, rating_pool),                                               \
        FIELD_ENUM(MatchRequest, pace, pace_names, DEFAULT(PACE_REALTIME)),                        \
        FIELD_ENUM(MatchRequest, source, match_source_names)

#define TERMS_FIELDS                                                                               \
    COMMON_FIELDS, FIELD_BOOL(MatchRequest, is_private, KEY("private")),                           \
        FIELD_SECONDS(MatchRequest, lobby, KEY("lobby_seconds"), AT_MOST(MAX_WAITING_SECONDS),     \
                      DEFAULT(USUAL_LOBBY_SECONDS)),                                               \
        FIELD_SECONDS(MatchRequest, takeover, KEY("takeover_seconds"), ABOVE(0),                   \
                      AT_MOST(MAX_WAITING_SECONDS), DEFAULT(USUAL_TAKEOVER_SECONDS)),              \
        FIELD_SECONDS(MatchRequest, abandon, KEY("abandon_seconds"), ABOVE(0),                     \
                      AT_MOST(MAX_WAITING_SECONDS), DEFAULT(USUAL_ABANDON_SECONDS))

static const JsonField terms_fields[] = {TERMS_FIELDS};
static const JsonShape terms_shape = SHAPE(MatchRequest, terms_fields);

static const JsonField hosted_fields[] = {
    TERMS_FIELDS,
    FIELD_INT(MatchRequest, frame_rate, RANGE(LEAST_RATE, TICKS_PER_SECOND),
              DEFAULT(USUAL_FRAME_RATE)),
    FIELD_INT(MatchRequest, input_rate, RANGE(LEAST_RATE, TICKS_PER_SECOND),
              DEFAULT(USUAL_INPUT_RATE)),
    FIELD_NAME(MatchRequest, level),
    FIELD_NAME(MatchRequest, kit),
    FIELD_ARRAY(MatchRequest, teams, team_count, ITEM_OBJECT(TeamConfig, &team_shape),
                COUNT(1, MAX_TEAMS)),
    FIELD_ARRAY(MatchRequest, rounds, round_count, ITEM_CUSTOM(RoundRequest, &hosted_round_codec),
                COUNT(1, MAX_ROUNDS)),
    FIELD_OBJECT(MatchRequest, timing, &timing_shape),
};

static const JsonField reported_fields[] = {
    COMMON_FIELDS,
    FIELD_ARRAY(MatchRequest, teams, team_count, ITEM_OBJECT(TeamConfig, &reported_team_shape),
                REQUIRED, COUNT(1, MAX_TEAMS)),
    FIELD_ARRAY(MatchRequest, rounds, round_count, ITEM_CUSTOM(RoundRequest, &reported_round_codec),
                COUNT(1, MAX_ROUNDS)),
    FIELD_BOOL(MatchRequest, is_open_ended, KEY("open_ended")),
    FIELD_BOOL(MatchRequest, exempts_latecomers, KEY("exempt_latecomers")),
    FIELD_SECONDS(MatchRequest, silence, KEY("silence_seconds"), ABOVE(0),
                  AT_MOST(MAX_SILENCE_SECONDS), DEFAULT(USUAL_SILENCE_SECONDS)),
};

static const JsonShape request_shapes[SOURCE_COUNT] = {
    [SOURCE_HOSTED] = SHAPE(MatchRequest, hosted_fields, .check = complete_hosted_request),
    [SOURCE_REPORTED] = SHAPE(MatchRequest, reported_fields, .check = complete_request),
};

static const JsonField source_fields[] = {FIELD_ENUM(MatchRequest, source, match_source_names)};
static const JsonShape source_shape = SHAPE(MatchRequest, source_fields, .ignores_unknown = true);

static const struct {
    const char *step;
    MatchSource source;
} fields_of_one_source[] = {
    {"/level", SOURCE_HOSTED},
    {"/kit", SOURCE_HOSTED},
    {"/timing", SOURCE_HOSTED},
    {"/bots", SOURCE_HOSTED},
    {"/open_seats", SOURCE_HOSTED},
    {"/private", SOURCE_HOSTED},
    {"/lobby_seconds", SOURCE_HOSTED},
    {"/takeover_seconds", SOURCE_HOSTED},
    {"/abandon_seconds", SOURCE_HOSTED},
    {"/frame_rate", SOURCE_HOSTED},
    {"/input_rate", SOURCE_HOSTED},
    {"/skill", SOURCE_HOSTED},
    {"/brain", SOURCE_HOSTED},
    {"/respawn_seconds", SOURCE_HOSTED},
    {"/players", SOURCE_REPORTED},
    {"/markers", SOURCE_REPORTED},
    {"/open_ended", SOURCE_REPORTED},
    {"/exempt_latecomers", SOURCE_REPORTED},
    {"/silence_seconds", SOURCE_REPORTED},
};

/* A field of the other source is no typo, and deserves better than the nearest name. */
static void explain_wrong_source(MatchSource source, Fault *fault)
{
    const char *step = strrchr(fault->pointer, '/');
    for (size_t i = 0; step && i < COUNT_OF(fields_of_one_source); i++) {
        MatchSource owner = fields_of_one_source[i].source;
        if (owner != source && strcmp(step, fields_of_one_source[i].step) == 0) {
            snprintf(fault->detail, sizeof fault->detail,
                     "\"%s\" is for a match with \"source\": \"%s\", and this one is %s.",
                     fields_of_one_source[i].step + 1, match_source_names[owner],
                     match_source_names[source]);
        }
    }
}

bool match_request_read(const json_t *document, uint64_t spare_seed, Region *region,
                        MatchRequest *request, Fault *fault)
{
    *request = (MatchRequest){.seed = spare_seed, .timing = usual_match_timing};
    if (!json_decode(&source_shape, document, request, region, fault)) {
        return false;
    }
    if (!json_decode(&request_shapes[request->source], document, request, region, fault)) {
        explain_wrong_source(request->source, fault);
        return false;
    }
    return true;
}

const char *match_request_resolve(const MatchRequest *request, Region *region)
{
    Buffer text = {0};
    const JsonShape *shape =
        request->source == SOURCE_HOSTED ? &terms_shape : &request_shapes[SOURCE_REPORTED];
    json_encode(&(JsonWriter){.buffer = &text}, NULL, shape, request);
    const char *kept = region_text(region, buffer_text(&text));
    buffer_free(&text);
    return kept;
}
