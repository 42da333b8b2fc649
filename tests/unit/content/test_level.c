#include "support/unit.h"

#include "content/level.h"
#include "support/loose_json.h"

#define SPAWNS                                                                                     \
    "{'kind':'spawn','position':[-8,0],'base':0},{'kind':'spawn','position':[8,0],'base':1}"

static bool read_text(const char *text, Region *region, Level *level, Fault *fault)
{
    json_t *document = loose_json(text);
    bool is_read = level_read(document, region, level, fault);
    json_decref(document);
    return is_read;
}

/* The first of the given entities has the index 2. */
static const char *level_with(const char *entities, Region *region)
{
    return region_format(region, "{'name':'yard','size':[20,12],'entities':[" SPAWNS ",%s]}",
                         entities);
}

static void assert_refused(const char *text, const char *pointer, const char *detail)
{
    Region region = {0};
    Level level;
    Fault fault = {0};
    assert_false(read_text(text, &region, &level, &fault));
    assert_contains(fault.detail, detail);
    assert_string_equal(fault.pointer, pointer);
    region_free(&region);
}

static const char *written(const Level *level, Region *region)
{
    Buffer buffer = {0};
    level_write(&(JsonWriter){.buffer = &buffer}, NULL, level);
    const char *text = region_text(region, buffer_text(&buffer));
    buffer_free(&buffer);
    return text;
}

TEST(a_level_is_written_with_its_defaults_and_reads_back_the_same)
{
    Region region = {0};
    Level level;
    Fault fault;
    const char *text = level_with("{'kind':'Wall','position':[0,3],'points':[[0,0],[0,1],[1,0]]},"
                                  "{'kind':'decor','look':'WATER','position':[0,0],'radius':0.1},"
                                  "{'kind':'site','position':[0,0],'size':[2,1],'tags':['race']}",
                                  &region);
    assert_true(read_text(text, &region, &level, &fault));
    assert_int_equal(level.entities[2].base, LEVEL_NO_BASE);
    assert_string_equal(level.entities[2].name, "");
    assert_string_equal(level.entities[3].look, "water");
    assert_int_equal(level.entities[4].tags, LEVEL_TAG_RACE);

    const char *first = written(&level, &region);
    assert_contains(first, "{\"version\":1,\"name\":\"yard\",\"title\":\"yard\","
                           "\"description\":\"\",\"theme\":\"foundry\"");
    assert_contains(first, "{\"kind\":\"wall\",\"look\":\"block\",\"tags\":[],\"position\":[0,3],"
                           "\"points\":[[0,0],[0,1],[1,0]],\"angle\":0,\"spin\":0,\"order\":0}");
    assert_true(read_text(first, &region, &level, &fault));
    assert_string_equal(written(&level, &region), first);
    region_free(&region);
}

TEST(a_bad_document_is_refused_at_its_field)
{
    assert_refused("{'version':2,'hills':[]}", "/version", "Upgrade");
    assert_refused("[]", "", "object");
    assert_refused("{'name':'a','size':[129,12],'entities':[]}", "/size", "128");
    assert_refused("{'name':'a','size':[20,12],'theme':'gardn','entities':[]}", "/theme", "garden");
    assert_refused("{'name':'a','size':[20,12],'entities':[{'kind':'spawn','position':[0,0],"
                   "'base':0},{'kind':'spawn','position':[2,0],'base':1,'tags':['race']}]}",
                   "/entities", "Base 1");
}

TEST(a_bad_entity_is_refused_at_its_field)
{
    static const struct {
        const char *members;
        const char *pointer;
        const char *detail;
    } cases[] = {
        {"'kind':'wall'", "", "needs a shape"},
        {"'kind':'wall','radius':1,'size':[1,1]", "/size", "only one"},
        {"'kind':'wall','radius':0.001", "/radius", "0.05"},
        {"'kind':'wall','size':[1,200]", "/size", "128"},
        {"'kind':'wall','points':[[0,0],[2,0],[1,0.2],[1,2]]", "/points", "convex"},
        {"'kind':'wall','radius':1,'angle':1e9", "/angle", "360"},
        {"'kind':'wall','size':[8,1],'spin':200", "/spin", "170 degrees"},
        {"'kind':'wall','radius':1,'look':'hedg'", "/look", "\"hedge\""},
        {"'kind':'wall','radius':1,'tags':['rac']", "/tags/0", "\"race\""},
        {"'kind':'spawn','radius':1", "/radius", "no shape"},
        {"'kind':'spawn','look':'block'", "/look", "Only walls"},
        {"'kind':'spawn','spin':1", "/spin", "Only walls"},
        {"'kind':'site'", "/radius", "radius or a size"},
        {"'kind':'site','size':[2,2],'angle':5", "/angle", "turned"},
        {"'kind':'site','radius':1", "/tags", "needs the tag"},
        {"'kind':'pickup'", "/name", "needs a name"},
        {"'kind':'pickup','name':'heal','size':[1,1]", "/size", "circle"},
    };
    Region region = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *entity = region_format(&region, "{'position':[0,0],%s}", cases[i].members);
        assert_refused(level_with(entity, &region),
                       region_format(&region, "/entities/2%s", cases[i].pointer), cases[i].detail);
    }
    region_free(&region);
}

TEST(a_place_that_a_player_cannot_get_to_is_refused)
{
    static const struct {
        const char *entities;
        const char *pointer;
        const char *detail;
    } cases[] = {
        {"{'kind':'spawn','position':[11,0]}", "/entities/2/position", "outside"},
        {"{'kind':'spawn','position':[9.8,0]}", "/entities/2/position", "cannot stand"},
        {"{'kind':'wall','position':[8,2],'size':[4,0.5],'spin':10}", "/entities/1/position",
         "cannot stand"},
        {"{'kind':'wall','position':[0,0],'size':[128,128]}", "/entities/0/position", "stand"},
        {"{'kind':'wall','position':[-5,0],'size':[0.1,12]},{'kind':'spawn','position':[0,0]}",
         "/entities/0/position", "cannot walk"},
        {"{'kind':'wall','position':[0,0],'size':[0.1,12],'tags':['boss']}", "/entities/1/position",
         "\"boss\""},
    };
    Region region = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(level_with(cases[i].entities, &region), cases[i].pointer, cases[i].detail);
    }
    region_free(&region);
}

TEST(a_round_has_only_the_walls_that_fit_it)
{
    Region region = {0};
    Level level;
    Fault fault;
    const char *text =
        level_with("{'kind':'wall','position':[0,0],'radius':1,'tags':['boss','tug']},"
                   "{'kind':'wall','position':[0,4],'radius':1},"
                   "{'kind':'site','position':[0,0],'radius':1,'tags':['pig']}",
                   &region);
    assert_true(read_text(text, &region, &level, &fault));
    assert_int_equal(space_collider_count(level_build_space(&level, LEVEL_TAG_TUG, &region)), 2);
    const Space *space = level_build_space(&level, LEVEL_TAG_PIG, &region);
    assert_int_equal(space_collider_count(space), 1);
    assert_int_equal(space_collider(space, 0)->id, 3);
    region_free(&region);
}

TEST(a_level_may_be_exactly_as_large_as_its_limits)
{
    Buffer text = {0};
    buffer_append_text(&text, "{'name':'a','size':[128,128],'entities':[" SPAWNS);
    for (int i = 2; i < LEVEL_MAX_ENTITIES; i++) {
        buffer_printf(&text, ",{'kind':'wall','position':[%d,%d],'radius':1}", i % 16 * 7 - 52,
                      i / 16 * 7 - 52);
    }
    Region region = {0};
    Level level;
    Fault fault;
    assert_true(
        read_text(region_format(&region, "%s]}", buffer_text(&text)), &region, &level, &fault));
    assert_int_equal(level.entity_count, LEVEL_MAX_ENTITIES);
    buffer_append_text(&text, ",{'kind':'spawn','position':[0,0]}]}");
    assert_refused(buffer_text(&text), "/entities", "256");
    buffer_free(&text);
    region_free(&region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_is_written_with_its_defaults_and_reads_back_the_same),
        cmocka_unit_test(a_bad_document_is_refused_at_its_field),
        cmocka_unit_test(a_bad_entity_is_refused_at_its_field),
        cmocka_unit_test(a_place_that_a_player_cannot_get_to_is_refused),
        cmocka_unit_test(a_round_has_only_the_walls_that_fit_it),
        cmocka_unit_test(a_level_may_be_exactly_as_large_as_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
