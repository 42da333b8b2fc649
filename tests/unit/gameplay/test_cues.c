#include "support/stage.h"

/* The cue "c" has these fields, and lasts a second. */
static void stage_cue(const char *fields)
{
    stage(region_format(&region,
                        "{'attributes': {'health': 1}, 'cues': {'c': {'seconds': 1, %s}},"
                        " 'effects': {'fire': {'cues': ['c']},"
                        " 'hold': {'seconds': 3, 'cues': ['c']},"
                        " 'hide': {'endless': true, 'tags': ['status.hidden']}},"
                        " 'abilities': {'chant': {'cast_seconds': 2, 'cast_cues': ['c']}}}",
                        fields));
}

#define assert_cues(started, ended)                                                                \
    do {                                                                                           \
        assert_int_equal(count_events(GAMEPLAY_CUE_STARTED), started);                             \
        assert_int_equal(count_events(GAMEPLAY_CUE_ENDED), ended);                                 \
    } while (0)

TEST(a_plain_cue_is_one_event)
{
    stage_cue("'look': 'ring'");
    apply(HERO, HERO, "fire");
    apply(HERO, HERO, "fire");
    run_ticks(60);
    assert_cues(2, 0);
    assert_int_equal(last_event(GAMEPLAY_CUE_STARTED).play.id, 0);
}

TEST(a_unique_cue_plays_once_for_each_actor_or_once_in_all)
{
    const char *scopes[] = {"'unique': 'global'", "'unique': 'actor'"};
    for (int i = 0; i < 2; i++) {
        stage_cue(scopes[i]);
        apply(HERO, HERO, "fire");
        apply(HERO, HERO, "fire");
        apply(HERO, RIVAL, "fire");
        assert_cues(1 + i, 0);
        run_ticks(30);
        apply(HERO, RIVAL, "fire");
        assert_cues(2 + i, 1 + i);
    }
}

TEST(a_wall_cue_goes_on_while_the_game_stands_still)
{
    const char *clocks[] = {"game", "wall"};
    for (int wall = 0; wall < 2; wall++) {
        stage_cue(
            region_format(&region, "'clock': '%s', 'unique': 'actor', 'delay': 1", clocks[wall]));
        apply(HERO, HERO, "fire");
        for (int i = 0; i < 60; i++) {
            gameplay_step_wall(world);
        }
        assert_cues(wall, wall);
        run_ticks(60);
        assert_cues(1, 1);
    }
}

TEST(a_tag_blocks_a_cue)
{
    stage_cue("'blocked_by': ['status']");
    apply(HERO, HERO, "hide");
    apply(HERO, HERO, "fire");
    assert_cues(0, 0);
    apply(HERO, RIVAL, "fire");
    assert_cues(1, 0);
}

TEST(a_tag_ends_a_cue)
{
    stage_cue("'ended_by': ['status.hidden']");
    apply(HERO, HERO, "fire");
    apply(HERO, HERO, "hide");
    assert_cues(1, 1);
    assert_int_equal(last_event(GAMEPLAY_CUE_ENDED).play.id,
                     last_event(GAMEPLAY_CUE_STARTED).play.id);
}

TEST(a_cue_may_share_the_lifetime_of_its_effect_or_ability)
{
    stage_cue("'lifetime': 'activator'");
    apply(HERO, HERO, "hold");
    activate(RIVAL, "chant");
    run_ticks(30);
    apply(HERO, HERO, "hold");
    CuePlay plays[GAMEPLAY_MAX_CUES];
    assert_int_equal(inspect_cues(world, HERO, plays), 1);
    run_ticks(29);
    assert_cues(2, 0);
    run_ticks(1);
    assert_cues(2, 1);
    run_ticks(60);
    assert_cues(2, 2);
    assert_int_equal(inspect_cues(world, HERO, plays), 0);
}

TEST(death_ends_the_lasting_cues_on_an_actor)
{
    stage_cue("'unique': 'global'");
    apply(HERO, HERO, "fire");
    slay(HERO, RIVAL);
    assert_cues(1, 1);
}

TEST(a_delayed_cue_still_plays_when_its_activator_and_actor_are_gone)
{
    stage_cue("'delay': 2");
    apply(HERO, HERO, "hold");
    slay(HERO, RIVAL);
    run_ticks(59);
    assert_cues(0, 0);
    run_ticks(1);
    assert_true(last_event(GAMEPLAY_CUE_STARTED).play.actor_gone);
}

TEST(a_delayed_cue_that_shares_a_lifetime_never_starts_after_its_end)
{
    stage_cue("'delay': 2, 'lifetime': 'activator'");
    apply(HERO, HERO, "hold");
    end_effect(HERO, "hold");
    run_ticks(120);
    assert_cues(0, 0);
}

TEST(cues_past_an_actors_room_are_dropped_and_counted)
{
    stage_cue("'delay': 1");
    for (int i = 0; i <= GAMEPLAY_MAX_CUES; i++) {
        apply(HERO, HERO, "fire");
    }
    run_ticks(30);
    assert_cues(GAMEPLAY_MAX_CUES, 0);
    assert_int_equal(gameplay_overloads(world), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_plain_cue_is_one_event, release_stage),
        cmocka_unit_test_teardown(a_unique_cue_plays_once_for_each_actor_or_once_in_all,
                                  release_stage),
        cmocka_unit_test_teardown(a_wall_cue_goes_on_while_the_game_stands_still, release_stage),
        cmocka_unit_test_teardown(a_tag_blocks_a_cue, release_stage),
        cmocka_unit_test_teardown(a_tag_ends_a_cue, release_stage),
        cmocka_unit_test_teardown(a_cue_may_share_the_lifetime_of_its_effect_or_ability,
                                  release_stage),
        cmocka_unit_test_teardown(death_ends_the_lasting_cues_on_an_actor, release_stage),
        cmocka_unit_test_teardown(a_delayed_cue_still_plays_when_its_activator_and_actor_are_gone,
                                  release_stage),
        cmocka_unit_test_teardown(a_delayed_cue_that_shares_a_lifetime_never_starts_after_its_end,
                                  release_stage),
        cmocka_unit_test_teardown(cues_past_an_actors_room_are_dropped_and_counted, release_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
