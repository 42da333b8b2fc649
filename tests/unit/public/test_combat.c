#include "support/unit.h"

#include "fracas/combat.h"

static const char RULES[] = "{\"types\": {\"grunt\": {\"taunt_chance\": 0,"
                            " \"attacks\": [{\"name\": \"slash\", \"range\": [0, 2]}]}}}";

typedef struct {
    FracasEncounter *encounter;
    FracasEnemy enemies[2];
    FracasTarget targets[2];
    FracasOrder orders[2];
    FracasError error;
} Fight;

/* Both grunts stand by the first target. The second is far off. */
static Fight fight_create(void)
{
    Fight fight = {
        .encounter = fracas_encounter_create(RULES, strlen(RULES), 1, NULL),
        .enemies = {{.id = 7, .type = "grunt", .position = {1, 0}},
                    {.id = UINT64_MAX, .type = "grunt", .position = {0, 1.5f}}},
        .targets = {{.id = 0, .tokens = 1}, {.id = 90, .position = {50, 0}, .tokens = 1}},
    };
    assert_non_null(fight.encounter);
    return fight;
}

static bool step(Fight *fight, int target_count)
{
    return fracas_encounter_step(fight->encounter, 0.1, fight->enemies, 2, fight->targets,
                                 target_count, fight->orders, &fight->error);
}

static void assert_refused(Fight *fight, const char *pointer, const char *cause)
{
    assert_false(step(fight, 2));
    assert_string_equal(fight->error.pointer, pointer);
    assert_contains(fight->error.detail, cause);
}

TEST(one_token_lets_one_enemy_attack)
{
    Fight fight = fight_create();
    assert_true(step(&fight, 1));
    assert_int_equal(fight.orders[0].stance, FRACAS_STANCE_ENGAGE);
    assert_string_equal(fight.orders[0].attack, "slash");
    assert_int_equal(fight.orders[1].stance, FRACAS_STANCE_STALK);
    assert_int_equal(fight.orders[1].target, 0);
    assert_null(fight.orders[1].attack);
    fracas_encounter_free(fight.encounter);
}

TEST(an_enemy_takes_only_a_target_that_it_sees)
{
    Fight fight = fight_create();
    fight.enemies[0].has_sees = fight.enemies[1].has_sees = true;
    fight.enemies[1].sees = (uint64_t[]){90};
    fight.enemies[1].sees_count = 1;
    assert_true(step(&fight, 2));
    assert_int_equal(fight.orders[0].stance, FRACAS_STANCE_IDLE);
    assert_int_equal(fight.orders[0].target, -1);
    assert_int_equal(fight.orders[1].target, 1);
    fracas_encounter_free(fight.encounter);
}

TEST(a_refused_step_points_at_its_cause_and_changes_nothing)
{
    const Fight sound = fight_create();
    Fight fight = sound;
    fight.enemies[1].type = "grnt";
    assert_refused(&fight, "/enemies/1/type", "\"grunt\"");

    fight = sound;
    fight.enemies[1].id = 7;
    assert_refused(&fight, "/enemies/1/id", "twice");

    fight = sound;
    fight.targets[1].position[2] = NAN;
    assert_refused(&fight, "/targets/1/position/2", "Must be from");

    fight = sound;
    fight.enemies[0].sees = (uint64_t[]){91};
    fight.enemies[0].sees_count = 1;
    assert_refused(&fight, "/enemies/0/has_sees", "Must be true");
    fight.enemies[0].has_sees = true;
    assert_refused(&fight, "/enemies/0/sees/0", "no target 91");
    fight.enemies[0].sees = NULL;
    assert_refused(&fight, "/enemies/0/sees", "NULL");

    fight = sound;
    assert_false(step(&fight, -1));
    assert_true(step(&fight, 1));
    assert_string_equal(fight.orders[0].attack, "slash");
    fracas_encounter_free(fight.encounter);
}

TEST(a_step_may_be_empty_and_rules_may_not_be_wrong)
{
    Fight fight = fight_create();
    assert_true(fracas_encounter_step(fight.encounter, 0, NULL, 0, NULL, 0, NULL, NULL));
    fracas_encounter_free(fight.encounter);

    const char wrong[] = "{\"types\": {\"imp\": {\"tokens\": -1}}}";
    assert_null(fracas_encounter_create(wrong, strlen(wrong), 1, &fight.error));
    assert_string_equal(fight.error.pointer, "/types/imp/tokens");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_token_lets_one_enemy_attack),
        cmocka_unit_test(an_enemy_takes_only_a_target_that_it_sees),
        cmocka_unit_test(a_refused_step_points_at_its_cause_and_changes_nothing),
        cmocka_unit_test(a_step_may_be_empty_and_rules_may_not_be_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
