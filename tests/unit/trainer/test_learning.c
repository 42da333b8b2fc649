#include "fixture.h"

enum {
    TWENTY_MINUTES = 20 * 60 * 1000,
    SEEDS = 8,
};

typedef struct {
    int steps[REGIONS_ACROSS][REGIONS_ACROSS]; /* From one column to the next. */
    int last_column;
} Columns;

static void note_column(const Run *run, const RunEvent *event, void *context)
{
    (void)run;
    Columns *columns = context;
    if (event->type == RUN_ACTIVATED) {
        int column = event->target.region % REGIONS_ACROSS;
        columns->steps[columns->last_column][column]++;
        columns->last_column = column;
    }
}

static Columns play_for_20_minutes(const char *mode, const PlayerSkill *skill, int seed,
                                   bool steers)
{
    Columns columns = {0};
    RunDefinition definition = {.mode = &mode_find_builtin(mode)->rules,
                                .seed = (uint64_t)seed,
                                .duration = TWENTY_MINUTES,
                                .steers = steers};
    play_out(definition, skill, note_column, &columns);
    return columns;
}

/* The column's share of the targets that follow one in `after`, which may be ANY_LINE. */
static double share_of(Columns columns, int column, int after)
{
    int within = 0;
    int all = 0;
    for (int from = 0; from < REGIONS_ACROSS; from++) {
        for (int to = 0; (after == ANY_LINE || after == from) && to < REGIONS_ACROSS; to++) {
            all += columns.steps[from][to];
            within += to == column ? columns.steps[from][to] : 0;
        }
    }
    return (double)within / all;
}

static void assert_grows(const char *mode, int column, float weak_chance, int seed, double factor)
{
    PlayerSkill skill = skill_of(0.9f);
    for (int row = 0; row < REGIONS_ACROSS; row++) {
        skill.hit_chance[row * REGIONS_ACROSS + column] = weak_chance;
    }
    double plain = share_of(play_for_20_minutes(mode, &skill, seed, false), column, ANY_LINE);
    double steered = share_of(play_for_20_minutes(mode, &skill, seed, true), column, ANY_LINE);
    if (steered < factor * plain) {
        fail_msg("In %s with seed %d, column %d went from %g to only %g.", mode, seed, column,
                 plain, steered);
    }
}

static void assert_doubles(const char *mode, float weak_chance, int seeds)
{
    for (int trial = 0; trial < seeds * REGIONS_ACROSS; trial++) {
        assert_grows(mode, trial % REGIONS_ACROSS, weak_chance, trial, 2);
    }
}

TEST(learning_doubles_the_share_of_any_weak_column)
{
    assert_doubles("multi", 0.3f, SEEDS);
    assert_doubles("multi", 0.6f, SEEDS / 2);
    assert_doubles("grid", 0.3f, 1);
}

/* docs/trainer-modes.md says why an inner column gains less in some. */
TEST(every_built_in_mode_doubles_a_weak_outer_column_and_favours_a_weak_inner_one)
{
    static const struct {
        const char *name;
        double inner_factor;
    } kinds[] = {
        {"single", 2},    {"multi", 2}, {"grid", 2},
        {"cluster", 1.3}, {"track", 2}, {"charged_track", 1.8},
    };
    static const char *const difficulties[] = {"_easy", "", "_hard"};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (int level = 0; level < (int)COUNT_OF(difficulties); level++) {
            char mode[32];
            snprintf(mode, sizeof mode, "%s%s", kinds[kind].name, difficulties[level]);
            assert_grows(mode, level % 2 ? 0 : 4, 0.3f, 1, 2);
            assert_grows(mode, 2, 0.3f, 1, kinds[kind].inner_factor);
        }
    }
}

TEST(learning_finds_a_weakness_that_depends_on_the_previous_target)
{
    for (int trial = 0; trial < 20; trial++) {
        int from = trial % REGIONS_ACROSS;
        int to = (from + 1 + trial / REGIONS_ACROSS) % REGIONS_ACROSS;
        PlayerSkill skill = skill_of(0.9f);
        skill.weaknesses[skill.weakness_count++] =
            (Weakness){{ANY_LINE, from}, {ANY_LINE, to}, 0.3f};
        Columns columns = play_for_20_minutes("multi", &skill, trial, true);
        assert_true(share_of(columns, to, from) > 0.5);
        assert_true(share_of(columns, to, from) > 2 * share_of(columns, to, to));
    }
}

TEST(an_even_player_gets_an_even_spread)
{
    PlayerSkill skill = skill_of(0.8f);
    Columns columns = play_for_20_minutes("multi", &skill, 1, true);
    for (int column = 0; column < REGIONS_ACROSS; column++) {
        assert_near(share_of(columns, column, ANY_LINE), 0.2, 0.07);
    }
}

TEST(one_step_follows_the_rule_of_q_learning)
{
    QTable table = {0};
    table.values[3][7] = 0.2f;
    table.values[7][11] = 0.8f;
    learning_update(&table, &(ModeLearning){.rate = 0.5f, .discount = 0.25f}, 3, 7, true);
    assert_near(table.values[3][7], 0.2 + 0.5 * (1 + 0.25 * 0.8 - 0.2), 1e-6);
}

TEST(values_stay_bounded_at_the_most_extreme_settings)
{
    QTable table = {0};
    Random random = random_from(1, 0);
    for (int step = 0, previous = 0; step < 50000; step++) {
        int next = random_below(&random, REGIONS);
        bool missed = random_chance(&random, 0.5f);
        learning_update(&table, &(ModeLearning){.rate = 1, .discount = 0.9f}, previous, next,
                        missed);
        assert_true(fabsf(table.values[next][previous]) < 20);
        previous = next;
    }
}

TEST(a_table_learns_while_steering_is_off_and_steers_a_later_run)
{
    Mode mode = mode_with("'learning': {'exploration': 0}");
    PlayerSkill skill = skill_of(1);
    skill.weaknesses[skill.weakness_count++] = (Weakness){{ANY_LINE, ANY_LINE}, {ANY_LINE, 1}, 0};
    Run *run = run_create((RunDefinition){.mode = &mode, .duration = TWENTY_MINUTES});
    PlayerModel *player = player_model_create(&skill, 1, run);
    while (player_model_step(player)) {
        run_clear_events(run);
    }
    Columns columns = {0};
    play_out(
        (RunDefinition){.mode = &mode, .duration = 20000, .table = run_table(run), .steers = true},
        &skill, note_column, &columns);
    assert_true(share_of(columns, 1, ANY_LINE) > 0.9);
    player_model_destroy(player);
    run_destroy(run);
}

TEST(where_targets_never_expire_a_slow_hit_teaches_as_a_miss)
{
    for (Millis late = 300; late <= 301; late++) {
        Run *run = start_run("'target': {'lifespan': 0}, 'deactivation': {'conditions': "
                             "['on_health_reached_zero']}");
        shoot_first(run, FIRST_BEAT + late);
        assert_int_equal(run_stats(run)->hits, 1);
        assert_int_equal(run_table(run)->values[0][0] > 0, late == 301);
        run_destroy(run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(learning_doubles_the_share_of_any_weak_column),
        cmocka_unit_test(
            every_built_in_mode_doubles_a_weak_outer_column_and_favours_a_weak_inner_one),
        cmocka_unit_test(learning_finds_a_weakness_that_depends_on_the_previous_target),
        cmocka_unit_test(an_even_player_gets_an_even_spread),
        cmocka_unit_test(one_step_follows_the_rule_of_q_learning),
        cmocka_unit_test(values_stay_bounded_at_the_most_extreme_settings),
        cmocka_unit_test(a_table_learns_while_steering_is_off_and_steers_a_later_run),
        cmocka_unit_test(where_targets_never_expire_a_slow_hit_teaches_as_a_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
