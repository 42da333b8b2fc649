#include "fixture.h"

#define GRID "'area': {'distribution': 'grid'}, 'grid': {'columns': 12, 'rows': 6}"

/* Lets every target expire, and hands over each one that spawns, while it is the newest event. */
static void watch_spawns(const char *members, int spawns, EventReader *read, void *context)
{
    Mode mode = mode_with(members);
    for (uint64_t seed = 1; spawns > 0; seed++) {
        Run *run = run_create(
            (RunDefinition){.mode = &mode, .seed = seed, .duration = 3600000, .steers = seed % 2});
        int before = spawns;
        for (Millis at = 0; at < run_duration(run) && spawns > 0; at += 100) {
            run_advance(run, at);
            RunEvents events = run_events(run);
            for (int i = 0; i < events.count; i++) {
                if (events.items[i].type == RUN_SPAWNED) {
                    read(run, &events.items[i], context);
                    spawns--;
                }
            }
            run_clear_events(run);
        }
        assert_true(spawns < before);
        run_destroy(run);
    }
}

static void assert_clear_of_others(const Run *run, const RunEvent *spawn, void *context)
{
    (void)context;
    const Target *spawned = &spawn->target;
    float room = mode_largest_radius(run_mode(run));
    for (int i = 0; run_target(run, i)->id < spawned->id; i++) {
        const Target *other = run_target(run, i);
        double distance =
            distance_between(spawned->course.position, place_at(run, other, spawn->at));
        bool shares_area = memcmp(&other->area, &spawned->area, sizeof(Area)) == 0;
        if (distance < 2 * room || shares_area || course_radius(&other->course, spawn->at) > room) {
            fail_msg("Targets %d and %d are %g apart.", other->id, spawned->id, distance);
        }
    }
}

/* Waves fall on the steps of watch_spawns, so all that a spawn had to avoid is still there. */
#define CROWDED                                                                                    \
    "'beat': {'tempo': 300, 'min_interval': 0.1}, 'activation': {'count': 8, 'responses': "        \
    "['apply_lifetime_target_scaling']}, 'scaling': {'peak': 1.25},"

TEST(no_target_overlaps_another_in_a_million_spawns)
{
    const char *const modes[] = {
        CROWDED "'spawning': {'count': 8}, 'target': {'radius': 47.3, 'radius_variation': 0.5}",
        CROWDED
        "'spawning': {'count': 8, 'responses': ['change_velocity']}, 'area': {'depth': 200}",
        CROWDED "'spawning': {'count': 4}, 'area': {'distribution': 'edge_only', 'width': 3200}",
        CROWDED "'spawning': {'count': 7}, 'target': {'radius': 5}, 'area': {'distribution': "
                "'headshot_height_only'}",
        CROWDED GRID
        ", 'spawning': {'count': 7, 'selection': 'nearby_grid_block'}, 'target': {'radius': 33.3}",
    };
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        watch_spawns(modes[i], 1000000 / COUNT_OF(modes), assert_clear_of_others, NULL);
    }
}

typedef struct {
    AreaSet areas;
    RangeBox extent;
    Area last;
    int bordering;
} Spread;

static void note_spread(const Run *run, const RunEvent *spawn, void *context)
{
    (void)run;
    Spread *spread = context;
    Area area = spawn->target.area;
    area_set_add(&spread->areas, area);
    spread->bordering +=
        max_int(abs(area.row - spread->last.row), abs(area.column - spread->last.column)) == 1;
    spread->last = area;
    for (Axis axis = 0; axis < AXES; axis++) {
        float along = spawn->target.course.position.along[axis];
        spread->extent.low.along[axis] = min_float(spread->extent.low.along[axis], along);
        spread->extent.high.along[axis] = max_float(spread->extent.high.along[axis], along);
    }
}

static Spread spread_of(const char *members, int spawns)
{
    Spread spread = {0};
    watch_spawns(members, spawns, note_spread, &spread);
    return spread;
}

TEST(the_full_range_uses_all_1280_areas_and_its_depth)
{
    Spread spread = spread_of("'area': {'width': 3200, 'depth': 520}", 40000);
    assert_int_equal(area_set_count(&spread.areas), 1280);
    assert_near(distance_between(spread.extent.low, (RangeVector){{-1600, -500, 0}}), 0, 2);
    assert_near(distance_between(spread.extent.high, (RangeVector){{1600, 500, 500}}), 0, 2);
}

TEST(headshot_height_is_level_with_the_eye)
{
    Spread spread = spread_of("'area': {'distribution': 'headshot_height_only'}", 2000);
    assert_int_equal(area_set_count(&spread.areas), 40);
    assert_near(spread.extent.low.along[AXIS_VERTICAL], 0, 0);
    assert_near(spread.extent.high.along[AXIS_VERTICAL], 0, 0);
}

TEST(the_edge_is_the_outermost_areas)
{
    Spread spread = spread_of("'area': {'distribution': 'edge_only'}", 5000);
    for (int row = 0; row < AREA_ROWS; row++) {
        bool is_outer = row == 0 || row == AREA_ROWS - 1;
        assert_int_equal(spread.areas.rows[row], is_outer ? mask_below(40) : 1 | mask_of(39));
    }
}

static void assert_on_vertex(const Run *run, const RunEvent *spawn, void *context)
{
    (void)context;
    assert_int_equal(run_layout(run)->area_size, 145);
    Area area = spawn->target.area;
    RangeVector vertex = {{145.0f * (float)(area.column - 2), 145.0f * (float)(2 - area.row)}};
    assert_near(distance_between(spawn->target.course.position, vertex), 0, 0);
    assert_int_equal(spawn->target.region, area.row * REGIONS_ACROSS + area.column);
}

TEST(a_grid_takes_its_cell_from_size_and_spacing_and_spawns_on_vertices)
{
    watch_spawns(
        "'area': {'distribution': 'grid'}, 'grid': {'spacing': 45}, 'target': {'radius': 50}", 200,
        assert_on_vertex, NULL);
}

TEST(bordering_selection_spawns_beside_the_last_target)
{
    assert_true(spread_of(GRID ", 'spawning': {'selection': 'bordering'}", 1000).bordering >= 999);
    assert_true(spread_of(GRID, 1000).bordering < 200);
}

/* Of the blocks after the first, how many touch an area that was recent. Each must be 3 by 2. */
static int blocks_beside_recent(const char *members)
{
    Run *run = start_run(members);
    int beside = 0;
    for (int batch = 0; batch <= 100; batch++) {
        run_advance(run, FIRST_WAVE + 6 * PERIOD * batch);
        assert_int_equal(run_target_count(run), 6);
        Area first = run_target(run, 0)->area;
        Area last = run_target(run, 5)->area;
        assert_int_equal(last.row - first.row + last.column - first.column, 3);
        AreaState states[AREA_ROWS][AREA_COLUMNS];
        run_area_states(run, states);
        bool touches = false;
        for (int row = max_int(first.row - 1, 0); row <= min_int(last.row + 1, 5); row++) {
            for (int at = max_int(first.column - 1, 0); at <= min_int(last.column + 1, 11); at++) {
                touches |= states[row][at] == AREA_RECENT;
            }
        }
        beside += touches;
    }
    run_destroy(run);
    return beside;
}

#define BLOCKS(selection)                                                                          \
    GRID ", 'recent': {'count': 6}, 'spawning': {'batch': true, 'count': 6, 'selection': "         \
         "'" selection "'}"

TEST(a_nearby_block_borders_a_recent_area_and_a_random_one_need_not)
{
    assert_int_equal(blocks_beside_recent(BLOCKS("nearby_grid_block")), 100);
    assert_true(blocks_beside_recent(BLOCKS("random_grid_block")) < 70);
}

TEST(a_batch_waits_until_no_target_is_left_to_activate)
{
    Run *run = start_run("'spawning': {'batch': true, 'count': 3}, 'target': {'lifespan': 1.5}");
    const int spawned[] = {3, 3, 3, 6, 6, 6, 9};
    for (int wave = 0; wave < (int)COUNT_OF(spawned); wave++) {
        run_advance(run, FIRST_WAVE + wave * PERIOD);
        assert_int_equal(count_events(run, RUN_SPAWNED), spawned[wave]);
        assert_int_equal(count_events(run, RUN_ACTIVATED), wave + 1);
    }
    run_destroy(run);
}

TEST(upfront_targets_are_there_at_the_start_and_again_once_all_are_gone)
{
    Run *run = start_run("'spawning': {'policy': 'upfront', 'count': 4}");
    assert_int_equal(run_target_count(run), 4);
    run_advance(run, FIRST_EXPIRY + 3 * PERIOD);
    assert_int_equal(run_target_count(run), 0);
    run_advance(run, FIRST_WAVE + 4 * PERIOD);
    assert_int_equal(run_target_count(run), 4);
    run_destroy(run);
}

TEST(the_caps_on_live_and_active_targets_hold)
{
    Run *run = start_run("'spawning': {'count': 2, 'max_live': 7}, 'target': {'lifespan': 60},"
                         "'activation': {'count': 2, 'max_active': 3}");
    run_advance(run, 30000);
    assert_int_equal(run_target_count(run), 7);
    assert_int_equal(count_events(run, RUN_ACTIVATED), 3);
    run_destroy(run);
}

static int bordering_activations(const char *members)
{
    Run *run = start_run(members);
    run_advance(run, FIRST_WAVE + 200 * PERIOD);
    Spread spread = {.last = {-9, -9}};
    RunEvents events = run_events(run);
    for (int i = 0; i < events.count; i++) {
        if (events.items[i].type == RUN_ACTIVATED) {
            assert_memory_not_equal(&events.items[i].target.area, &spread.last, sizeof(Area));
            note_spread(run, &events.items[i], &spread);
        }
    }
    run_destroy(run);
    return spread.bordering;
}

#define WALL                                                                                       \
    GRID ", 'spawning': {'policy': 'upfront', 'count': 72}, 'destruction': {'conditions': []}"

TEST(bordering_activation_walks_and_random_activation_jumps)
{
    assert_int_equal(bordering_activations(WALL ", 'activation': {'selection': 'bordering'}"), 200);
    assert_true(bordering_activations(WALL) < 50);
}

#define ONE_ROW(columns)                                                                           \
    "'area': {'distribution': 'grid'}, 'grid': {'rows': 1, 'columns': " #columns "}"

TEST(an_area_is_recent_for_a_count_of_targets)
{
    Run *run = start_run(ONE_ROW(4) ", 'recent': {'count': 3}");
    int columns[20];
    for (int wave = 0; wave < (int)COUNT_OF(columns); wave++) {
        run_advance(run, FIRST_WAVE + wave * PERIOD);
        columns[wave] = first_target(run)->area.column;
        assert_true(wave < 4 || columns[wave] == columns[wave - 4]);
    }
    run_destroy(run);
}

TEST(an_area_is_recent_for_a_time)
{
    Run *run = start_run(ONE_ROW(1) ", 'recent': {'policy': 'time', 'seconds': 2.1}");
    run_advance(run, FIRST_EXPIRY + 2099);
    assert_int_equal(count_events(run, RUN_SPAWNED), 1);
    run_advance(run, FIRST_EXPIRY + 2100);
    assert_int_equal(count_events(run, RUN_SPAWNED), 2);
    run_destroy(run);
}

TEST(dynamic_bounds_follow_the_streak_in_whole_areas_and_fall_back_on_a_miss)
{
    Run *run = start_run("'area': {'width': 1000, 'height': 500, 'depth': 400}, 'bounds': "
                         "{'policy': 'dynamic', 'min_width': 220, 'min_height': 100, "
                         "'start_threshold': 1, 'end_threshold': 4}");
    const Bounds expected[] = {
        {{4, 8, 2, 4}, 0},    {{4, 8, 2, 4}, 0},     {{3, 5, 4, 9}, 100},
        {{1, 3, 7, 14}, 250}, {{0, 0, 10, 20}, 400}, {{0, 0, 10, 20}, 400},
    };
    for (int streak = 0; streak < (int)COUNT_OF(expected); streak++) {
        run_advance(run, FIRST_BEAT + streak * PERIOD);
        Bounds bounds = run_bounds(run);
        assert_memory_equal(&bounds, &expected[streak], sizeof bounds);
        RangeBox box = layout_bounds_box(run_layout(run), bounds);
        for (Axis axis = 0; axis < AXES; axis++) {
            float along = first_target(run)->course.position.along[axis];
            assert_true(along >= box.low.along[axis] && along <= box.high.along[axis]);
        }
        shoot_first(run, run_now(run));
    }
    wait_until(run, FIRST_EXPIRY + 6 * PERIOD);
    assert_int_equal(run_bounds(run).areas.columns, 4);
    assert_int_equal(count_events(run, RUN_BOUNDS_CHANGED), 4);
    run_destroy(run);
}

static int count_in(const char *text, char letter)
{
    int count = 0;
    for (; *text; text++) {
        count += *text == letter;
    }
    return count;
}

TEST(the_matrix_shows_the_state_of_each_area)
{
    Run *run = start_run("'area': {'distribution': 'grid'}, 'grid': {'rows': 2, 'columns': 6},"
                         "'spawning': {'count': 4, 'batch': true},"
                         "'bounds': {'policy': 'dynamic', 'min_width': 600, 'min_height': 300}");
    Buffer text = {0};
    run_write_areas(run, &text);
    assert_string_equal(buffer_text(&text), " _  1  2  3  4  _\n _  7  8  9 10  _\n");
    text.size = 0;
    run_advance(run, FIRST_WAVE + PERIOD);
    run_write_areas(run, &text);
    assert_int_equal(count_in(buffer_text(&text), 'A'), 1);
    assert_int_equal(count_in(buffer_text(&text), 'D'), 2);
    assert_int_equal(count_in(buffer_text(&text), 'R'), 1);
    buffer_free(&text);
    run_destroy(run);
}

TEST(targets_peak_on_the_beats_that_are_given)
{
    Mode mode = mode_with("");
    /* The first is too early to lead up to, the third too soon, and the last past the end. */
    const Millis beats[] = {499, 1013, 1312, 1313, 2777, 3000};
    Run *run = run_create((RunDefinition){
        .mode = &mode, .duration = 3000, .beats = beats, .beat_count = COUNT_OF(beats)});
    const Millis kept[] = {1013, 1313, 2777};
    for (int i = 0; i < (int)COUNT_OF(kept); i++) {
        run_advance(run, kept[i] - 501);
        assert_int_equal(count_events(run, RUN_ACTIVATED), i);
        run_advance(run, kept[i] - 500);
        assert_int_equal(run_target(run, run_target_count(run) - 1)->beat, kept[i]);
    }
    run_advance(run, 9000);
    assert_int_equal(run_now(run), 3000);
    assert_int_equal(count_events(run, RUN_ACTIVATED), 3);
    run_destroy(run);
}

TEST(a_tempo_does_not_drift)
{
    Run *run = start_run("'beat': {'tempo': 140}");
    run_advance(run, 3540000 - 500);
    assert_int_equal(run_target(run, run_target_count(run) - 1)->beat, 3540000);
    run_destroy(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_target_overlaps_another_in_a_million_spawns),
        cmocka_unit_test(the_full_range_uses_all_1280_areas_and_its_depth),
        cmocka_unit_test(headshot_height_is_level_with_the_eye),
        cmocka_unit_test(the_edge_is_the_outermost_areas),
        cmocka_unit_test(a_grid_takes_its_cell_from_size_and_spacing_and_spawns_on_vertices),
        cmocka_unit_test(bordering_selection_spawns_beside_the_last_target),
        cmocka_unit_test(a_nearby_block_borders_a_recent_area_and_a_random_one_need_not),
        cmocka_unit_test(a_batch_waits_until_no_target_is_left_to_activate),
        cmocka_unit_test(upfront_targets_are_there_at_the_start_and_again_once_all_are_gone),
        cmocka_unit_test(the_caps_on_live_and_active_targets_hold),
        cmocka_unit_test(bordering_activation_walks_and_random_activation_jumps),
        cmocka_unit_test(an_area_is_recent_for_a_count_of_targets),
        cmocka_unit_test(an_area_is_recent_for_a_time),
        cmocka_unit_test(dynamic_bounds_follow_the_streak_in_whole_areas_and_fall_back_on_a_miss),
        cmocka_unit_test(the_matrix_shows_the_state_of_each_area),
        cmocka_unit_test(targets_peak_on_the_beats_that_are_given),
        cmocka_unit_test(a_tempo_does_not_drift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
