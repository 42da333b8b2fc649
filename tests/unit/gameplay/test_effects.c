#include "support/stage.h"

/* A kit of one counter, "x", and the effect "e" with these fields, which adds 1 to it. */
static void stage_effect(const char *fields)
{
    stage(region_format(&region,
                        "{'attributes': {'x': 0, 'health': 100, 'max_health': 100}, 'effects': {"
                        " 'e': {'modifiers': [{'attribute': 'x', 'value': 1}], %s},"
                        " 'wet': {'endless': true, 'tags': ['coat.wet']}}}",
                        fields));
}

static EffectView only_effect(void)
{
    EffectView effects[GAMEPLAY_MAX_EFFECTS];
    assert_int_equal(inspect_effects(world, HERO, effects), 1);
    return effects[0];
}

TEST(an_instant_effect_changes_the_base_for_good)
{
    stage_effect("'seconds': 0");
    apply(RIVAL, HERO, "e");
    apply(RIVAL, HERO, "e");
    run_ticks(100);
    assert_near(inspect_attribute(world, HERO, part_of(HERO, KIT_ATTRIBUTE, "x")).base, 2, 0);
    assert_false(end_effect(HERO, "e"));
}

TEST(a_timed_effect_shows_in_the_bar_and_ends_on_its_tick)
{
    stage_effect("'seconds': 1, 'bar': {'harmful': true}");
    run_ticks(5);
    apply(RIVAL, HERO, "e");
    EffectView view = only_effect();
    assert_true(view.started == 5 && view.ends == 35 && view.source == RIVAL);
    assert_string_equal(view.effect->bar->label, "e");
    run_ticks(29);
    assert_value(HERO, "x", 1);
    run_ticks(1);
    assert_value(HERO, "x", 0);
    assert_int_equal(count_events(GAMEPLAY_EFFECT_ENDED), 1);
}

TEST(a_period_that_is_no_whole_number_of_ticks_does_not_drift)
{
    stage_effect("'seconds': 10, 'period': 0.25, 'max_stacks': 2");
    apply(RIVAL, HERO, "e");
    apply(RIVAL, HERO, "e");
    assert_value(HERO, "x", 0);
    run_ticks(400);
    assert_value(HERO, "x", 2 * 40);
}

TEST(an_effect_as_long_as_its_period_pulses_once_whenever_it_starts)
{
    for (int hundredths = 5; hundredths < 1000; hundredths += 5) {
        double seconds = hundredths / 100.0;
        stage_effect(region_format(&region, "'seconds': %g, 'period': %g", seconds, seconds));
        run_ticks(hundredths);
        apply(RIVAL, HERO, "e");
        run_ticks(400);
        assert_value(HERO, "x", 1);
    }
}

TEST(a_periodic_effect_may_also_hold_a_modifier)
{
    stage("{'attributes': {'speed': 6}, 'effects': {'e': {'seconds': 2, 'period': 1, 'modifiers':"
          " [{'attribute': 'speed', 'op': 'multiply', 'value': 0.5, 'lasting': true}]}}}");
    apply(RIVAL, HERO, "e");
    run_ticks(45);
    assert_value(HERO, "speed", 3);
    run_ticks(15);
    assert_value(HERO, "speed", 6);
}

TEST(a_new_stack_restarts_extends_or_keeps_the_time)
{
    const char *modes[] = {"restart", "extend", "keep"};
    Tick ends[] = {40, 60, 30};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        stage_effect(region_format(
            &region, "'seconds': 1, 'stackers': [{'type': 'refresh', 'mode': '%s'}]", modes[i]));
        apply(RIVAL, HERO, "e");
        run_ticks(10);
        apply(RIVAL, HERO, "e");
        assert_int_equal(only_effect().ends, ends[i]);
        assert_value(HERO, "x", 1);
    }
}

TEST(a_limit_refuses_further_stacks)
{
    stage_effect("'seconds': 1, 'stackers': [{'type': 'limit', 'stacks': 2}]");
    assert_int_equal(apply(RIVAL, HERO, "e"), REFUSAL_NONE);
    assert_int_equal(apply(RIVAL, HERO, "e"), REFUSAL_NONE);
    run_ticks(10);
    assert_int_equal(apply(RIVAL, HERO, "e"), REFUSAL_STACK_LIMIT);
    assert_true(only_effect().stacks == 2 && only_effect().ends == 30);
}

TEST(stacks_are_shared_or_kept_for_each_source)
{
    const char *stackers[] = {"shared", "per_source"};
    for (int i = 0; i < 2; i++) {
        stage_effect(
            region_format(&region, "'endless': true, 'stackers': [{'type': '%s'}]", stackers[i]));
        apply(RIVAL, HERO, "e");
        apply(RIVAL, HERO, "e");
        apply(THIRD, HERO, "e");
        assert_value(HERO, "x", 1 + i);
        end_effect(HERO, "e");
        assert_value(HERO, "x", 0);
    }
}

TEST(decaying_stacks_fall_away_one_at_a_time)
{
    stage_effect("'seconds': 1, 'max_stacks': 3, 'stackers': [{'type': 'decay'}]");
    for (int i = 0; i < 4; i++) {
        apply(RIVAL, HERO, "e");
    }
    for (int left = 2; left >= 0; left--) {
        run_ticks(30);
        assert_value(HERO, "x", left);
    }
}

TEST(a_condition_may_ask_about_the_tags_of_either_party)
{
    stage_effect("'conditions': [{'type': 'has_tags', 'tags': ['coat']},"
                 " {'type': 'lacks_tags', 'tags': ['coat.wet'], 'of': 'source'}]");
    assert_int_equal(apply(RIVAL, HERO, "e"), REFUSAL_CONDITION);
    apply(HERO, HERO, "wet");
    assert_int_equal(apply(RIVAL, HERO, "e"), REFUSAL_NONE);
    apply(RIVAL, RIVAL, "wet");
    assert_int_equal(apply(RIVAL, HERO, "e"), REFUSAL_CONDITION);
    assert_value(HERO, "x", 1);
}

TEST(a_condition_may_guard_only_the_reapplication)
{
    stage_effect("'endless': true, 'max_stacks': 9, 'conditions': [{'type': 'attribute', 'on': "
                 "['reapply'], 'attribute': 'health', 'share_of': 'max_health', 'below': 0.5}]");
    assert_int_equal(apply(RIVAL, HERO, "e"), REFUSAL_NONE);
    gameplay_damage(world, RIVAL, HERO, 50);
    assert_int_equal(apply(RIVAL, HERO, "e"), REFUSAL_CONDITION);
    gameplay_damage(world, RIVAL, HERO, 1);
    assert_int_equal(apply(RIVAL, HERO, "e"), REFUSAL_NONE);
}

TEST(a_chance_comes_up_about_as_often_as_it_says)
{
    stage_effect("'conditions': [{'type': 'chance', 'probability': 0.25}]");
    for (int i = 0; i < 4000; i++) {
        apply(RIVAL, HERO, "e");
    }
    assert_near(value(HERO, "x"), 1000, 100);
}

TEST(executors_run_at_the_moments_that_they_name)
{
    stage_effect("'seconds': 1, 'executors': [{'type': 'experience', 'amount': 1, 'on': ['apply']},"
                 " {'type': 'experience', 'amount': 10, 'on': ['reapply']},"
                 " {'type': 'experience', 'amount': 100, 'on': ['remove']},"
                 " {'type': 'experience', 'amount': 1000, 'on': ['expire']}]");
    apply(RIVAL, HERO, "e");
    apply(RIVAL, HERO, "e");
    end_effect(HERO, "e");
    assert_near(gameplay_experience(world, HERO), 111, 0);
    apply(RIVAL, HERO, "e");
    run_ticks(30);
    assert_near(gameplay_experience(world, HERO), 1212, 0);
    apply(RIVAL, HERO, "e");
    slay(HERO, RIVAL);
    assert_near(gameplay_experience(world, HERO), 1213, 0);
}

TEST(a_trigger_reaches_the_source_only_in_the_life_that_began_it)
{
    stage("{'attributes': {'x': 0}, 'effects': {'plus': {'modifiers': [{'attribute': 'x', "
          "'value': 1}]}, 'leech': {'seconds': 3, 'period': 1, 'triggers': [{'to': 'source', "
          "'effects': ['plus']}]}}}");
    apply(HERO, RIVAL, "leech");
    run_ticks(30);
    assert_value(HERO, "x", 1);
    assert_value(RIVAL, "x", 0);
    gameplay_spawn(world, HERO);
    run_ticks(60);
    assert_value(HERO, "x", 0);
}

TEST(a_heal_is_left_lying_at_full_health)
{
    const Kit *kit = builtin_kit(&region, "default");
    stage_kits(kit, kit);
    int heal = part_of(HERO, KIT_PICKUP, "heal");
    assert_false(gameplay_pick_up(world, HERO, heal));
    gameplay_damage(world, RIVAL, HERO, 20);
    assert_true(gameplay_pick_up(world, HERO, heal));
    assert_value(HERO, "health", 100);
    assert_false(gameplay_pick_up(world, HERO, kit_find(kit, KIT_PICKUP, "no such thing")));
}

TEST(a_huge_fan_out_is_cut_short_and_costs_other_actors_nothing)
{
    const char *effects = "'e20': {'modifiers': [{'attribute': 'x', 'value': 1}]}";
    for (int i = 0; i < 20; i++) {
        effects = region_format(&region, "%s, 'e%d': {'triggers': [{'effects': ['e%d', 'e%d']}]}",
                                effects, i, i + 1, i + 1);
    }
    stage(region_format(&region, "{'attributes': {'x': 0}, 'effects': {%s}}", effects));
    apply(HERO, RIVAL, "e0");
    assert_true(gameplay_overloads(world) > 0);
    assert_true(value(RIVAL, "x") <= GAMEPLAY_MAX_WORK);
    apply(RIVAL, THIRD, "e17");
    assert_value(THIRD, "x", 8);
    run_ticks(1);
    apply(HERO, HERO, "e17");
    assert_value(HERO, "x", 8);
}

TEST(a_loop_that_only_shows_in_play_is_cut_short_and_deaths_are_still_told)
{
    stage("{'attributes': {'health': 1, 'shield': 0}, 'effects': {'again': {'endless': true,"
          " 'ends_when_spent': true, 'modifiers': [{'attribute': 'shield', 'value': 1}],"
          " 'executors': [{'type': 'damage', 'amount': 1}],"
          " 'triggers': [{'on': ['remove'], 'effects': ['again']}]}}}");
    for (int actor = 0; actor < STAGE_ACTORS; actor++) {
        apply(actor, actor, "again");
    }
    assert_true(gameplay_overloads(world) > 0);
    gameplay_damage(world, RIVAL, HERO, 5);
    assert_int_equal(count_events(GAMEPLAY_DEATH), 1);
}

TEST(an_actor_holds_32_effects_and_no_more)
{
    const char *effects = "";
    for (int i = 0; i <= GAMEPLAY_MAX_EFFECTS; i++) {
        effects = region_format(&region, "%s,'e%d': {'endless': true}", effects, i);
    }
    stage(region_format(&region, "{'effects': {%s}}", effects + 1));
    for (int i = 0; i < GAMEPLAY_MAX_EFFECTS; i++) {
        assert_int_equal(gameplay_apply(world, HERO, HERO, i), REFUSAL_NONE);
    }
    assert_int_equal(gameplay_apply(world, HERO, HERO, GAMEPLAY_MAX_EFFECTS), REFUSAL_OVERLOAD);
    assert_int_equal(gameplay_overloads(world), 1);
}

TEST(a_pulse_is_more_work_on_an_actor_who_holds_many_effects)
{
    const char *effects = "";
    for (int i = 0; i < GAMEPLAY_MAX_EFFECTS; i++) {
        effects = region_format(&region,
                                "%s,'e%d': {'endless': true, 'period': 1, 'modifiers': ["
                                "{'attribute': 'x', 'value': 1}, {'attribute': 'y', 'value': 1},"
                                "{'attribute': 'z', 'value': 1}]}",
                                effects, i);
    }
    stage(region_format(&region, "{'attributes': {'x': 0, 'y': 0, 'z': 0}, 'effects': {%s}}",
                        effects + 1));
    for (int i = 0; i < GAMEPLAY_MAX_EFFECTS; i++) {
        gameplay_apply(world, HERO, HERO, i);
    }
    run_ticks(TICKS_PER_SECOND);
    int pulses = GAMEPLAY_MAX_WORK / (4 * 5);
    assert_value(HERO, "x", pulses);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(an_instant_effect_changes_the_base_for_good, release_stage),
        cmocka_unit_test_teardown(a_timed_effect_shows_in_the_bar_and_ends_on_its_tick,
                                  release_stage),
        cmocka_unit_test_teardown(a_period_that_is_no_whole_number_of_ticks_does_not_drift,
                                  release_stage),
        cmocka_unit_test_teardown(an_effect_as_long_as_its_period_pulses_once_whenever_it_starts,
                                  release_stage),
        cmocka_unit_test_teardown(a_periodic_effect_may_also_hold_a_modifier, release_stage),
        cmocka_unit_test_teardown(a_new_stack_restarts_extends_or_keeps_the_time, release_stage),
        cmocka_unit_test_teardown(a_limit_refuses_further_stacks, release_stage),
        cmocka_unit_test_teardown(stacks_are_shared_or_kept_for_each_source, release_stage),
        cmocka_unit_test_teardown(decaying_stacks_fall_away_one_at_a_time, release_stage),
        cmocka_unit_test_teardown(a_condition_may_ask_about_the_tags_of_either_party,
                                  release_stage),
        cmocka_unit_test_teardown(a_condition_may_guard_only_the_reapplication, release_stage),
        cmocka_unit_test_teardown(a_chance_comes_up_about_as_often_as_it_says, release_stage),
        cmocka_unit_test_teardown(executors_run_at_the_moments_that_they_name, release_stage),
        cmocka_unit_test_teardown(a_trigger_reaches_the_source_only_in_the_life_that_began_it,
                                  release_stage),
        cmocka_unit_test_teardown(a_heal_is_left_lying_at_full_health, release_stage),
        cmocka_unit_test_teardown(a_huge_fan_out_is_cut_short_and_costs_other_actors_nothing,
                                  release_stage),
        cmocka_unit_test_teardown(
            a_loop_that_only_shows_in_play_is_cut_short_and_deaths_are_still_told, release_stage),
        cmocka_unit_test_teardown(an_actor_holds_32_effects_and_no_more, release_stage),
        cmocka_unit_test_teardown(a_pulse_is_more_work_on_an_actor_who_holds_many_effects,
                                  release_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
