#include "content/round_request.h"

#include "content/round_type.h"
#include "json/fields.h"

typedef struct {
    const char *type;
    RoundRequest round;
    const json_t *settings;
} RoundDocument;

static const JsonField type_fields[] = {FIELD_NAME(RoundDocument, type)};
static const JsonShape type_shape = SHAPE(RoundDocument, type_fields, .ignores_unknown = true);

#define COMMON_FIELDS                                                                              \
    FIELD_NAME(RoundDocument, type, REQUIRED),                                                     \
        FIELD_SECONDS(RoundDocument, round.config.length, KEY("seconds"), ABOVE(0),                \
                      AT_MOST(MAX_ROUND_SECONDS)),                                                 \
        FIELD_RAW(RoundDocument, settings)

static const JsonField hosted_fields[] = {
    COMMON_FIELDS,
    FIELD_SECONDS(RoundDocument, round.config.respawn, KEY("respawn_seconds"),
                  AT_MOST(MAX_ROUND_SECONDS)),
    FIELD_NAME(RoundDocument, round.level),
};
static const JsonShape hosted_shape = SHAPE(RoundDocument, hosted_fields);

static const JsonField reported_fields[] = {
    COMMON_FIELDS,
    FIELD_INT(RoundDocument, round.config.site_count, KEY("markers"), RANGE(0, MAX_MARKERS)),
};
static const JsonShape reported_shape = SHAPE(RoundDocument, reported_fields);

static const JsonField key_fields[] = {
    FIELD_NAME(ScoreKey, name, KEY("key"), REQUIRED),
    FIELD_ENUM(ScoreKey, best, best_names, DEFAULT(BEST_HIGH)),
    FIELD_DOUBLE(ScoreKey, start, RANGE(-MAX_SCORE_VALUE, MAX_SCORE_VALUE)),
};
static const JsonShape key_shape = SHAPE(ScoreKey, key_fields);

static bool check_keys(void *object, Region *region, Fault *fault)
{
    (void)region;
    const CustomRules *rules = &((RoundDocument *)object)->round.config.custom;
    for (int key = 0; key < rules->key_count; key++) {
        for (int earlier = 0; earlier < key; earlier++) {
            if (strcmp(rules->keys[earlier].name, rules->keys[key].name) == 0) {
                fault_set(fault, "", "The key \"%s\" is listed twice.", rules->keys[key].name);
                return fault_within(fault, "/order/%d/key", key);
            }
        }
    }
    return true;
}

static const char *const sides_names[] = {[SIDES_TEAMS] = "teams", [SIDES_PLAYERS] = "players"};

static const JsonField custom_fields[] = {
    COMMON_FIELDS,
    FIELD_NAME(RoundDocument, round.config.custom.label, DEFAULT_TEXT("Custom")),
    FIELD_ARRAY(RoundDocument, round.config.custom.keys, round.config.custom.key_count,
                ITEM_OBJECT(ScoreKey, &key_shape), KEY("order"), COUNT(1, MAX_SCORE_FIELDS)),
    FIELD_DOUBLE(RoundDocument, round.config.custom.threshold,
                 RANGE(-MAX_SCORE_VALUE, MAX_SCORE_VALUE),
                 GIVEN(RoundDocument, round.config.custom.has_threshold)),
    FIELD_ENUM(RoundDocument, round.config.custom.sides, sides_names, DEFAULT(SIDES_TEAMS)),
};
static const JsonShape custom_shape = SHAPE(RoundDocument, custom_fields, .check = check_keys);

/* A custom round is read alike for both sources, so that a hosted one is refused for what it is. */
static const JsonShape *shape_of(const RoundType *type, bool is_reported)
{
    if (type && type->takes_custom_rules) {
        return &custom_shape;
    }
    return is_reported ? &reported_shape : &hosted_shape;
}

static bool start_round(RoundDocument *read, bool is_reported, Fault *fault)
{
    const RoundType *type = round_type_read_name(read->type, fault);
    if (type) {
        read->round.config =
            is_reported ? round_config_reported(type) : round_config_usual(type, NULL);
    }
    return type != NULL;
}

/* The type is read first, since it gives the defaults of the rest. */
static bool read_object(const json_t *value, RoundDocument *read, bool is_reported, Region *region,
                        Fault *fault)
{
    if (!json_decode(&type_shape, value, read, region, fault)) {
        return false;
    }
    if (read->type && !start_round(read, is_reported, fault)) {
        return fault_within(fault, "/type");
    }
    if (!json_decode(shape_of(read->round.config.type, is_reported), value, read, region, fault)) {
        return false;
    }
    return !read->settings ||
           round_settings_read(read->settings, &read->round.config, region, fault) ||
           fault_within(fault, "/settings");
}

static bool read_round(const json_t *value, RoundRequest *round, bool is_reported, Region *region,
                       Fault *fault)
{
    RoundDocument read = {0};
    bool is_read;
    if (json_is_object(value)) {
        is_read = read_object(value, &read, is_reported, region, fault);
    } else if (json_is_string(value)) {
        is_read = json_decode_field(&type_fields[0], value, &read, region, fault) &&
                  start_round(&read, is_reported, fault);
    } else {
        is_read = json_wrong_type(value, "an object or the name of a round type", fault);
    }
    *round = read.round;
    return is_read;
}

static bool decode_hosted(const json_t *value, void *member, Region *region, Fault *fault)
{
    return read_round(value, member, false, region, fault);
}

static bool decode_reported(const json_t *value, void *member, Region *region, Fault *fault)
{
    return read_round(value, member, true, region, fault);
}

static void encode_round(JsonWriter *writer, const char *key, const void *member)
{
    const RoundRequest *round = member;
    json_begin_object(writer, key);
    round_request_write_members(writer, &round->config);
    json_end_object(writer);
}

const JsonCodec hosted_round_codec = {.decode = decode_hosted};
const JsonCodec reported_round_codec = {.decode = decode_reported, .encode = encode_round};

void round_request_write_members(JsonWriter *writer, const RoundConfig *round)
{
    RoundDocument document = {
        round->type->name, {*round, round->level ? round->level->name : NULL}, NULL};
    json_encode_members(writer, shape_of(round->type, !round->level), &document);
    round_settings_write(writer, "settings", round);
}
