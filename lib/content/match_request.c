#include "content/match_request.h"

#include "content/round_type.h"
#include "json/fields.h"

enum {
    USUAL_BOTS = 4,
    USUAL_TEAM_COUNT = 2,
    MAX_TIMING_SECONDS = 60,
};

const char *const pace_names[PACE_COUNT] = {
    [PACE_REALTIME] = "realtime",
    [PACE_INSTANT] = "instant",
};

const char *const match_source_names[SOURCE_COUNT] = {[SOURCE_HOSTED] = "hosted"};

static const char *const usual_team_names[MAX_TEAMS] = {
    "Red",  "Blue",   "Green", "Gold",  "Violet", "Orange", "Teal",  "Pink",
    "Lime", "Indigo", "Brown", "White", "Maroon", "Navy",   "Olive", "Grey",
};

static const char *const usual_round_types[] = {"domination", "glitter_pig", "team_deathmatch"};

/* ---- Rounds ---- */

typedef struct {
    const char *type;
    RoundRequest round;
    const json_t *settings;
} RoundDocument;

static const JsonField type_fields[] = {FIELD_NAME(RoundDocument, type)};
static const JsonShape type_shape = SHAPE(RoundDocument, type_fields, .ignores_unknown = true);

static const JsonField round_fields[] = {
    FIELD_NAME(RoundDocument, type, REQUIRED),
    FIELD_SECONDS(RoundDocument, round.config.length, KEY("seconds"), ABOVE(0),
                  AT_MOST(MAX_ROUND_SECONDS)),
    FIELD_SECONDS(RoundDocument, round.config.respawn, KEY("respawn_seconds"),
                  AT_MOST(MAX_ROUND_SECONDS)),
    FIELD_NAME(RoundDocument, round.level),
    FIELD_RAW(RoundDocument, settings),
};
static const JsonShape round_shape = SHAPE(RoundDocument, round_fields);

static bool start_round(const char *type_name, RoundRequest *round, Fault *fault)
{
    const RoundType *type = round_type_read_name(type_name, fault);
    if (type) {
        round->config = round_config_usual(type, NULL);
    }
    return type != NULL;
}

/* The type is read first, since it gives the defaults of the rest. */
static bool decode_whole_round(const json_t *value, RoundRequest *round, Region *region,
                               Fault *fault)
{
    RoundDocument read = {0};
    if (!json_decode(&type_shape, value, &read, region, fault)) {
        return false;
    }
    if (read.type && !start_round(read.type, &read.round, fault)) {
        return fault_within(fault, "/type");
    }
    if (!json_decode(&round_shape, value, &read, region, fault)) {
        return false;
    }
    *round = read.round;
    return !read.settings || round_settings_read(read.settings, &round->config, region, fault) ||
           fault_within(fault, "/settings");
}

static bool decode_round(const json_t *value, void *member, Region *region, Fault *fault)
{
    if (json_is_object(value)) {
        return decode_whole_round(value, member, region, fault);
    }
    if (!json_is_string(value)) {
        return json_wrong_type(value, "an object or the name of a round type", fault);
    }
    RoundDocument read = {0};
    return json_decode_field(&type_fields[0], value, &read, region, fault) &&
           start_round(read.type, member, fault);
}

static const JsonCodec round_codec = {.decode = decode_round};

void match_request_write_round_members(JsonWriter *writer, const RoundConfig *round)
{
    RoundDocument document = {round->type->name, {*round, round->level->name}, NULL};
    json_encode_members(writer, &round_shape, &document);
    round_settings_write(writer, "settings", round);
}

/* ---- Teams and timing ---- */

static const JsonField team_fields[] = {
    FIELD_NAME(TeamConfig, name),
    FIELD_INT(TeamConfig, bots, RANGE(0, MAX_PLAYERS), DEFAULT(USUAL_BOTS)),
    FIELD_INT(TeamConfig, skill, RANGE(LEAST_SKILL, MOST_SKILL), DEFAULT(USUAL_SKILL)),
    FIELD_NAME(TeamConfig, kit_name, KEY("kit")),
};
static const JsonShape team_shape = SHAPE(TeamConfig, team_fields);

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
        json_encode(writer, NULL, &team_shape, &config->teams[i]);
    }
    json_end_array(writer);
}

void match_request_write_timing(JsonWriter *writer, const MatchConfig *config)
{
    json_encode(writer, "timing", &timing_shape, &config->timing);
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
    complete_teams(request, region);
    if (!request->rounds) {
        request->round_count = COUNT_OF(usual_round_types);
        request->rounds = REGION_ARRAY(region, RoundRequest, request->round_count);
        for (int i = 0; i < request->round_count; i++) {
            const RoundType *type = round_type_find(usual_round_types[i]);
            request->rounds[i].config = round_config_usual(type, NULL);
        }
    }
    return true;
}

static const JsonField request_fields[] = {
    FIELD_NAME(MatchRequest, name),
    FIELD_UINT64(MatchRequest, seed),
    FIELD_ENUM(MatchRequest, pace, pace_names, DEFAULT(PACE_REALTIME)),
    FIELD_ENUM(MatchRequest, source, match_source_names, DEFAULT(SOURCE_HOSTED)),
    FIELD_BOOL(MatchRequest, is_rated, KEY("rated"), DEFAULT(true)),
    FIELD_IDENTIFIER(MatchRequest, rating_pool),
    FIELD_NAME(MatchRequest, level),
    FIELD_NAME(MatchRequest, kit),
    FIELD_NAME(MatchRequest, playlist),
    FIELD_ARRAY(MatchRequest, teams, team_count, ITEM_OBJECT(TeamConfig, &team_shape),
                COUNT(1, MAX_TEAMS)),
    FIELD_ARRAY(MatchRequest, rounds, round_count, ITEM_CUSTOM(RoundRequest, &round_codec),
                COUNT(1, MAX_ROUNDS)),
    FIELD_OBJECT(MatchRequest, timing, &timing_shape),
};
static const JsonShape request_shape =
    SHAPE(MatchRequest, request_fields, .check = complete_request);

bool match_request_read(const json_t *document, uint64_t spare_seed, Region *region,
                        MatchRequest *request, Fault *fault)
{
    *request = (MatchRequest){.seed = spare_seed, .timing = usual_match_timing};
    return json_decode(&request_shape, document, request, region, fault);
}
