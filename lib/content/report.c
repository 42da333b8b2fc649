#include "content/report.h"

#include "content/round_request.h"

/* ---- Players ---- */

#define TRAIT_FIELDS                                                                               \
    FIELD_NAME(PlayerConfig, name), FIELD_BOOL(PlayerConfig, is_bot, KEY("bot")),                  \
        FIELD_BOOL(PlayerConfig, is_exempt, KEY("exempt"))

static const JsonField trait_fields[] = {TRAIT_FIELDS};
static const JsonShape traits_shape = SHAPE(PlayerConfig, trait_fields);

static const JsonField player_fields[] = {FIELD_NAME(PlayerConfig, id, REQUIRED), TRAIT_FIELDS};
static const JsonShape player_shape = SHAPE(PlayerConfig, player_fields);

static bool decode_player(const json_t *value, void *member, Region *region, Fault *fault)
{
    PlayerConfig *player = member;
    bool is_read = json_is_object(value) ? json_decode(&player_shape, value, player, region, fault)
                   : json_is_string(value)
                       ? json_decode_field(&player_fields[0], value, player, region, fault)
                       : json_wrong_type(value, "a player's id as text, or an object", fault);
    player_config_complete(player);
    return is_read;
}

static void encode_player(JsonWriter *writer, const char *key, const void *member)
{
    json_encode(writer, key, &player_shape, member);
}

const JsonCodec player_codec = {.decode = decode_player, .encode = encode_player};

/* ---- Events ---- */

static bool decode_added_round(const json_t *value, void *member, Region *region, Fault *fault)
{
    RoundRequest *round = REGION_NEW(region, RoundRequest);
    *(RoundConfig **)member = &round->config;
    return reported_round_codec.decode(value, round, region, fault);
}

static const JsonCodec added_round_codec = {.decode = decode_added_round};

static const JsonField report_fields[] = {
    FIELD_INT64(Report, seq, REQUIRED, AT_LEAST(1)),
    FIELD_SECONDS(Report, at, GIVEN(Report, has_at)),
    FIELD_NAME(Report, type, REQUIRED),
    FIELD_NAME(Report, player),
    FIELD_NAME(Report, victim),
    FIELD_NAME(Report, team),
    FIELD_INT(Report, marker, RANGE(0, MAX_MARKERS - 1), GIVEN(Report, has_marker)),
    FIELD_NAME(Report, key),
    FIELD_DOUBLE(Report, add, RANGE(-MAX_SCORE_VALUE, MAX_SCORE_VALUE), GIVEN(Report, has_add)),
    FIELD_DOUBLE(Report, set, RANGE(-MAX_SCORE_VALUE, MAX_SCORE_VALUE), GIVEN(Report, has_set)),
    FIELD_MERGED(Report, newcomer, &traits_shape),
    FIELD_CUSTOM(Report, round, &added_round_codec),
};
static const JsonShape report_shape = SHAPE(Report, report_fields);

static const JsonField batch_fields[] = {
    FIELD_ARRAY(Batch, events, event_count, ITEM_OBJECT(Report, &report_shape), REQUIRED,
                COUNT(0, MAX_BATCH_EVENTS)),
    FIELD_INT64(Batch, after, AT_LEAST(0), GIVEN(Batch, has_after)),
};
const JsonShape batch_shape = SHAPE(Batch, batch_fields);

/* ---- Directives ---- */

static void write_action_members(JsonWriter *writer, const Directive *directive)
{
    static const char *const action_names[] = {
        [DIRECTIVE_ANNOUNCE] = "announce",
        [DIRECTIVE_PERMIT] = "permit",
        [DIRECTIVE_ELIMINATE] = "eliminate",
        [DIRECTIVE_EMPOWER] = "empower",
    };
    json_write_text(writer, "action", action_names[directive->action]);
    if (directive->action == DIRECTIVE_PERMIT) {
        json_write_bool(writer, "may_move", directive->may_move);
        json_write_bool(writer, "may_shoot", directive->may_shoot);
    } else if (directive->action == DIRECTIVE_EMPOWER) {
        json_write_float(writer, "size", directive->size);
        json_write_float(writer, "health", directive->health);
        json_write_float(writer, "damage", directive->damage);
    }
}

void directive_write(JsonWriter *writer, const Reported *reported,
                     const NumberedDirective *numbered)
{
    const Directive *directive = &numbered->directive;
    const RoundResult *result = &reported->match.results[numbered->round];
    json_begin_object(writer, NULL);
    json_write_int(writer, "number", numbered->number);
    json_write_text(writer, "type", directive->name);
    json_write_int(writer, "round", numbered->round);
    json_write_seconds(writer, "at", directive->at);
    write_action_members(writer, directive);
    if (directive->player != NOBODY) {
        json_write_text(writer, "player", reported->players[directive->player].id);
    }
    if (directive->side != NOBODY) {
        const Side *side = &result->sides[directive->side].side;
        json_write_text(writer, "side",
                        side->team != NOBODY   ? reported->config.teams[side->team].name
                        : side->seat != NOBODY ? reported->players[side->seat].name
                                               : side->role);
    }
    if (directive->marker != NOBODY) {
        json_write_int(writer, "marker", directive->marker);
    }
    json_end_object(writer);
}
