#include "support/unit.h"

#include "support/matches.h"

TEST(skilled_bots_beat_clumsy_ones_from_either_end)
{
    for (int seed = 0; seed < 6; seed++) {
        int skilled = seed % 2;
        TestMatch *match = test_match_start(
            "{'seed': %d, 'teams': [{'name': 'A', 'skill': %d}, {'name': 'B', 'skill': %d}]}", seed,
            skilled ? 2 : 9, skilled ? 9 : 2);
        test_match_run_to(match, PHASE_FINISHED);
        assert_near(match->hosted->match.team_points[skilled], 3, 0);
        test_match_free(match);
    }
}

TEST(bots_use_every_ability_and_pickup_of_both_kits)
{
    TestMatch *match = test_match_start("{'teams': [{'name': 'A'}, {'name': 'B', 'kit': "
                                        "'brawler'}], 'rounds': ['team_deathmatch']}");
    const Arena *arena = match->hosted->arena;
    Mask used[2] = {0, 0};
    bool healed = false;
    bool hasted = false;
    while (!hosted_is_over(match->hosted)) {
        test_match_run(match, 1);
        const GameplayEvents *events = gameplay_events(arena->gameplay);
        for (const GameplayEvent *event = events->items; event < events->items + events->count;
             event++) {
            if (event->type == GAMEPLAY_ABILITY_ACTIVATED) {
                const Kit *kit = gameplay_kit(arena->gameplay, event->actor);
                used[arena->lineup.side_of[event->actor]] |=
                    mask_of((int)(event->ability - kit->abilities));
            }
        }
        for (const Pickup *pickup = arena->pickups; pickup < arena->pickups + arena->pickup_count;
             pickup++) {
            healed |= pickup->ready_at && strcmp(pickup->entity->name, "heal") == 0;
            hasted |= pickup->ready_at && strcmp(pickup->entity->name, "haste") == 0;
        }
    }
    for (int team = 0; team < 2; team++) {
        const KitRefs *slots = &match->setup.config.teams[team].kit->slots;
        for (int slot = 0; slot < slots->count; slot++) {
            assert_true(mask_has(used[team], slots->items[slot].index));
        }
    }
    assert_true(healed && hasted);
    test_match_free(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skilled_bots_beat_clumsy_ones_from_either_end),
        cmocka_unit_test(bots_use_every_ability_and_pickup_of_both_kits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
