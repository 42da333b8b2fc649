#include "support/stage.h"

static const char fighter[] =
    "{'attributes': {'health': 100, 'max_health': 100, 'shield': 0, 'damage_dealt': 1,"
    "  'damage_taken': 1},"
    " 'effects': {"
    "  'hit': {'executors': [{'type': 'damage', 'amount': 30}]},"
    "  'pierce': {'executors': [{'type': 'damage', 'amount': 30, 'ignores_shield': true}]},"
    "  'bite': {'executors': [{'type': 'damage', 'amount': 30, 'drain': 0.5}]},"
    "  'overkill': {'executors': [{'type': 'damage', 'amount': 500}, {'type': 'heal', 'amount': 9},"
    "   {'type': 'damage', 'amount': 500}]},"
    "  'burn': {'seconds': 9, 'period': 1, 'executors': [{'type': 'damage', 'amount': 40}]},"
    "  'wound': {'modifiers': [{'attribute': 'health', 'value': -100}]},"
    "  'doom': {'seconds': 9, 'modifiers': [{'attribute': 'health', 'op': 'override', 'value': "
    "0}]},"
    "  'wither': {'seconds': 9, 'modifiers': [{'attribute': 'max_health', 'value': -100}]},"
    "  'rage': {'endless': true, 'modifiers': [{'attribute': 'damage_dealt', 'value': 1}]},"
    "  'armour': {'endless': true, 'modifiers': [{'attribute': 'damage_taken', 'value': -0.75}]},"
    "  'ghost': {'seconds': 1, 'tags': ['status.invulnerable']},"
    "  'bubble': {'seconds': 1, 'ends_when_spent': true, 'tags': ['bubble'],"
    "   'modifiers': [{'attribute': 'shield', 'value': 40}]}},"
    " 'cues': {'ding': {}, 'fanfare': {}},"
    " 'experience': {'per_kill': 1000, 'per_damage': 1, 'cue': 'ding', 'levels': ["
    "  {'experience': 2000, 'raises': {'max_health': 10}},"
    "  {'experience': 3000, 'raises': {'max_health': 20}, 'effects': ['rage']},"
    "  {'experience': 4000, 'cue': 'fanfare'}]}}";

TEST(damage_is_an_event_with_its_instigator_and_both_multipliers)
{
    stage(fighter);
    apply(HERO, HERO, "rage");
    apply(RIVAL, RIVAL, "armour");
    apply(HERO, RIVAL, "hit");
    GameplayEvent event = last_event(GAMEPLAY_DAMAGE);
    assert_true(event.actor == RIVAL && event.instigator == HERO);
    assert_near(event.damage.health, 15, 0);
    assert_value(RIVAL, "health", 85);
}

static const char altered[] =
    "{'attributes': {'health': 100, 'max_health': 100, 'shield': 0, 'mana': 40},"
    " 'abilities': {'spell': {'costs': {'mana': 30}}}, 'effects': {"
    "  'frail': {'seconds': 1, 'modifiers': [{'attribute': 'health', 'op': 'multiply',"
    "   'value': 0.5}]},"
    "  'hale': {'seconds': 1, 'modifiers': [{'attribute': 'health', 'value': 50}]},"
    "  'wise': {'seconds': 1, 'modifiers': [{'attribute': 'mana', 'op': 'multiply', 'value': 2}]},"
    "  'bubble': {'seconds': 1, 'modifiers': [{'attribute': 'shield', 'value': 50},"
    "   {'attribute': 'shield', 'op': 'multiply', 'value': 2}]}}}";

TEST(damage_and_costs_take_their_own_amount_from_a_multiplied_attribute)
{
    stage(altered);
    apply(HERO, HERO, "bubble");
    gameplay_damage(world, RIVAL, HERO, 25);
    assert_value(HERO, "shield", 75);

    apply(HERO, HERO, "wise");
    assert_int_equal(gameplay_activate(world, HERO, 0), REFUSAL_NONE);
    assert_value(HERO, "mana", 50);

    apply(HERO, RIVAL, "frail");
    gameplay_damage(world, HERO, RIVAL, 25);
    assert_value(RIVAL, "health", 25);
    gameplay_damage(world, HERO, RIVAL, 25);
    assert_false(gameplay_alive(world, RIVAL));
}

TEST(health_that_the_maximum_hides_does_not_blunt_a_large_hit)
{
    stage(altered);
    apply(HERO, HERO, "hale");
    gameplay_damage(world, RIVAL, HERO, 120);
    assert_value(HERO, "health", 30);

    apply(RIVAL, RIVAL, "hale");
    gameplay_damage(world, HERO, RIVAL, 1000);
    assert_false(gameplay_alive(world, RIVAL));
}

TEST(a_shield_absorbs_until_it_is_spent_and_leaves_no_debt)
{
    stage(fighter);
    apply(HERO, HERO, "bubble");
    apply(RIVAL, HERO, "hit");
    apply(RIVAL, HERO, "pierce");
    assert_value(HERO, "shield", 10);
    assert_value(HERO, "health", 70);
    apply(RIVAL, HERO, "hit");
    assert_near(last_event(GAMEPLAY_DAMAGE).damage.absorbed, 10, 0);
    assert_value(HERO, "health", 50);
    assert_false(has_tag(HERO, "bubble"));

    apply(HERO, HERO, "bubble");
    apply(RIVAL, HERO, "hit");
    run_ticks(30);
    assert_value(HERO, "shield", 0);
    apply(HERO, HERO, "bubble");
    assert_value(HERO, "shield", 40);
}

TEST(a_drain_heals_by_the_health_that_was_really_lost)
{
    stage(fighter);
    gameplay_damage(world, GAMEPLAY_NOBODY, HERO, 50);
    gameplay_damage(world, GAMEPLAY_NOBODY, RIVAL, 90);
    apply(HERO, RIVAL, "bite");
    assert_value(HERO, "health", 55);
}

TEST(health_reaching_zero_by_any_route_is_one_death)
{
    const char *routes[] = {"overkill", "burn", "wound", "doom", "wither"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        stage(fighter);
        apply(HERO, RIVAL, routes[i]);
        run_ticks(300);
        assert_int_equal(apply(THIRD, RIVAL, "hit"), REFUSAL_NOT_ALIVE);
        slay(RIVAL, THIRD);
        assert_int_equal(count_events(GAMEPLAY_DEATH), 1);
        assert_int_equal(last_event(GAMEPLAY_DEATH).instigator, HERO);
        assert_false(gameplay_alive(world, RIVAL));
        assert_value(RIVAL, "health", 0);
    }
}

TEST(ten_hits_of_a_tenth_kill)
{
    stage("{'attributes': {'health': 1}}");
    for (int i = 0; i < 10; i++) {
        assert_true(gameplay_alive(world, HERO));
        gameplay_damage(world, RIVAL, HERO, 0.1);
    }
    assert_false(gameplay_alive(world, HERO));
}

TEST(nothing_kills_while_play_is_harmless)
{
    const char *routes[] = {"overkill", "burn", "wound", "doom", "wither"};
    stage(fighter);
    gameplay_set_harmless(world, true);
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        apply(HERO, RIVAL, routes[i]);
    }
    run_ticks(300);
    gameplay_set_harmless(world, false);
    assert_int_equal(count_events(GAMEPLAY_DEATH) + count_events(GAMEPLAY_DAMAGE), 0);
    assert_value(RIVAL, "health", 100);
    assert_near(gameplay_experience(world, HERO), 0, 0);
}

TEST(protection_lasts_its_ticks_and_no_longer_than_a_life)
{
    stage(fighter);
    gameplay_protect(world, HERO, 10);
    gameplay_protect(world, RIVAL, 100);
    run_ticks(9);
    apply(RIVAL, HERO, "hit");
    assert_value(HERO, "health", 100);
    run_ticks(1);
    apply(RIVAL, HERO, "hit");
    assert_value(HERO, "health", 70);
    gameplay_spawn(world, RIVAL);
    assert_false(gameplay_has_tag(world, RIVAL, TAG_INVULNERABLE));
    slay(RIVAL, GAMEPLAY_NOBODY);
    assert_int_equal(last_event(GAMEPLAY_DEATH).instigator, GAMEPLAY_NOBODY);
}

TEST(a_doom_that_outlasts_invulnerability_kills_then)
{
    stage(fighter);
    apply(HERO, HERO, "ghost");
    apply(RIVAL, HERO, "doom");
    run_ticks(29);
    assert_true(gameplay_alive(world, HERO));
    run_ticks(1);
    assert_false(gameplay_alive(world, HERO));
}

TEST(a_removal_is_no_death)
{
    stage(fighter);
    apply(RIVAL, HERO, "burn");
    gameplay_remove(world, HERO);
    gameplay_spawn(world, HERO);
    run_ticks(300);
    assert_int_equal(count_events(GAMEPLAY_DEATH), 0);
    assert_value(HERO, "health", 100);
}

TEST(the_dead_earn_experience_from_what_they_left_burning)
{
    stage(fighter);
    apply(HERO, RIVAL, "burn");
    apply(HERO, HERO, "overkill");
    run_ticks(90);
    assert_near(gameplay_experience(world, HERO), 1100, 0);
    gameplay_give_experience(world, HERO, 900);
    gameplay_spawn(world, HERO);
    assert_int_equal(gameplay_level(world, HERO), 2);
    assert_value(HERO, "health", 110);
}

TEST(one_gain_may_cross_several_levels)
{
    stage(fighter);
    gameplay_give_experience(world, HERO, 1999);
    assert_int_equal(gameplay_level(world, HERO), 1);
    gameplay_give_experience(world, HERO, 1e9);
    assert_int_equal(count_events(GAMEPLAY_LEVEL), 3);
    assert_int_equal(last_event(GAMEPLAY_LEVEL).level, 4);
    assert_int_equal(count_events(GAMEPLAY_CUE_STARTED), 3);
    assert_string_equal(last_event(GAMEPLAY_CUE_STARTED).play.cue->name, "fanfare");
    assert_value(HERO, "max_health", 130);
    assert_value(HERO, "damage_dealt", 2);
    gameplay_spawn(world, HERO);
    assert_value(HERO, "health", 130);
}

TEST(the_hash_follows_the_state)
{
    stage(fighter);
    uint64_t fresh = gameplay_hash(world, HERO, 0);
    assert_true(gameplay_hash(world, RIVAL, 0) == fresh);
    apply(HERO, HERO, "ghost");
    assert_true(gameplay_hash(world, HERO, 0) != fresh);
    run_ticks(30);
    assert_true(gameplay_hash(world, HERO, 0) == fresh);
    gameplay_damage(world, GAMEPLAY_NOBODY, HERO, 1);
    assert_true(gameplay_hash(world, HERO, 0) != fresh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(damage_is_an_event_with_its_instigator_and_both_multipliers,
                                  release_stage),
        cmocka_unit_test_teardown(
            damage_and_costs_take_their_own_amount_from_a_multiplied_attribute, release_stage),
        cmocka_unit_test_teardown(health_that_the_maximum_hides_does_not_blunt_a_large_hit,
                                  release_stage),
        cmocka_unit_test_teardown(a_shield_absorbs_until_it_is_spent_and_leaves_no_debt,
                                  release_stage),
        cmocka_unit_test_teardown(a_drain_heals_by_the_health_that_was_really_lost, release_stage),
        cmocka_unit_test_teardown(health_reaching_zero_by_any_route_is_one_death, release_stage),
        cmocka_unit_test_teardown(ten_hits_of_a_tenth_kill, release_stage),
        cmocka_unit_test_teardown(nothing_kills_while_play_is_harmless, release_stage),
        cmocka_unit_test_teardown(protection_lasts_its_ticks_and_no_longer_than_a_life,
                                  release_stage),
        cmocka_unit_test_teardown(a_doom_that_outlasts_invulnerability_kills_then, release_stage),
        cmocka_unit_test_teardown(a_removal_is_no_death, release_stage),
        cmocka_unit_test_teardown(the_dead_earn_experience_from_what_they_left_burning,
                                  release_stage),
        cmocka_unit_test_teardown(one_gain_may_cross_several_levels, release_stage),
        cmocka_unit_test_teardown(the_hash_follows_the_state, release_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
