#include "support/stage.h"

static const char caster[] =
    "{'attributes': {'health': 100, 'mana': 50, 'damage_dealt': 1},"
    " 'effects': {"
    "  'hit': {'executors': [{'type': 'damage', 'amount': 10}]},"
    "  'rage': {'endless': true, 'modifiers': [{'attribute': 'damage_dealt', 'value': 2}]},"
    "  'armed': {'endless': true, 'tags': ['weapon.sword']},"
    "  'stun': {'seconds': 1, 'tags': ['status.stunned']},"
    "  'silence': {'seconds': 1, 'tags': ['status.silenced']},"
    "  'kick': {'executors': [{'type': 'interrupt', 'tags': ['spell']}]}},"
    " 'cues': {'boom': {}},"
    " 'abilities': {"
    "  'fireball': {'tags': ['spell.fire'], 'blocked_by': ['status.silenced'], 'cooldown': 2,"
    "   'costs': {'mana': 20}, 'cast_seconds': 1, 'effects': ['armed'],"
    "   'actions': [{'type': 'projectile', 'effects': ['hit'], 'impact_cue': 'boom'}]},"
    "  'slash': {'requires': ['weapon']},"
    "  'pact': {'costs': {'health': 50}},"
    "  'roll': {'cancels': ['spell'], 'blocks': ['spell'], 'seconds': 0.5}}}";

TEST(an_ability_pays_at_once_and_is_released_after_its_cast)
{
    stage(caster);
    assert_int_equal(activate(HERO, "fireball"), REFUSAL_NONE);
    assert_value(HERO, "mana", 30);
    run_ticks(29);
    AbilityView view = inspect_ability(world, HERO, 0);
    assert_true(view.casting && view.running && view.ready == 60 && has_tag(HERO, "spell"));
    assert_int_equal(count_events(GAMEPLAY_ACTION), 0);
    run_ticks(1);
    assert_int_equal(last_event(GAMEPLAY_ACTION).deed.action->type, ACTION_PROJECTILE);
    assert_true(has_tag(HERO, "weapon") && !has_tag(HERO, "spell"));
}

TEST(each_refusal_gives_its_reason)
{
    stage(caster);
    assert_int_equal(activate(HERO, "slash"), REFUSAL_MISSING_TAG);
    apply(RIVAL, HERO, "silence");
    assert_int_equal(activate(HERO, "fireball"), REFUSAL_BLOCKED_BY_TAG);
    apply(RIVAL, HERO, "stun");
    assert_int_equal(activate(HERO, "roll"), REFUSAL_STUNNED);
    run_ticks(30);
    activate(HERO, "roll");
    assert_int_equal(activate(HERO, "fireball"), REFUSAL_BLOCKED_BY_ABILITY);
    run_ticks(15);
    assert_int_equal(activate(HERO, "fireball"), REFUSAL_NONE);
    assert_int_equal(activate(HERO, "fireball"), REFUSAL_RUNNING);
    run_ticks(59);
    assert_int_equal(activate(HERO, "fireball"), REFUSAL_COOLDOWN);
    run_ticks(1);
    assert_int_equal(activate(HERO, "fireball"), REFUSAL_NONE);
    run_ticks(60);
    assert_int_equal(gameplay_can_activate(world, HERO, 0), REFUSAL_COST);
    gameplay_remove(world, HERO);
    assert_int_equal(activate(HERO, "roll"), REFUSAL_NOT_ALIVE);
}

TEST(an_ability_activates_once_a_tick_at_most)
{
    stage(caster);
    apply(HERO, HERO, "armed");
    assert_int_equal(activate(HERO, "slash"), REFUSAL_NONE);
    assert_int_equal(activate(HERO, "slash"), REFUSAL_COOLDOWN);
    run_ticks(1);
    assert_int_equal(activate(HERO, "slash"), REFUSAL_NONE);
}

TEST(a_cost_never_takes_the_last_of_health)
{
    stage(caster);
    assert_int_equal(activate(HERO, "pact"), REFUSAL_NONE);
    run_ticks(1);
    assert_int_equal(activate(HERO, "pact"), REFUSAL_COST);
}

TEST(a_cast_is_cancelled_by_an_ability_a_stun_an_interrupt_death_or_the_host)
{
    for (int way = 0; way < 5; way++) {
        stage(caster);
        activate(HERO, "fireball");
        run_ticks(10);
        if (way == 0) {
            activate(HERO, "roll");
        } else if (way < 3) {
            apply(RIVAL, HERO, way == 1 ? "stun" : "kick");
        } else if (way == 3) {
            slay(HERO, RIVAL);
        } else {
            gameplay_cancel(world, HERO, 0);
        }
        assert_false(has_tag(HERO, "spell"));
        run_ticks(60);
        assert_int_equal(count_events(GAMEPLAY_ABILITY_CANCELLED), 1);
        assert_int_equal(count_events(GAMEPLAY_ACTION), 0);
    }
}

TEST(an_action_lands_as_it_was_fired_after_its_source_has_respawned)
{
    stage(caster);
    apply(HERO, HERO, "rage");
    activate(HERO, "fireball");
    run_ticks(30);
    GameplayDeed deed = last_event(GAMEPLAY_ACTION).deed;
    slay(HERO, THIRD);
    gameplay_spawn(world, HERO);
    assert_int_equal(gameplay_can_activate(world, HERO, 0), REFUSAL_NONE);

    gameplay_hit(world, &deed, RIVAL);
    assert_value(RIVAL, "health", 70);
    assert_int_equal(last_event(GAMEPLAY_DAMAGE).instigator, HERO);
    gameplay_impact(world, &deed, (Vec2){3, 4});
    CuePlay play = last_event(GAMEPLAY_CUE_STARTED).play;
    assert_true(play.at_place && play.place.y == 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(an_ability_pays_at_once_and_is_released_after_its_cast,
                                  release_stage),
        cmocka_unit_test_teardown(each_refusal_gives_its_reason, release_stage),
        cmocka_unit_test_teardown(an_ability_activates_once_a_tick_at_most, release_stage),
        cmocka_unit_test_teardown(a_cost_never_takes_the_last_of_health, release_stage),
        cmocka_unit_test_teardown(
            a_cast_is_cancelled_by_an_ability_a_stun_an_interrupt_death_or_the_host, release_stage),
        cmocka_unit_test_teardown(an_action_lands_as_it_was_fired_after_its_source_has_respawned,
                                  release_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
