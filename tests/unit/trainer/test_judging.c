#include "fixture.h"

#define MOVING                                                                                     \
    "'activation': {'responses': ['change_velocity'], 'min_speed': 900, 'max_speed': 900}"

TEST(a_ray_hits_within_the_radius_and_only_ahead)
{
    RangeVector center = {{0, 400, 0}};
    RangeVector at_center = range_direction(range_aim_at(center));
    assert_near(range_ray_test(at_center, center, 50), sqrt(3000 * 3000 + 400 * 400) - 50, 0.05);
    assert_true(
        range_ray_test(range_direction(range_aim_at((RangeVector){{49, 400, 0}})), center, 50) > 0);
    assert_true(
        range_ray_test(range_direction(range_aim_at((RangeVector){{51, 400, 0}})), center, 50) < 0);
    assert_true(range_ray_test((RangeVector){{0, 0, 1}}, (RangeVector){0}, 50) < 0);
    assert_true(range_aim_at((RangeVector){{10, 0, 0}}).yaw > 0 && range_aim_at(center).pitch > 0);
}

static int64_t score_of_shot(Millis offset)
{
    Run *run = start_run("");
    shoot_first(run, FIRST_BEAT + offset);
    int64_t score = run_stats(run)->score;
    assert_near(stats_timing_offset(run_stats(run)), offset / 1000.0, 1e-9);
    assert_near(stats_reaction_time(run_stats(run)), 0.5 + offset / 1000.0, 1e-9);
    run_destroy(run);
    return score;
}

TEST(a_shot_earns_more_the_nearer_it_is_to_the_beat)
{
    assert_int_equal(score_of_shot(0), 1000);
    assert_int_equal(score_of_shot(-150), 600);
    assert_int_equal(score_of_shot(150), 600);
    assert_int_equal(score_of_shot(-450), 200);
}

TEST(only_the_first_shot_on_an_activation_earns_points)
{
    Run *run = start_run(
        "'target': {'health': 300}, 'deactivation': {'conditions': ['on_health_reached_zero']}");
    for (int shot = 0; shot < 3; shot++) {
        shoot_first(run, FIRST_BEAT + shot);
    }
    assert_int_equal(run_stats(run)->score, 1000);
    assert_int_equal(run_stats(run)->shots_landed, 3);
    run_destroy(run);
}

TEST(a_shot_meets_the_target_where_it_was_then)
{
    Run *run = start_run(MOVING);
    run_advance(run, 1300);
    Target target = *first_target(run);
    assert_true(distance_between(place_at(run, &target, 800), place_at(run, &target, 1300)) > 100);
    run_shoot(run, (AimSample){800, aim_on(run, &target, 1300).aim});
    assert_int_equal(run_stats(run)->hits, 0);
    run_shoot(run, aim_on(run, &target, 800));
    assert_int_equal(run_stats(run)->hits, 1);
    run_shoot(run, aim_on(run, &target, 801));
    assert_int_equal(run_stats(run)->shots_landed, 1);
    assert_near(stats_accuracy(run_stats(run)), 1.0 / 3, 1e-9);
    run_destroy(run);
}

TEST(a_shot_that_arrives_after_the_expiry_counts_if_it_was_in_time)
{
    for (Millis late = 0; late <= 1; late++) {
        Run *run = start_run(MOVING);
        run_advance(run, FIRST_EXPIRY + 800);
        const Target *then = run_target_at(run, 1, FIRST_EXPIRY - 1);
        assert_non_null(then);
        assert_null(run_target_at(run, 1, FIRST_EXPIRY));
        assert_int_equal(run_stats(run)->targets, 0);
        run_shoot(run, aim_on(run, then, FIRST_EXPIRY - 1 + late));
        assert_int_equal(run_stats(run)->targets, 1);
        assert_int_equal(run_stats(run)->hits, !late);
        run_destroy(run);
    }
}

TEST(a_late_shot_does_not_end_the_next_activation)
{
    Run *run = start_run(LASTING);
    run_advance(run, FIRST_BEAT + PERIOD);
    run_shoot(run, aim_on(run, first_target(run), FIRST_BEAT));
    assert_int_equal(run_stats(run)->hits, 1);
    assert_true(first_target(run)->active);
    run_destroy(run);
}

TEST(inputs_are_bounded_in_time_and_in_order)
{
    Run *run = start_run("");
    run_advance(run, 5000);
    assert_int_equal(run_shoot(run, (AimSample){5000 - RUN_REWIND - 1}), INPUT_TOO_OLD);
    assert_int_equal(run_shoot(run, (AimSample){5001}), INPUT_TOO_EARLY);
    assert_int_equal(run_shoot(run, (AimSample){5000 - RUN_REWIND}), INPUT_TAKEN);
    assert_int_equal(run_idle(run, 4500), INPUT_TAKEN);
    assert_int_equal(run_track(run, (AimSample){4400}, (AimSample){4499}), INPUT_TOO_OLD);
    run_finish(run);
    assert_int_equal(run_shoot(run, (AimSample){5000}), INPUT_TOO_OLD);
    assert_int_equal(run_stats(run)->shots, 1);
    run_destroy(run);
}

TEST(a_miss_is_known_after_the_rewind_or_at_the_finish)
{
    Run *run = start_run("");
    run_advance(run, FIRST_EXPIRY + RUN_REWIND - 1);
    assert_int_equal(run_stats(run)->targets, 0);
    run_advance(run, FIRST_WAVE + 2 * PERIOD);
    assert_int_equal(run_stats(run)->targets, 1);
    run_finish(run);
    assert_int_equal(run_stats(run)->targets, 2);
    run_destroy(run);
}

/* Hits all but every third target, with each shot arriving that late. */
static RunStats stats_with_lag(Millis lag)
{
    Run *run = start_run("'recent': {'count': 0}");
    for (int id = 1; id <= 30; id++) {
        Millis at = id * PERIOD + 20;
        run_advance(run, at + lag);
        if (id % 3 != 0) {
            run_shoot(run, aim_on(run, run_target_at(run, id, at), at));
        }
    }
    run_advance(run, 31300);
    run_finish(run);
    RunStats stats = *run_stats(run);
    run_destroy(run);
    return stats;
}

TEST(lag_changes_neither_score_nor_streak)
{
    for (Millis lag = 0; lag <= RUN_REWIND; lag += 250) {
        RunStats stats = stats_with_lag(lag);
        assert_int_equal(stats.score, 20 * 947);
        assert_int_equal(stats.best_streak, 2);
        assert_near(stats_completion(&stats), 2.0 / 3, 1e-9);
        int in_heat_map = 0;
        for (int region = 0; region < REGIONS; region++) {
            in_heat_map += 100 * stats.region_targets[region] + stats.region_hits[region];
        }
        assert_int_equal(in_heat_map, 3020);
    }
}

#define TRACKED                                                                                    \
    "'beat': {'min_interval': 1}, "                                                                \
    "'spawning': {'policy': 'upfront'}, 'damage': {'types': ['tracking']}, 'activation': "         \
    "{'renew': true}, 'target': {'lifespan': 0, 'health': 150}, 'deactivation': {'conditions': "   \
    "['on_health_reached_zero']}"

/* Sweeps across a still target in 800 ms, sampled at that interval, and gives the time on it. */
static Millis time_on_target(Millis frame)
{
    Run *run = start_run(TRACKED);
    Aim center = aim_on(run, first_target(run), 0).aim;
    AimSample last = {FIRST_WAVE, {center.yaw - 0.04f, center.pitch}};
    while (last.at < FIRST_WAVE + 800) {
        AimSample next = {min_int(last.at + frame, FIRST_WAVE + 800), center};
        next.aim.yaw += 0.0001f * (float)(next.at - FIRST_WAVE - 400);
        run_advance(run, next.at);
        run_track(run, last, next);
        last = next;
    }
    const RunStats *stats = run_stats(run);
    Millis landed = stats->tracking_landed;
    assert_int_equal(stats->tracking, 800);
    assert_int_equal(stats->score, landed);
    assert_int_equal(first_target(run)->health, 150 * HEALTH_SCALE - 100 * landed);
    assert_int_equal(count_events(run, RUN_TRACKED), 1);
    run_destroy(run);
    return landed;
}

TEST(tracking_does_not_depend_on_the_frame_rate)
{
    const Millis frames[] = {4, 7, 16, 33, 100, 800};
    Millis finest = time_on_target(1);
    assert_in_range(finest, 370, 410);
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        assert_in_range(time_on_target(frames[i]), finest - 1, finest + 1);
    }
}

TEST(late_tracking_carries_across_a_renewal)
{
    Run *run = start_run(TRACKED);
    Target target = *first_target(run);
    for (Millis at = FIRST_WAVE; at < 2000; at += 100) {
        run_advance(run, at + 700);
        assert_int_equal(first_target(run)->id, 1);
        run_track(run, aim_on(run, &target, at), aim_on(run, &target, at + 100));
    }
    assert_int_equal(count_events(run, RUN_DESTROYED), 1);
    wait_until(run, 3400);
    assert_int_equal(run_stats(run)->hits, 2);
    assert_int_equal(run_stats(run)->targets, 2);
    run_destroy(run);
}

TEST(a_tracked_beat_is_a_hit_from_half_of_its_time)
{
    for (Millis tracked = 499; tracked <= 500; tracked++) {
        Run *run = start_run(TRACKED);
        run_advance(run, FIRST_WAVE + PERIOD);
        run_track(run, aim_on(run, first_target(run), FIRST_WAVE),
                  aim_on(run, first_target(run), FIRST_WAVE + tracked));
        wait_until(run, FIRST_WAVE + PERIOD);
        assert_int_equal(run_stats(run)->targets, 1);
        assert_int_equal(run_stats(run)->hits, tracked == 500);
        run_destroy(run);
    }
}

TEST(a_mode_ignores_the_damage_that_it_does_not_have)
{
    Run *run = start_run(TRACKED);
    shoot_first(run, FIRST_BEAT);
    assert_int_equal(run_stats(run)->shots, 0);
    run_destroy(run);

    run = start_run("");
    run_advance(run, FIRST_BEAT);
    run_track(run, aim_on(run, first_target(run), 600), aim_on(run, first_target(run), 900));
    assert_int_equal(run_stats(run)->tracking, 0);
    run_destroy(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_hits_within_the_radius_and_only_ahead),
        cmocka_unit_test(a_shot_earns_more_the_nearer_it_is_to_the_beat),
        cmocka_unit_test(only_the_first_shot_on_an_activation_earns_points),
        cmocka_unit_test(a_shot_meets_the_target_where_it_was_then),
        cmocka_unit_test(a_shot_that_arrives_after_the_expiry_counts_if_it_was_in_time),
        cmocka_unit_test(a_late_shot_does_not_end_the_next_activation),
        cmocka_unit_test(inputs_are_bounded_in_time_and_in_order),
        cmocka_unit_test(a_miss_is_known_after_the_rewind_or_at_the_finish),
        cmocka_unit_test(lag_changes_neither_score_nor_streak),
        cmocka_unit_test(tracking_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(late_tracking_carries_across_a_renewal),
        cmocka_unit_test(a_tracked_beat_is_a_hit_from_half_of_its_time),
        cmocka_unit_test(a_mode_ignores_the_damage_that_it_does_not_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
