#include <stdio.h>

#include "fixture.h"

#define KEPT "'destruction': {'conditions': []}"
#define SPAWNS(responses)                                                                          \
    "'spawning': {'policy': 'upfront', 'min_speed': 200, 'max_speed': 200, 'responses': "          \
    "[" responses "]}"
#define ACTIVATES(responses)                                                                       \
    "'activation': {'min_speed': 500, 'max_speed': 500, 'responses': [" responses "]}"
#define DEACTIVATES(responses)                                                                     \
    "'deactivation': {'min_speed': 50, 'max_speed': 50, 'responses': [" responses "]}"

/* A target just after it spawned, was activated, expired and was activated again. */
typedef struct {
    Target spawned;
    Target activated;
    Target deactivated;
    Target activated_again;
    RangeBox box;
} Life;

static Life life_with(const char *spawn, const char *activation, const char *deactivation)
{
    char members[1024];
    snprintf(members, sizeof members,
             KEPT ", 'scaling': {'start': 0.25, 'peak': 2, 'end': 0.5}," SPAWNS("%s") "," ACTIVATES(
                 "%s") "," DEACTIVATES("%s"),
             spawn, activation, deactivation);
    Run *run = start_run(members);
    Life life = {.spawned = *first_target(run), .box = run_layout(run)->box};
    run_advance(run, FIRST_WAVE);
    life.activated = *first_target(run);
    run_advance(run, FIRST_EXPIRY);
    life.deactivated = *first_target(run);
    run_advance(run, FIRST_WAVE + PERIOD);
    life.activated_again = *first_target(run);
    run_destroy(run);
    return life;
}

/* How far the new velocity is from the one that the old direction would give at its speed. */
static double turn_between(const Life *life, const Target *before, const Target *after)
{
    Course unturned = before->course;
    RangeVector signs = course_reflection(&unturned, &life->box, after->course.since);
    for (Axis axis = 0; axis < AXES; axis++) {
        unturned.velocity.along[axis] *=
            signs.along[axis] * (float)(speed_of(after) / speed_of(before));
    }
    return distance_between(unturned.velocity, after->course.velocity);
}

static double gap_between(const Target *a, const Target *b)
{
    return distance_between(a->course.position, b->course.position);
}

static float radius_at(const Target *target, Millis at)
{
    return course_radius(&target->course, at);
}

TEST(with_no_responses_a_target_stays_as_it_is)
{
    Life life = life_with("", "", "");
    assert_near(speed_of(&life.deactivated) + gap_between(&life.spawned, &life.deactivated), 0, 0);
    assert_near(radius_at(&life.activated, FIRST_BEAT), 60, 0);
    assert_near(radius_at(&life.deactivated, FIRST_EXPIRY + 50), 60, 0);
    assert_false(life.deactivated.immune || life.deactivated.hidden || life.deactivated.active);
}

TEST(color_runs_from_start_through_the_peak_to_the_end_and_stays)
{
    Life life = life_with("", "", "");
    assert_int_equal(course_color(&life.spawned.course, 0), 0x5b4b8a);
    assert_int_equal(course_color(&life.activated.course, FIRST_WAVE), 0x56b4e9);
    assert_int_equal(course_color(&life.activated.course, 750), 0xabdaf4);
    assert_int_equal(course_color(&life.activated.course, FIRST_BEAT), 0xffffff);
    assert_int_equal(course_color(&life.deactivated.course, FIRST_EXPIRY + 50), 0xe8590c);
}

TEST(spawn_change_velocity_sets_a_target_moving)
{
    Life life = life_with("'change_velocity'", "", "");
    assert_near(speed_of(&life.spawned), 200, 1e-3);
    assert_near(turn_between(&life, &life.spawned, &life.activated), 0, 1e-3);
    assert_true(gap_between(&life.spawned, &life.activated) > 1);
}

TEST(spawn_change_direction_decides_the_way_that_a_later_speed_takes)
{
    Life life = life_with("'change_direction'", "'change_velocity'", "");
    Life at_once = life_with("'change_direction', 'change_velocity'", "", "");
    assert_near(speed_of(&life.spawned), 0, 0);
    for (Axis axis = 0; axis < AXES; axis++) {
        assert_near(life.activated.course.velocity.along[axis] / 500,
                    at_once.spawned.course.velocity.along[axis] / 200, 1e-6);
    }
}

TEST(spawn_add_immunity_lasts_until_activation_remove_immunity)
{
    Life life = life_with("'add_immunity'", "'remove_immunity'", "");
    assert_true(life.spawned.immune);
    assert_false(life.activated.immune);
}

TEST(activation_add_immunity_stops_only_the_named_damage)
{
    Run *run = start_run(ACTIVATES("'add_immunity'") ", 'target': {'immunity': ['hit']},"
                                                     "'damage': {'types': ['hit', 'tracking']}");
    shoot_first(run, FIRST_BEAT);
    assert_int_equal(first_target(run)->health, 100 * HEALTH_SCALE);
    run_advance(run, FIRST_BEAT + 1);
    run_track(run, aim_on(run, first_target(run), FIRST_BEAT),
              aim_on(run, first_target(run), FIRST_BEAT + 1));
    assert_int_equal(run_stats(run)->shots_landed, 0);
    assert_int_equal(run_stats(run)->hits, 1);
    run_destroy(run);
}

TEST(activation_toggle_immunity_alternates_and_an_immune_turn_is_no_miss)
{
    Life life = life_with("", "'toggle_immunity'", "");
    assert_true(life.activated.immune);
    assert_false(life.activated_again.immune);
    Run *run = start_run(LASTING "," ACTIVATES("'toggle_immunity'"));
    wait_until(run, FIRST_EXPIRY + 3 * PERIOD);
    assert_int_equal(run_stats(run)->targets, 2);
    run_destroy(run);
}

TEST(activation_change_direction_keeps_the_speed)
{
    Life life = life_with("'change_velocity'", "'change_direction'", "");
    assert_near(speed_of(&life.activated), 200, 1e-3);
    assert_true(turn_between(&life, &life.spawned, &life.activated) > 1);
}

TEST(activation_change_velocity_keeps_the_direction)
{
    Life life = life_with("'change_velocity'", "'change_velocity'", "");
    assert_near(speed_of(&life.activated), 500, 1e-3);
    assert_near(turn_between(&life, &life.spawned, &life.activated), 0, 1e-3);
}

TEST(activation_apply_consecutive_target_scale_follows_the_streak)
{
    Run *run = start_run(
        ACTIVATES("'apply_consecutive_target_scale'") ", 'scaling': "
                                                      "{'consecutive': 0.5, 'start_threshold': 1, "
                                                      "'end_threshold': 3}");
    const float radii[] = {60, 60, 45, 30, 30};
    for (int streak = 0; streak < (int)COUNT_OF(radii); streak++) {
        run_advance(run, FIRST_BEAT + streak * PERIOD);
        assert_near(radius_at(first_target(run), run_now(run)), radii[streak], 1e-4);
        shoot_first(run, run_now(run));
    }
    wait_until(run, FIRST_EXPIRY + 5 * PERIOD);
    run_advance(run, FIRST_BEAT + 6 * PERIOD);
    assert_near(radius_at(first_target(run), run_now(run)), 60, 0);
    run_destroy(run);
}

#define SCALES "'apply_lifetime_target_scaling'"

TEST(activation_apply_lifetime_target_scaling_peaks_on_the_beat)
{
    Life life = life_with("", SCALES, "");
    assert_near(radius_at(&life.activated, FIRST_WAVE), 15, 0);
    assert_near(radius_at(&life.activated, 750), 67.5, 1e-4);
    assert_near(radius_at(&life.activated, FIRST_BEAT), 120, 0);
    assert_near(radius_at(&life.deactivated, FIRST_EXPIRY + 50), 30, 0);
}

TEST(deactivation_remove_immunity)
{
    Life life = life_with("'add_immunity'", "", "'remove_immunity'");
    assert_true(life.activated.immune && !life.deactivated.immune);
}

TEST(deactivation_add_immunity)
{
    Life life = life_with("", "'remove_immunity'", "'add_immunity'");
    assert_true(!life.activated.immune && life.deactivated.immune);
}

TEST(deactivation_toggle_immunity)
{
    assert_true(life_with("", "", "'toggle_immunity'").deactivated.immune);
    assert_false(life_with("'add_immunity'", "", "'toggle_immunity'").deactivated.immune);
}

TEST(deactivation_apply_deactivated_target_scale_multiplier)
{
    Life life = life_with("", "", "'apply_deactivated_target_scale_multiplier'");
    assert_near(radius_at(&life.deactivated, FIRST_EXPIRY), 45, 0);
    assert_near(radius_at(&life.activated_again, FIRST_BEAT + PERIOD), 45, 0);
}

/* The radius after a second hit, which came at half the size of the first. */
static float radius_after_streak(const char *members)
{
    Run *run = start_run(members);
    shoot_first(run, FIRST_BEAT);
    shoot_first(run, FIRST_WAVE + PERIOD);
    float radius = radius_at(first_target(run), run_now(run));
    run_destroy(run);
    return radius;
}

#define HALVED                                                                                     \
    LASTING "," ACTIVATES(                                                                         \
        SCALES ", 'apply_consecutive_target_scale'") ", 'scaling': {'consecutive': 0.5, "          \
                                                     "'start_threshold': 0, 'end_threshold': 1},"

TEST(deactivation_reset_scale_to_spawned_scale)
{
    assert_near(radius_after_streak(HALVED DEACTIVATES("")), 15, 0);
    assert_near(radius_after_streak(HALVED DEACTIVATES("'reset_scale_to_spawned_scale'")), 60, 0);
}

TEST(deactivation_reset_scale_to_activated_scale)
{
    assert_near(radius_after_streak(HALVED DEACTIVATES("'reset_scale_to_activated_scale'")), 30, 0);
}

TEST(deactivation_reset_position_to_spawned_position)
{
    Life life = life_with("'change_velocity'", "", "'reset_position_to_spawned_position'");
    assert_near(gap_between(&life.deactivated, &life.spawned), 0, 0);
}

TEST(deactivation_reset_position_to_activated_position)
{
    Life life = life_with("'change_velocity'", "", "'reset_position_to_activated_position'");
    assert_near(gap_between(&life.deactivated, &life.activated), 0, 0);
    assert_true(gap_between(&life.deactivated, &life.spawned) > 1);
}

TEST(deactivation_reset_color_to_inactive_color)
{
    Life life = life_with("", "", "'reset_color_to_inactive_color'");
    assert_int_equal(course_color(&life.deactivated.course, FIRST_EXPIRY), 0x5b4b8a);
}

TEST(deactivation_shrink_quick_grow_slow)
{
    Life life = life_with("", "", "'shrink_quick_grow_slow'");
    assert_near(radius_at(&life.deactivated, FIRST_EXPIRY), 60, 0);
    assert_near(radius_at(&life.deactivated, FIRST_EXPIRY + 80), 18, 1e-4);
    assert_near(radius_at(&life.deactivated, FIRST_EXPIRY + 280), 39, 1e-4);
    assert_near(radius_at(&life.deactivated, FIRST_EXPIRY + 480), 60, 0);
    assert_near(radius_at(&life.activated_again, FIRST_WAVE + PERIOD), 60, 0);
}

static int events_of_a_hit(const char *members, RunEventType type)
{
    Run *run = start_run(members);
    shoot_first(run, FIRST_BEAT);
    int count = count_events(run, type);
    run_destroy(run);
    return count;
}

TEST(deactivation_play_explosion_effect)
{
    assert_int_equal(events_of_a_hit(LASTING, RUN_EXPLODED), 0);
    assert_int_equal(
        events_of_a_hit(LASTING "," DEACTIVATES("'play_explosion_effect'"), RUN_EXPLODED), 1);
}

TEST(deactivation_destroy)
{
    assert_int_equal(events_of_a_hit(LASTING, RUN_DESTROYED), 0);
    assert_int_equal(events_of_a_hit(LASTING "," DEACTIVATES("'destroy'"), RUN_DESTROYED), 1);
}

TEST(deactivation_hide_target_lasts_until_the_next_activation)
{
    Life life = life_with("", "", "'hide_target'");
    assert_true(life.deactivated.hidden && !life.activated_again.hidden);
}

TEST(deactivation_change_direction_keeps_the_speed)
{
    Life life = life_with("'change_velocity'", "", "'change_direction'");
    assert_near(speed_of(&life.deactivated), 200, 1e-3);
    assert_true(turn_between(&life, &life.activated, &life.deactivated) > 1);
}

TEST(deactivation_change_velocity_keeps_the_direction)
{
    Life life = life_with("'change_velocity'", "", "'change_velocity'");
    assert_near(speed_of(&life.deactivated), 50, 1e-3);
    assert_near(turn_between(&life, &life.activated, &life.deactivated), 0, 1e-3);
}

TEST(deactivation_reactivate_does_not_wait_for_a_beat)
{
    Life life = life_with("", "", "'reactivate'");
    assert_true(life.deactivated.active);
    assert_int_equal(life.deactivated.beat, FIRST_EXPIRY + 500);
}

TEST(a_moving_target_bounces_inside_the_box_and_keeps_its_speed)
{
    Run *run = start_run(KEPT "," SPAWNS(
        "'change_velocity'") ", 'area': {'width': 300, 'height': 200, 'depth': 100}");
    const RangeBox *box = &run_layout(run)->box;
    RangeVector last = first_target(run)->course.position;
    double travelled = 0;
    for (Millis at = 1; at <= 60000; at++) {
        run_advance(run, at);
        RangeVector place = place_at(run, first_target(run), at);
        for (Axis axis = 0; axis < AXES; axis++) {
            assert_true(place.along[axis] >= box->low.along[axis]);
            assert_true(place.along[axis] <= box->high.along[axis]);
        }
        assert_true(distance_between(last, place) < 0.201);
        travelled += distance_between(last, place);
        last = place;
    }
    assert_near(travelled, 200 * 60, 20);
    run_destroy(run);
}

TEST(movement_keeps_to_its_axes)
{
    Run *run = start_run(
        SPAWNS("'change_velocity'") ", 'area': {'depth': 500, 'movement_axes': ['vertical']}");
    assert_near(fabsf(first_target(run)->course.velocity.along[AXIS_VERTICAL]), 200, 1e-3);
    assert_near(speed_of(first_target(run)), 200, 1e-3);
    run_destroy(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_responses_a_target_stays_as_it_is),
        cmocka_unit_test(color_runs_from_start_through_the_peak_to_the_end_and_stays),
        cmocka_unit_test(spawn_change_velocity_sets_a_target_moving),
        cmocka_unit_test(spawn_change_direction_decides_the_way_that_a_later_speed_takes),
        cmocka_unit_test(spawn_add_immunity_lasts_until_activation_remove_immunity),
        cmocka_unit_test(activation_add_immunity_stops_only_the_named_damage),
        cmocka_unit_test(activation_toggle_immunity_alternates_and_an_immune_turn_is_no_miss),
        cmocka_unit_test(activation_change_direction_keeps_the_speed),
        cmocka_unit_test(activation_change_velocity_keeps_the_direction),
        cmocka_unit_test(activation_apply_consecutive_target_scale_follows_the_streak),
        cmocka_unit_test(activation_apply_lifetime_target_scaling_peaks_on_the_beat),
        cmocka_unit_test(deactivation_remove_immunity),
        cmocka_unit_test(deactivation_add_immunity),
        cmocka_unit_test(deactivation_toggle_immunity),
        cmocka_unit_test(deactivation_apply_deactivated_target_scale_multiplier),
        cmocka_unit_test(deactivation_reset_scale_to_spawned_scale),
        cmocka_unit_test(deactivation_reset_scale_to_activated_scale),
        cmocka_unit_test(deactivation_reset_position_to_spawned_position),
        cmocka_unit_test(deactivation_reset_position_to_activated_position),
        cmocka_unit_test(deactivation_reset_color_to_inactive_color),
        cmocka_unit_test(deactivation_shrink_quick_grow_slow),
        cmocka_unit_test(deactivation_play_explosion_effect),
        cmocka_unit_test(deactivation_destroy),
        cmocka_unit_test(deactivation_hide_target_lasts_until_the_next_activation),
        cmocka_unit_test(deactivation_change_direction_keeps_the_speed),
        cmocka_unit_test(deactivation_change_velocity_keeps_the_direction),
        cmocka_unit_test(deactivation_reactivate_does_not_wait_for_a_beat),
        cmocka_unit_test(a_moving_target_bounces_inside_the_box_and_keeps_its_speed),
        cmocka_unit_test(movement_keeps_to_its_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
