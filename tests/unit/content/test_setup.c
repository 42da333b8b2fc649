#include "support/unit.h"

#include "base/random.h"
#include "content/setup.h"

static MatchSetup build(const char *request, Region *region)
{
    MatchSetup setup;
    Fault fault;
    if (!setup_from_request(request, region, &setup, &fault)) {
        fail_msg("%s: %s", fault.pointer, fault.detail);
    }
    return setup;
}

TEST(an_empty_request_is_red_against_blue_on_each_level_in_turn)
{
    Region region = {0};
    MatchSetup setup = build("{}", &region);
    const char *const types[] = {"domination", "glitter_pig", "team_deathmatch"};
    const char *const levels[] = {"foundry", "garden", "glacier"};
    assert_int_equal(setup.config.round_count, 3);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(setup.config.rounds[i].type->name, types[i]);
        assert_string_equal(setup.config.rounds[i].level->name, levels[i]);
    }
    assert_string_equal(setup.config.teams[0].name, "Red");
    assert_string_equal(setup.config.teams[1].name, "Blue");
    assert_int_equal(setup.player_count, 8);
    assert_int_equal(setup.players[4].team, 1);
    assert_ptr_equal(setup.config.teams[1].kit, &catalog_find_builtin(CONTENT_KIT, "default")->kit);
    region_free(&region);
}

TEST(a_part_overrides_the_defaults_of_the_match)
{
    Region region = {0};
    MatchSetup setup = build("{\"level\": \"Garden\", \"kit\": \"brawler\","
                             " \"teams\": [{\"kit\": \"default\"}, {\"name\": \"Red\"}],"
                             " \"rounds\": [\"Glitter Pig\","
                             "   {\"type\": \"domination\", \"level\": \"glacier\"}]}",
                             &region);
    assert_string_equal(setup.config.teams[0].name, "Blue");
    assert_string_equal(setup.config.teams[0].kit_name, "default");
    assert_string_equal(setup.config.teams[1].kit_name, "brawler");
    assert_string_equal(setup.config.rounds[0].level->name, "garden");
    assert_string_equal(setup.config.rounds[1].level->name, "glacier");
    assert_int_equal(setup.content[CONTENT_LEVEL].count, 2);
    region_free(&region);
}

TEST(every_seat_has_a_call_sign_of_its_own)
{
    Region region = {0};
    MatchSetup setup = build("{\"teams\": [{\"bots\": 32}, {\"bots\": 32}]}", &region);
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        for (int other = 0; other < seat; other++) {
            assert_string_not_equal(setup.players[seat].name, setup.players[other].name);
        }
    }
    region_free(&region);
}

TEST(a_refusal_points_at_its_cause)
{
    const char *const cases[][3] = {
        {"{\"rounds\": [\"dominaton\"]}", "/rounds/0", "\"domination\""},
        {"{\"rounds\": [{\"type\": \"pig\"}]}", "/rounds/0/type", "Unknown round type"},
        {"{\"rounds\": [{\"typ\": \"domination\"}]}", "/rounds/0/typ", "\"type\""},
        {"{\"rounds\": [{}]}", "/rounds/0/type", "required"},
        {"{\"rounds\": [4]}", "/rounds/0", "name of a round type"},
        {"{\"rounds\": [{\"type\": \"domination\", \"settings\": {\"target\": 1}}]}",
         "/rounds/0/settings/target", "\"target_points\""},
        {"{\"rounds\": [{\"type\": \"domination\", \"settings\": {\"capture_seconds\": 601}}]}",
         "/rounds/0/settings/capture_seconds", "600"},
        {"{\"rounds\": [{\"type\": \"domination\", \"level\": \"gardn\"}]}", "/rounds/0/level",
         "\"garden\""},
        {"{\"level\": \"gardn\"}", "/level", "\"garden\""},
        {"{\"kit\": \"brawlr\", \"teams\": [{\"kit\": \"default\"}]}", "/kit", "\"brawler\""},
        {"{\"teams\": [{}, {\"kit\": \"x\"}]}", "/teams/1/kit", "Unknown kit"},
        {"{\"teams\": [{}, {\"bots\": 0}]}", "/teams/1/bots", "no players"},
        {"{\"teams\": [{}]}", "/rounds/0/type", "teams"},
        {"{\"frame_rate\": 20}", "/frame_rate", "5, 6, 10, 15 or 30"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Region region = {0};
        MatchSetup setup;
        Fault fault;
        assert_false(setup_from_request(cases[i][0], &region, &setup, &fault));
        assert_string_equal(fault.pointer, cases[i][1]);
        assert_contains(fault.detail, cases[i][2]);
        region_free(&region);
    }
}

static void assert_same_level(const Level *read, const Level *built)
{
    assert_ptr_not_equal(read, built);
    assert_int_equal(read->entity_count, built->entity_count);
    for (int i = 0; i < built->entity_count; i++) {
        const LevelEntity *a = &read->entities[i];
        const LevelEntity *b = &built->entities[i];
        const float left[] = {a->position.x, a->position.y, a->radius, a->size.x,
                              a->size.y,     a->angle,      a->spin};
        const float right[] = {b->position.x, b->position.y, b->radius, b->size.x,
                               b->size.y,     b->angle,      b->spin};
        assert_memory_equal(left, right, sizeof left);
        assert_int_equal(a->point_count, b->point_count);
        assert_memory_equal(a->points, b->points, sizeof(Vec2) * (size_t)b->point_count);
    }
}

static void assert_same_config(const MatchConfig *read, const MatchConfig *built)
{
    assert_int_equal(read->seed, built->seed);
    assert_memory_equal(&read->timing, &built->timing, sizeof built->timing);
    assert_int_equal(read->round_count, built->round_count);
    for (int i = 0; i < built->round_count; i++) {
        const RoundConfig *round = &built->rounds[i];
        assert_ptr_equal(read->rounds[i].type, round->type);
        assert_int_equal(read->rounds[i].length, round->length);
        assert_int_equal(read->rounds[i].respawn, round->respawn);
        assert_memory_equal(read->rounds[i].settings, round->settings, sizeof round->settings);
        assert_same_level(read->rounds[i].level, round->level);
    }
}

static double any_seconds(Random *random, double most)
{
    double share = (double)(random_next(random) >> 11) / 0x1p53;
    return random_chance(random, 0.2f) ? share / 100 : share * most;
}

static void write_any_request(Buffer *text, Random *random)
{
    buffer_printf(text, "{\"seed\": %lld, \"teams\": [{\"kit\": \"brawler\"}, {\"skill\": 2}], ",
                  (long long)(random_next(random) >> 11));
    buffer_printf(text, "\"timing\": {\"outro\": %.17g}, \"rounds\": [", any_seconds(random, 60));
    for (int i = 0; i < 3; i++) {
        buffer_printf(text, "{\"type\": \"domination\", \"seconds\": %.17g, ",
                      any_seconds(random, 3600));
        buffer_printf(text, "\"respawn_seconds\": %.17g, ", any_seconds(random, 3600));
        buffer_printf(text, "\"settings\": {\"target_points\": -0.0, \"capture_seconds\": %.17g}},",
                      any_seconds(random, 600));
    }
    buffer_append_text(text, "\"glitter_pig\"]}");
}

TEST(a_setup_reads_back_as_the_very_same_match)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        Random random = random_from(seed, 0);
        Region region = {0};
        Buffer request = {0};
        write_any_request(&request, &random);
        MatchSetup built = build(buffer_text(&request), &region);
        Buffer first = {0};
        setup_write(&built, &first);

        MatchSetup read;
        Fault fault;
        assert_true(setup_read(buffer_bytes(&first), &region, &read, &fault));
        assert_same_config(&read.config, &built.config);
        Buffer second = {0};
        setup_write(&read, &second);
        assert_string_equal(buffer_text(&second), buffer_text(&first));

        buffer_free(&request);
        buffer_free(&first);
        buffer_free(&second);
        region_free(&region);
    }
}

TEST(a_setup_of_a_later_version_asks_for_an_upgrade)
{
    Region region = {0};
    MatchSetup setup;
    Fault fault;
    assert_false(setup_read(LITERAL("{\"version\": 2}"), &region, &setup, &fault));
    assert_contains(fault.detail, "Upgrade");
    region_free(&region);
}

TEST(a_setup_never_falls_back_on_built_in_content)
{
    const char text[] =
        "{\"version\": 1, \"match\": {}, \"levels\": {}, \"kits\": {}, \"brains\": {}}";
    Region region = {0};
    MatchSetup setup;
    Fault fault;
    assert_false(setup_read((Bytes){(const uint8_t *)text, strlen(text)}, &region, &setup, &fault));
    assert_contains(fault.detail, "no copy of the kit \"default\"");
    region_free(&region);
}

TEST(a_setup_whose_level_has_another_name_than_its_key_is_refused)
{
    Region region = {0};
    MatchSetup setup = build("{\"level\": \"garden\"}", &region);
    Buffer text = {0};
    setup_write(&setup, &text);
    char *name = strstr(buffer_text(&text), "\"name\":\"garden\"");
    assert_non_null(name);
    name[strlen("\"name\":\"")] = 'w';

    Fault fault;
    assert_false(setup_read(buffer_bytes(&text), &region, &setup, &fault));
    assert_string_equal(fault.pointer, "/match/rounds/0/level");
    assert_contains(fault.detail, "is named \"warden\"");
    buffer_free(&text);
    region_free(&region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_request_is_red_against_blue_on_each_level_in_turn),
        cmocka_unit_test(a_part_overrides_the_defaults_of_the_match),
        cmocka_unit_test(every_seat_has_a_call_sign_of_its_own),
        cmocka_unit_test(a_refusal_points_at_its_cause),
        cmocka_unit_test(a_setup_reads_back_as_the_very_same_match),
        cmocka_unit_test(a_setup_of_a_later_version_asks_for_an_upgrade),
        cmocka_unit_test(a_setup_never_falls_back_on_built_in_content),
        cmocka_unit_test(a_setup_whose_level_has_another_name_than_its_key_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
