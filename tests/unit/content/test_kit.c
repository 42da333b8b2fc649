#include "support/kits.h"

#include "base/angle.h"
#include "content/builtin.h"

typedef struct {
    const char *kit;
    const char *pointer;
    const char *detail;
} Refused;

static void check_refused(const Refused *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Region region = {0};
        Kit kit;
        Fault fault;
        if (read_loose_kit(cases[i].kit, &region, &kit, &fault) && kit_fits_arena(&kit, &fault)) {
            fail_msg("Accepted: %s", cases[i].kit);
        }
        assert_string_equal(fault.pointer, cases[i].pointer);
        assert_contains(fault.detail, cases[i].detail);
        region_free(&region);
    }
}

TEST(every_builtin_kit_fits_the_arena_and_has_the_usual_pickups)
{
    Region region = {0};
    BuiltinNames kits = builtin_list("kits", &region);
    assert_true(kits.count >= 2);
    for (int i = 0; i < kits.count; i++) {
        const Kit *kit = builtin_kit(&region, kits.names[i]);
        assert_true(kit_find(kit, KIT_PICKUP, "heal") >= 0);
        assert_true(kit_find(kit, KIT_PICKUP, "haste") >= 0);
        for (int slot = 0; slot < kit->slots.count; slot++) {
            assert_non_null(kit->abilities[kit->slots.items[slot].index].bot);
        }
    }
    region_free(&region);
}

TEST(seconds_become_ticks_and_degrees_radians)
{
    Region region = {0};
    const Kit *kit = kit_of(&region, "{'abilities': {'fan': {'cooldown': 2, 'cast_seconds': 0.001,"
                                     " 'bot': {'use': 'Attack', 'range': [2, 9]}, 'actions': ["
                                     "  {'type': 'projectile', 'spread': 90, 'color': '#FF8000'},"
                                     "  {'type': 'area', 'radius': 2}, {'type': 'projectile'}]}}}");
    const KitAbility *fan = &kit->abilities[0];
    assert_int_equal(fan->cooldown, 60);
    assert_int_equal(fan->cast, 1);
    assert_near(fan->bot->max_range, 9, 0);
    assert_near(fan->actions[0].projectile.spread, HALF_TURN / 2, 1e-6);
    assert_int_equal(fan->actions[0].projectile.color, 0xFF8000);
    assert_near(fan->actions[1].area.arc, FULL_TURN, 0);
    assert_true(fan->actions[2].projectile.color == KIT_SIDE_COLOR);
    region_free(&region);
}

TEST(an_unknown_name_is_pointed_at_with_the_nearest_known_one)
{
    static const Refused cases[] = {
        {"{'efects': {}}", "/efects", "\"effects\""},
        {"{'attributes': {'speed': 1}, 'effects': {'a/b': {'modifiers': "
         "[{'attribute': 'sped', 'value': 1}]}}}",
         "/effects/a~1b/modifiers/0/attribute", "Did you mean \"speed\""},
        {"{'attributes': {'mana': {'max': 'max_man'}, 'max_mana': 1}}", "/attributes/mana/max",
         "\"max_mana\""},
        {"{'effects': {'burn': {'triggers': [{'effects': ['brun']}]}}}",
         "/effects/burn/triggers/0/effects/0", "\"burn\""},
        {"{'effects': {'a': {'executors': [{'type': 'damge'}]}}}", "/effects/a/executors/0/type",
         "Did you mean \"damage\""},
        {"{'effects': {'a': {'conditions': [{'type': 'damage'}]}}}", "/effects/a/conditions/0/type",
         "has_tags"},
        {"{'effects': {'a': {'executors': [{'type': 'damage', 'amont': 1}]}}}",
         "/effects/a/executors/0/amont", "\"amount\""},
        {"{'effects': {'a': {'conditions': [{'type': 'attribute', 'attribute': 'x'}]}}}",
         "/effects/a/conditions/0/attribute", "nor any other"},
        {"{'attributes': {'mana': 1}, 'abilities': {'a': {'costs': {'man': 1}}}}",
         "/abilities/a/costs/man", "\"mana\""},
        {"{'cues': {'boom': {}}, 'abilities': {'a': {'actions': "
         "[{'type': 'dash', 'impact_cue': 'bom'}]}}}",
         "/abilities/a/actions/0/impact_cue", "\"boom\""},
        {"{'abilities': {'dash': {}}, 'slots': ['dash', 'dsah']}", "/slots/1", "\"dash\""},
        {"{'pickups': {'heal': {'effects': ['x']}}}", "/pickups/heal/effects/0", "no effect"},
        {"{'spawn_effects': ['x']}", "/spawn_effects/0", "no effect"},
        {"{'experience': {'levels': [{'experience': 1, 'cue': 'x'}]}}", "/experience/levels/0/cue",
         "no cue"},
    };
    check_refused(cases, COUNT_OF(cases));
}

TEST(parts_that_cannot_work_are_refused)
{
    static const Refused cases[] = {
        {"{'version': 2, 'novelty': 1}", "/version", "Upgrade"},
        {"{'attributes': {'a': 'many'}}", "/attributes/a", "a number or an object"},
        {"{'attributes': {'a': 1e300}}", "/attributes/a", "at most"},
        {"{'attributes': {'a': {'min': 2, 'max': 1}}}", "/attributes/a/max", "below the lower"},
        {"{'attributes': {'a': {'max': 'a'}}}", "/attributes/a/max", "cannot be a bound"},
        {"{'effects': {'a': {'period': 1}}}", "/effects/a/period", "instant"},
        {"{'effects': {'a': {'tags': ['x']}}}", "/effects/a/tags", "instant"},
        {"{'effects': {'a': {'seconds': 1, 'endless': true}}}", "/effects/a/seconds", "endless"},
        {"{'effects': {'a': {'seconds': 1, 'tags': ['x..y']}}}", "/effects/a/tags/0", "dots"},
        {"{'effects': {'a': {'seconds': 1, 'tags': ['x.']}}}", "/effects/a/tags/0", "dots"},
        {"{'effects': {'a': {'endless': true, 'triggers': [{'on': ['expire']}]}}}",
         "/effects/a/triggers/0/on", "never comes"},
        {"{'effects': {'a': {'executors': [{'type': 'damage', 'amount': -1}]}}}",
         "/effects/a/executors/0/amount", "at least 0"},
        {"{'effects': {'a': {'executors': [{'type': 'heal'}]}}}", "/effects/a/executors/0/amount",
         "required"},
        {"{'abilities': {'a': {'costs': {'x': -1}}}}", "/abilities/a/costs/x", "negative"},
        {"{'abilities': {'a': {'actions': [{'type': 'projectile', 'lobbed': true}]}}}",
         "/abilities/a/actions/0/blast_radius", "needs a blast"},
        {"{'abilities': {'a': {'bot': {'use': 'heal', 'range': [3, 1]}}}}",
         "/abilities/a/bot/range", "order"},
        {"{'cues': {'a': {'color': '#123456\\u0000x'}}}", "/cues/a/color", "#ff8800"},
        {"{'cues': {'a': {'color': 'side\\u0000x'}}}", "/cues/a/color", "#ff8800"},
        {"{'cues': {'a': {'color': '#12345'}}}", "/cues/a/color", "#ff8800"},
        {"{'effects': {'a': {'max_stacks': 2}}}", "/effects/a/max_stacks", "instant"},
        {"{'effects': {'a': {'stackers': [{'type': 'limit', 'stacks': 2}]}}}",
         "/effects/a/stackers", "instant"},
        {"{'effects': {'a': {'endless': true, 'stackers': [{'type': 'decay'}]}}}",
         "/effects/a/stackers/0", "cannot decay"},
        {"{'attributes': {'shield': 0}, 'effects': {'a': {'seconds': 1, 'ends_when_spent': true,"
         " 'modifiers': [{'attribute': 'shield', 'op': 'override', 'value': 30}]}}}",
         "/effects/a/ends_when_spent", "has none"},
        {"{'effects': {'a': {'conditions': [{'type': 'has_tags', 'tags': []}]}}}",
         "/effects/a/conditions/0/tags", "at least one"},
        {"{'attributes': {'x': 0}, 'effects': {'a': {'conditions': [{'type': 'attribute', "
         "'attribute': 'x'}]}}}",
         "/effects/a/conditions/0", "or both"},
        {"{'attributes': {'x': 0}, 'effects': {'a': {'conditions': [{'type': 'attribute', "
         "'attribute': 'x',"
         " 'above': 8, 'below': 2}]}}}",
         "/effects/a/conditions/0", "No value"},
        {"{'abilities': {'a': {'actions': [{'type': 'dash'}, {'type': 'dash'}]}}}",
         "/abilities/a/actions/1", "second dash"},
        {"{'abilities': {'a': {'requires': ['x.y'], 'blocked_by': ['x']}}}",
         "/abilities/a/blocked_by", "never"},
        {"{'cues': {'a': {'text': 'CRIT'}}}", "/cues/a/look", "shows its text"},
        {"{'cues': {'a': {'look': 'text'}}}", "/cues/a/text", "needs a text"},
        {"{'experience': {'levels': [{'experience': 5}, {'experience': 5}]}}",
         "/experience/levels/1/experience", "more experience"},
    };
    check_refused(cases, COUNT_OF(cases));
}

TEST(a_loop_that_takes_no_time_is_refused_where_it_closes)
{
    static const Refused cases[] = {
        {"{'effects': {'a': {'triggers': [{'effects': ['a']}]}}}",
         "/effects/a/triggers/0/effects/0", "a -> a."},
        {"{'effects': {'in': {'triggers': [{'effects': ['a']}]},"
         " 'a': {'triggers': [{'effects': ['b']}]}, 'b': {'triggers': [{}, {'effects': ['a']}]}}}",
         "/effects/b/triggers/1/effects/0", ": a -> b -> a."},
        {"{'effects': {'a': {'triggers': [{'abilities': ['go']}]}},"
         " 'abilities': {'go': {'actions': [{'type': 'area', 'radius': 1, 'effects': ['a']}]}}}",
         "/abilities/go/actions/0/effects/0", "a -> go -> a."},
        {"{'effects': {'a': {'seconds': 1, 'tags': ['x.y'],"
         " 'executors': [{'type': 'cleanse', 'tags': ['x']}],"
         " 'triggers': [{'on': ['remove'], 'effects': ['a']}]}}}",
         "/effects/a/triggers/0/effects/0", "endless loop"},
    };
    check_refused(cases, COUNT_OF(cases));
}

TEST(a_loop_that_takes_time_is_accepted)
{
    Region region = {0};
    const Kit *kit =
        kit_of(&region, "{'effects': {"
                        " 'a': {'seconds': 1, 'triggers': [{'on': ['remove'], 'effects': ['a']}]},"
                        " 'b': {'seconds': 1, 'period': 0.5, 'triggers': [{'effects': ['b']}]},"
                        " 'c': {'triggers': [{'abilities': ['slow', 'rare']}]}},"
                        " 'abilities': {'slow': {'cast_seconds': 1, 'effects': ['c']},"
                        " 'rare': {'cooldown': 1, 'effects': ['c']}}}");
    assert_int_equal(kit->effect_count, 3);
    region_free(&region);
}

TEST(a_kit_may_mention_64_tags_and_no_more)
{
    for (int count = KIT_MAX_TAGS; count <= KIT_MAX_TAGS + 1; count++) {
        Region region = {0};
        const char *cues = "'first': {}";
        for (int i = 1; i < count; i++) {
            cues = region_format(&region, "%s, 'c%02d': {'ended_by': ['t.%d']}", cues, i, i);
        }
        Kit kit;
        Fault fault;
        const char *text = region_format(&region, "{'cues': {%s}}", strchr(cues, ',') + 1);
        assert_int_equal(read_loose_kit(text, &region, &kit, &fault), count == KIT_MAX_TAGS);
        if (count > KIT_MAX_TAGS) {
            assert_string_equal(fault.pointer, "/cues/c64/ended_by/0");
        }
        region_free(&region);
    }
}

TEST(the_arena_asks_more_of_a_kit_than_a_preview_does)
{
    static const Refused cases[] = {
        {"{}", "/attributes", "\"max_health\""},
        {"{'attributes': {'health': 9, 'max_health': 9, 'speed': 900, 'size': 0.5}}",
         "/attributes/speed", "0.5 to 20"},
        {"{'attributes': {'health': {'max': 9}, 'max_health': 9, 'speed': 5, 'size': 0.5}}",
         "/attributes/health/max", "\"max_health\""},
        {"{'attributes': {'health': {'base': 9, 'min': 1}, 'max_health': 9, 'speed': 5, 'size': "
         "1}}",
         "/attributes/health/min", "must be 0"},
        {"{'attributes': {'health': 9, 'max_health': 9, 'speed': 5, 'size': 0.5}}", "/slots",
         "at least one"},
    };
    check_refused(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_builtin_kit_fits_the_arena_and_has_the_usual_pickups),
        cmocka_unit_test(seconds_become_ticks_and_degrees_radians),
        cmocka_unit_test(an_unknown_name_is_pointed_at_with_the_nearest_known_one),
        cmocka_unit_test(parts_that_cannot_work_are_refused),
        cmocka_unit_test(a_loop_that_takes_no_time_is_refused_where_it_closes),
        cmocka_unit_test(a_loop_that_takes_time_is_accepted),
        cmocka_unit_test(a_kit_may_mention_64_tags_and_no_more),
        cmocka_unit_test(the_arena_asks_more_of_a_kit_than_a_preview_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
