#include "support/unit.h"

#include "ai/combat/encounter.h"

enum {
    GRUNT,
    BRUTE,
    SECOND = 1000000,
    MOST = 40
};

static Attack grunt_attacks[] = {{"slash", {{0, 2}, 0, 1, 1}, SECOND, .token = NO_ACTION_TOKEN}};
static Attack brute_attacks[] = {
    {"punch", {{0, 3}, 0, 1, 1}, SECOND, .token = NO_ACTION_TOKEN},
    {"slam", {{0, 3}, 5, 1, 1}, SECOND, .token = 0},
};
static EnemyType types[] = {
    [GRUNT] = {"grunt", 1, 0, .release_damage = 10, .recovery = SECOND, .attacks = grunt_attacks,
               .attack_count = 1},
    [BRUTE] = {"brute", 2, 1, .attacks = brute_attacks, .attack_count = 2},
};
static const EncounterRules rules = {1, types, 2, (ActionToken[]){{"slam", 2, 4 * SECOND, SECOND}},
                                     1};

static struct {
    Encounter *encounter;
    Enemy enemies[MOST];
    Target targets[MOST];
    int enemy_count;
    int target_count;
    uint64_t last_key;
    EncounterOutcome outcome;
} scene;

static void start(void)
{
    encounter_destroy(scene.encounter);
    memset(&scene, 0, sizeof scene);
    scene.encounter = encounter_create(&rules);
}

static void add_enemies(int count, int type, float x)
{
    for (int i = 0; i < count; i++) {
        scene.enemies[scene.enemy_count++] = (Enemy){++scene.last_key, type, {x, 0.1f * (float)i}};
    }
}

static void add_target(float x, int tokens)
{
    scene.targets[scene.target_count++] = (Target){++scene.last_key, {x}, .tokens = tokens};
}

static const Order *step(void)
{
    EncounterStep present = {SECOND / 10, scene.enemies, scene.enemy_count, scene.targets,
                             scene.target_count};
    scene.outcome = encounter_step(scene.encounter, &present);
    return scene.outcome.orders;
}

TEST(three_enemies_on_two_targets_settle_at_two_and_one_and_never_swap)
{
    start();
    add_enemies(3, GRUNT, 1);
    add_target(0, 3);
    add_target(10, 3);
    step();
    for (int i = 0; i < 1000; i++) {
        const Order *orders = step();
        assert_int_equal(scene.outcome.loads[0].heat, 2);
        assert_int_equal(scene.outcome.loads[1].heat, 1);
        assert_true(orders[0].focus == FOCUS_KEPT && orders[1].focus == FOCUS_KEPT &&
                    orders[2].focus == FOCUS_KEPT);
    }
}

TEST(nine_on_one_target_spread_out_when_two_more_appear)
{
    start();
    add_enemies(9, GRUNT, 1);
    add_target(0, 3);
    step();
    assert_int_equal(scene.outcome.loads[0].heat, 9);
    add_target(20, 3);
    add_target(-30, 3);
    step();
    for (int target = 0; target < 3; target++) {
        assert_int_equal(scene.outcome.loads[target].heat, 3);
    }
}

TEST(the_nearest_wins_a_tie_in_three_dimensions_and_only_among_those_seen)
{
    start();
    add_enemies(1, GRUNT, 0);
    add_target(1, 1);
    add_target(5, 1);
    scene.targets[0].position[2] = 9;
    assert_int_equal(step()[0].target, 1);

    scene.enemies[0].sees = (const int[]){0};
    scene.enemies[0].sees_count = 1;
    assert_int_equal(step()[0].target, 0);
    scene.enemies[0].sees_count = 0;
    assert_int_equal(step()[0].stance, STANCE_IDLE);
    assert_int_equal(scene.outcome.orders[0].tokens, TOKENS_TARGET_CHANGED);
}

TEST(attacking_keeps_the_tokens_and_an_attack_repeats_exactly_at_its_cooldown)
{
    start();
    add_enemies(2, GRUNT, 1);
    add_target(0, 1);
    for (int i = 0; i < 100; i++) {
        const Order *orders = step();
        assert_int_equal(orders[0].stance, STANCE_ENGAGE);
        assert_int_equal(orders[0].attack, i % 10 == 0 ? 0 : ATTACK_NONE);
        assert_true(orders[1].stance == STANCE_STALK && orders[1].attack == ATTACK_NONE);
    }
}

TEST(only_a_higher_priority_steals_and_only_when_that_is_enough)
{
    start();
    add_enemies(1, GRUNT, 1);
    add_target(0, 1);
    step();
    add_enemies(1, BRUTE, 1);
    assert_int_equal(step()[0].stance, STANCE_ENGAGE);

    scene.targets[0].tokens = 2;
    assert_int_equal(step()[0].tokens, TOKENS_STOLEN);
    assert_int_equal(scene.outcome.orders[1].tokens, TOKENS_GRANTED);
    add_enemies(1, BRUTE, 0.5f);
    assert_int_equal(step()[1].stance, STANCE_ENGAGE);
    scene.targets[0].tokens = 0;
    assert_int_equal(step()[1].tokens, TOKENS_BANK_SHRANK);
}

TEST(damage_that_adds_up_to_the_threshold_hands_the_tokens_on)
{
    start();
    add_enemies(2, GRUNT, 1);
    add_target(0, 1);
    step();
    scene.enemies[0].damage = 6;
    assert_int_equal(step()[0].stance, STANCE_ENGAGE);
    const Order *orders = step();
    assert_true(orders[0].stance == STANCE_RECOVER && orders[0].tokens == TOKENS_DAMAGE);
    assert_int_equal(orders[1].stance, STANCE_ENGAGE);
}

TEST(a_busy_enemy_keeps_its_target_and_starts_nothing)
{
    start();
    add_enemies(1, GRUNT, 1);
    add_target(0, 1);
    scene.enemies[0].is_busy = true;
    assert_int_equal(step()[0].attack, ATTACK_NONE);
    add_target(1, 1);
    assert_int_equal(step()[0].target, 0);
    scene.enemies[0].is_busy = false;
    assert_int_equal(step()[0].focus, FOCUS_NEARER);
}

TEST(special_moves_stay_rare_and_out_of_step_and_go_round)
{
    start();
    add_enemies(6, BRUTE, 1);
    add_target(0, 8);
    int slams[6] = {0};
    int times[100];
    int count = 0;
    for (int now = 0; now < 1600; now++) {
        const Order *orders = step();
        for (int enemy = 0; enemy < 6; enemy++) {
            if (orders[enemy].attack == 1) {
                assert_true(count < 100 && (count < 1 || now - times[count - 1] >= 10) &&
                            (count < 2 || now - times[count - 2] >= 40));
                times[count++] = now;
                slams[enemy]++;
            }
        }
    }
    assert_int_equal(count, 80);
    assert_true(slams[0] && slams[1] && slams[2] && slams[3] && !slams[4] && !slams[5]);
}

TEST(attacks_go_by_range_then_priority_then_weight)
{
    const AttackRule options[] = {{{0, 5}, 0, 9, 1},
                                  {{0, 5}, 1, 1, 1},
                                  {{0, 5}, 1, 3, 1},
                                  {{6, 9}, 7, 1, 1},
                                  {{0, 5}, 7, 1, 0}};
    Random random = random_from(1, 0);
    int chosen[5] = {0};
    for (int i = 0; i < 8000; i++) {
        uint8_t verdicts[5] = {0};
        int choice = attack_select(options, verdicts, 5, 4, &random);
        assert_true(choice >= 0);
        chosen[choice]++;
        assert_true(verdicts[0] == ATTACK_OUTRANKED && verdicts[3] == ATTACK_TOO_NEAR &&
                    verdicts[4] == ATTACK_UNLUCKY);
    }
    assert_in_range(chosen[1], 1850, 2150);
    assert_int_equal(chosen[1] + chosen[2], 8000);
}

/* By 40 enemies in 100 seconds. The slam has one chance in five, and a jab comes before it. */
static int count_slams(Micros cooldown, Micros elapsed)
{
    Attack attacks[] = {
        {"jab", {{0, 2}, 1, 1, 1}, 2 * SECOND, .token = NO_ACTION_TOKEN},
        {"slam", {{0, 2}, 0, 1, 0.2f}, cooldown, .token = NO_ACTION_TOKEN},
    };
    EnemyType type = {"ogre", 1, .attacks = attacks, .attack_count = 2};
    const EncounterRules own_rules = {1, &type, 1};
    start();
    add_enemies(MOST, 0, 0);
    add_target(0, MOST);
    for (int i = 0; i < MOST; i++) {
        scene.enemies[i].position[1] = 1;
    }
    Encounter *encounter = encounter_create(&own_rules);
    int count = 0;
    for (Micros now = 0; now < 100 * SECOND; now += elapsed) {
        EncounterStep present = {elapsed, scene.enemies, MOST, scene.targets, 1};
        const Order *orders = encounter_step(encounter, &present).orders;
        for (int i = 0; i < MOST; i++) {
            count += orders[i].attack == 1;
        }
    }
    encounter_destroy(encounter);
    return count;
}

TEST(an_attack_takes_its_chance_of_the_opportunities_at_any_rate_of_steps)
{
    const Micros steps[] = {SECOND / 4, SECOND / 10, SECOND / 50};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_in_range(count_slams(2 * SECOND, steps[i]), 340, 460);
        assert_in_range(count_slams(SECOND / 2, steps[i]), 790, 980);
    }
}

static void stir(Random *random)
{
    if (scene.enemy_count < MOST && random_chance(random, 0.5f)) {
        int type = random_below(random, 2);
        add_enemies(1, type, random_between(random, -9, 9));
    } else if (scene.enemy_count > 0) {
        int leaver = random_below(random, scene.enemy_count);
        scene.enemies[leaver] = scene.enemies[--scene.enemy_count];
    }
    if (scene.target_count < 5 && random_chance(random, 0.1f)) {
        add_target(random_between(random, -9, 9), 3);
    } else if (scene.target_count > 0 && random_chance(random, 0.1f)) {
        int leaver = random_below(random, scene.target_count);
        scene.targets[leaver] = scene.targets[--scene.target_count];
    }
    for (int i = 0; i < scene.target_count; i++) {
        scene.targets[i].tokens =
            random_chance(random, 0.1f) ? random_below(random, 7) : scene.targets[i].tokens;
    }
    for (int i = 0; i < scene.enemy_count; i++) {
        scene.enemies[i].damage = random_chance(random, 0.05f) ? 7 : 0;
        scene.enemies[i].is_busy = random_chance(random, 0.1f);
    }
}

/* A leak would show as someone who waits though the tokens that nobody holds would do. */
TEST(no_bank_is_overdrawn_and_no_token_leaks_whoever_comes_and_goes)
{
    start();
    Random random = random_from(2, 0);
    int waited = 0;
    for (int turn = 0; turn < 20000; turn++) {
        stir(&random);
        const Order *orders = step();
        int held[MOST] = {0};
        for (int i = 0; i < scene.enemy_count; i++) {
            assert_true(orders[i].attack == ATTACK_NONE || orders[i].stance == STANCE_ENGAGE);
            if (orders[i].stance == STANCE_ENGAGE) {
                held[orders[i].target] += types[scene.enemies[i].type].tokens;
            }
        }
        for (int target = 0; target < scene.target_count; target++) {
            assert_true(held[target] <= scene.targets[target].tokens);
            assert_int_equal(held[target], scene.outcome.loads[target].tokens_held);
        }
        for (int i = 0; i < scene.enemy_count; i++) {
            if (orders[i].stance == STANCE_STALK) {
                assert_true(held[orders[i].target] + types[scene.enemies[i].type].tokens >
                            scene.targets[orders[i].target].tokens);
                waited++;
            }
        }
    }
    assert_true(waited > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_enemies_on_two_targets_settle_at_two_and_one_and_never_swap),
        cmocka_unit_test(nine_on_one_target_spread_out_when_two_more_appear),
        cmocka_unit_test(the_nearest_wins_a_tie_in_three_dimensions_and_only_among_those_seen),
        cmocka_unit_test(attacking_keeps_the_tokens_and_an_attack_repeats_exactly_at_its_cooldown),
        cmocka_unit_test(only_a_higher_priority_steals_and_only_when_that_is_enough),
        cmocka_unit_test(damage_that_adds_up_to_the_threshold_hands_the_tokens_on),
        cmocka_unit_test(a_busy_enemy_keeps_its_target_and_starts_nothing),
        cmocka_unit_test(special_moves_stay_rare_and_out_of_step_and_go_round),
        cmocka_unit_test(attacks_go_by_range_then_priority_then_weight),
        cmocka_unit_test(an_attack_takes_its_chance_of_the_opportunities_at_any_rate_of_steps),
        cmocka_unit_test(no_bank_is_overdrawn_and_no_token_leaks_whoever_comes_and_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
