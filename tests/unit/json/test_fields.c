#include "support/unit.h"

#include "json/fields.h"
#include "json/names.h"
#include "json/parse.h"

typedef enum {
    PACE_REAL_TIME,
    PACE_INSTANT,
} Pace;

static const char *const pace_names[] = {"real_time", "instant"};
static const char *const tag_names[] = {"pig", NULL, "zone"};

typedef struct {
    const char *name;
    int bots;
    int seats;
} Team;

static bool check_team(void *object, Region *region, Fault *fault)
{
    (void)region;
    const Team *team = object;
    return team->bots <= team->seats || fault_set(fault, "/bots", "Too many for %s.", team->name);
}

static const JsonField team_fields[] = {
    FIELD_NAME(Team, name, REQUIRED, LENGTH(2, 8)),
    FIELD_INT(Team, bots, RANGE(0, 64), DEFAULT(3)),
    FIELD_INT(Team, seats, DEFAULT(8)),
};
static const JsonShape team_shape = SHAPE(Team, team_fields, .check = check_team);

typedef struct {
    float low;
    float high;
} Span;

static const JsonField span_fields[] = {
    FIELD_FLOAT(Span, low, AT_LEAST(0.1f), DEFAULT(1)),
    FIELD_FLOAT(Span, high, ABOVE(0), DEFAULT(2)),
};
static const JsonShape span_shape = SHAPE(Span, span_fields);

static bool decode_span(const json_t *value, void *member, Region *region, Fault *fault)
{
    Span *span = member;
    if (json_is_object(value)) {
        return json_decode(&span_shape, value, span, region, fault);
    }
    if (!json_is_number(value)) {
        return json_wrong_type(value, "a number or an object", fault);
    }
    return json_decode_field(&span_fields[0], value, span, region, fault) &&
           json_decode_field(&span_fields[1], value, span, region, fault);
}

static void encode_span(JsonWriter *writer, const char *key, const void *member)
{
    json_encode(writer, key, &span_shape, member);
}

static const JsonCodec span_codec = {decode_span, encode_span};

typedef struct {
    const char *name;
    double value;
} Variable;

typedef struct {
    int cells[2];
    int count;
} Row;

typedef struct {
    uint64_t seed;
    bool has_seed;
    bool rated;
    Pace pace;
    uint8_t tags;
    Tick length;
    Tick limit;
    char level[8];
    const char *note;
    Vec2 centre;
    float position[3];
    Span reach;
    Span merged;
    Span spread;
    bool has_spread;
    const Team *teams;
    int team_count;
    Variable *state;
    int state_count;
    Row *rows;
    int row_count;
    const json_t *extra;
    struct {
        int lives;
    } rules;
} Game;

static const JsonField game_fields[] = {
    FIELD_UINT64(Game, seed, GIVEN(Game, has_seed)),
    FIELD_BOOL(Game, rated, DEFAULT(true)),
    FIELD_ENUM(Game, pace, pace_names, DEFAULT(PACE_INSTANT)),
    FIELD_FLAGS(Game, tags, tag_names),
    FIELD_SECONDS(Game, length, KEY("seconds"), ABOVE(0), AT_MOST(3600), DEFAULT(90)),
    FIELD_SECONDS(Game, limit, DEFAULT(INFINITY)),
    FIELD_IDENTIFIER(Game, level, DEFAULT_TEXT("yard")),
    FIELD_TEXT(Game, note, OR_NULL),
    FIELD_VEC2(Game, centre, RANGE(-10, 10)),
    FIELD_TUPLE(Game, position, ITEM_FLOAT()),
    FIELD_OBJECT(Game, reach, &span_shape),
    FIELD_MERGED(Game, merged, &span_shape),
    FIELD_CUSTOM(Game, spread, &span_codec, GIVEN(Game, has_spread)),
    FIELD_ARRAY(Game, teams, team_count, ITEM_OBJECT(Team, &team_shape), COUNT(1, 2)),
    FIELD_MAP(Game, state, state_count, name, FIELD_DOUBLE(Variable, value)),
    FIELD_ARRAY(Game, rows, row_count, FIELD_ARRAY(Row, cells, count, ITEM_INT(RANGE(0, 9)))),
    FIELD_RAW(Game, extra),
    FIELD_INT(Game, rules.lives, AT_LEAST(1)),
};
static const JsonShape game_shape = SHAPE(Game, game_fields);

static Region region;
static json_t *document;
static Buffer encoded;
static Fault fault;
static Game game;

static int release(void **test_state)
{
    (void)test_state;
    region_free(&region);
    buffer_free(&encoded);
    json_decref(document);
    return 0;
}

static bool decode(const char *text)
{
    json_decref(document);
    document = json_parse((Bytes){(const uint8_t *)text, strlen(text)}, 32, &fault);
    assert_non_null(document);
    game = (Game){0};
    return json_decode(&game_shape, document, &game, &region, &fault);
}

static const char *encode(void)
{
    encoded.size = 0;
    json_encode(&(JsonWriter){.buffer = &encoded}, NULL, &game_shape, &game);
    return buffer_text(&encoded);
}

TEST(every_kind_is_read_and_written_back)
{
    const char *text =
        "{\"seed\":9007199254740992,\"rated\":false,\"pace\":\"real_time\","
        "\"tags\":[\"pig\",\"zone\"],\"seconds\":1.5,\"limit\":2,\"level\":\"a.b-c_7\","
        "\"note\":\"a\\nb\",\"centre\":[0.1,-10],\"position\":[1,2,3],"
        "\"reach\":{\"low\":0.1,\"high\":4},\"low\":5,\"high\":6,\"spread\":{\"low\":7,\"high\":8},"
        "\"teams\":[{\"name\":\"R\u00E9d\",\"bots\":1,\"seats\":2}],\"state\":{\"z\":1,\"a\":0.5},"
        "\"rows\":[[1,2],[]],\"extra\":{\"any\":[null]},\"lives\":3}";
    assert_true(decode(text));
    assert_true(game.has_seed && game.seed == UINT64_C(1) << 53);
    assert_int_equal(game.tags, 5);
    assert_int_equal(game.length, 45);
    assert_string_equal(game.level, "a.b-c_7");
    assert_near(game.merged.high, 6, 0);
    assert_string_equal(game.state[0].name, "z");
    assert_int_equal(game.rows[0].cells[1], 2);
    assert_ptr_equal(game.extra, json_object_get(document, "extra"));
    assert_string_equal(encode(), text);
}

TEST(absent_and_null_fields_take_defaults_that_read_back)
{
    const char *defaults =
        "{\"rated\":true,\"pace\":\"instant\",\"tags\":[],\"seconds\":90,\"level\":\"yard\","
        "\"note\":null,\"centre\":[0,0],\"position\":[0,0,0],\"reach\":{\"low\":1,\"high\":2},"
        "\"low\":1,\"high\":2,\"state\":{},\"rows\":[]}";
    const char *texts[] = {"{}", "{\"seed\":null,\"reach\":null,\"pace\":null}", defaults};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_true(decode(texts[i]));
        assert_int_equal(game.limit, TICK_NEVER);
        assert_string_equal(encode(), defaults);
    }
}

TEST(values_are_taken_as_people_write_them)
{
    assert_true(decode("{\"lives\":5.0,\"pace\":\"Real Time\",\"seconds\":0.001,\"spread\":3}"));
    assert_int_equal(game.rules.lives, 5);
    assert_int_equal(game.pace, PACE_REAL_TIME);
    assert_int_equal(game.length, 1);
    assert_near(game.spread.high, 3, 0);
}

TEST(a_bad_value_is_named_and_pointed_at)
{
    static const char *const cases[][3] = {
        {"[]", "", "Expected an object, but got an array."},
        {"{\"sede\":1}", "/sede", "Unknown field \"sede\". Did you mean \"seed\"?"},
        {"{\"hihg\":1}", "/hihg", "\"high\"?"},
        {"{\"seed\":9007199254740993}", "/seed",
         "at most 9007199254740992, but is 9007199254740993"},
        {"{\"seed\":100000000000000000000}", "/seed", "but is 1e+20"},
        {"{\"seed\":-1}", "/seed", "Must be at least 0, but is -1."},
        {"{\"lives\":1.5}", "/lives", "whole number"},
        {"{\"lives\":3e9}", "/lives", "at most 2147483647"},
        {"{\"lives\":\"3\"}", "/lives", "but got text"},
        {"{\"rated\":1}", "/rated", "true or false"},
        {"{\"pace\":\"instnat\"}", "/pace", "\"instant\"? The choices are real_time, instant."},
        {"{\"pace\":\"instant\\u0000x\"}", "/pace", "\\u0000"},
        {"{\"tags\":[\"pig\",\"zoen\"]}", "/tags/1", "\"zone\"?"},
        {"{\"seconds\":0}", "/seconds", "above 0"},
        {"{\"limit\":1e300}", "/limit", "at most 10000000"},
        {"{\"level\":\"12345678\"}", "/level", "at most 7, but is 8"},
        {"{\"level\":\"..\"}", "/level", "only the letters"},
        {"{\"note\":\"a\\u0000\"}", "/note", "\\u0000"},
        {"{\"centre\":[1]}", "/centre", "[x, y]"},
        {"{\"centre\":[1,11]}", "/centre/1", "at most 10"},
        {"{\"position\":[1,2]}", "/position", "exactly 3 items"},
        {"{\"position\":[1,2,1e39]}", "/position/2", "at most 3.4028235e+38"},
        {"{\"reach\":{\"high\":1e-60}}", "/reach/high", "above 0"},
        {"{\"low\":0}", "/low", "at least 0.1,"},
        {"{\"spread\":true}", "/spread", "a number or an object"},
        {"{\"teams\":[]}", "/teams", "at least 1 item,"},
        {"{\"teams\":[1,2,3]}", "/teams", "at most 2 items"},
        {"{\"teams\":[null]}", "/teams/0", "but got null"},
        {"{\"teams\":[{}]}", "/teams/0/name", "required"},
        {"{\"teams\":[{\"nmae\":\"Red\"}]}", "/teams/0/nmae", "\"name\"?"},
        {"{\"teams\":[{\"name\":\"  \"}]}", "/teams/0/name", "blank"},
        {"{\"teams\":[{\"name\":\"R\"}]}", "/teams/0/name", "at least 2"},
        {"{\"teams\":[{\"name\":\"a\\u0085\"}]}", "/teams/0/name", "control character"},
        {"{\"teams\":[{\"name\":\"Red\",\"bots\":9}]}", "/teams/0/bots", "Too many for Red."},
        {"{\"state\":{\"a/b\":[]}}", "/state/a~1b", "Expected a number"},
        {"{\"state\":{\"a\\tb\":1}}", "/state/a\tb", "control character"},
        {"{\"rows\":[[1],[1,2,3]]}", "/rows/1", "at most 2 items"},
        {"{\"rows\":[[1,10]]}", "/rows/0/1", "at most 9"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(decode(cases[i][0]));
        assert_contains(fault.detail, cases[i][2]);
        assert_string_equal(fault.pointer, cases[i][1]);
    }
}

TEST(a_first_look_ignores_other_fields_and_keeps_what_it_was_given)
{
    static const JsonField fields[] = {FIELD_INT(Team, bots), FIELD_INT(Team, seats)};
    static const JsonShape shape = SHAPE(Team, fields, .ignores_unknown = true);
    assert_false(decode("{\"bots\":2,\"other\":1}"));
    Team team = {.seats = 7};
    assert_true(json_decode(&shape, document, &team, &region, &fault));
    assert_int_equal(team.bots, 2);
    assert_int_equal(team.seats, 7);
}

TEST(a_name_is_found_among_structs_with_an_exact_match_first)
{
    const Variable known[] = {{"Has Food", 0}, {"has_food", 0}, {"hunger", 0}};
    NameList names = NAME_LIST_OF(known, 3, name);
    assert_int_equal(json_find_name(names, "has_food", "variable", &fault), 1);
    assert_int_equal(json_find_name(names, "HAS-FOOD", "variable", &fault), 0);
    assert_int_equal(json_find_name(names, "hungr", "variable", &fault), -1);
    assert_string_equal(fault.detail, "Unknown variable \"hungr\". Did you mean \"hunger\"?");
    assert_int_equal(json_find_name(NAME_LIST(NULL, 0), "x", "kit", &fault), -1);
    assert_contains(fault.detail, "There are none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_is_read_and_written_back),
        cmocka_unit_test(absent_and_null_fields_take_defaults_that_read_back),
        cmocka_unit_test(values_are_taken_as_people_write_them),
        cmocka_unit_test(a_bad_value_is_named_and_pointed_at),
        cmocka_unit_test(a_first_look_ignores_other_fields_and_keeps_what_it_was_given),
        cmocka_unit_test(a_name_is_found_among_structs_with_an_exact_match_first),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
