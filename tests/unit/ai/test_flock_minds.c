/* What creatures plan, and how they carry it out together. */
#include "support/flocks.h"

#include <stdio.h>

#include "ai/flock/minds.h"
#include "ai/flock/view.h"
#include "base/mask.h"
#include "content/domain.h"

/* Creatures that all feel alike, and notice the player anywhere. */
static Flock *gather(void **test_state, int count, double friendship)
{
    char request[200];
    snprintf(request, sizeof request,
             "{'seed': 5, 'creatures': %d, 'tuning': {'notice': 999, 'friendship': {'start': [%g, "
             "%g]}}}",
             count, friendship, friendship);
    return start_flock(test_state, request);
}

/* Checks the goal and the steps that are left, as "attack: circle_attack army". */
static void assert_plan(const Flock *flock, const char *expected)
{
    const GoapDomain *domain = flock->brain->domain;
    const GoapAgent *agent = &flock->minds->agents[0];
    Buffer plan = {0};
    buffer_printf(&plan, "%s:", domain->goals.items[minds_goal(flock, 0)].name);
    for (int step = agent->next; step < agent->step_count; step++) {
        buffer_printf(&plan, " %s", domain->actions[agent->steps[step]].name);
    }
    assert_string_equal(buffer_text(&plan), expected);
    buffer_free(&plan);
}

static void run_until_state(Flock *flock, CreatureState state)
{
    for (Tick end = flock->tick + 30 * TICKS_PER_SECOND; flock->creatures[0].state != state;) {
        assert_true(flock->tick < end);
        flock_step(flock, (FlockInput){0});
    }
}

TEST(friendship_decides_the_goal_and_food_comes_first_in_any_plan)
{
    static const struct {
        double friendship;
        const char *plan;
        const char *tempted_plan;
    } cases[] = {
        {2.9, "attack: circle_attack army", "attack: eat circle_attack army"},
        {3, "roam: free_roam", "roam: eat free_roam"},
        {5.9, "roam: free_roam", "roam: eat free_roam"},
        {6, "befriend: spiral", "befriend: eat spiral"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Flock *flock = gather(test_state, 1, cases[i].friendship);
        run_flock(flock, 0.2);
        assert_plan(flock, cases[i].plan);
        flock->creatures[0].hunger = 9;
        foods_drop(&flock->foods, FOOD_APPLE, flock->boids.positions[0], flock->tick);
        run_flock(flock, 0.2);
        assert_plan(flock, cases[i].tempted_plan);
    }
}

TEST(a_foe_that_does_not_notice_the_player_roams)
{
    Flock *flock = gather(test_state, 1, 0);
    flock->tuning.notice = 0;
    run_flock(flock, 1);
    assert_plan(flock, "roam: free_roam");
    flock->tuning.notice = 999;
    run_flock(flock, 1);
    assert_plan(flock, "attack: circle_attack army");
}

TEST(a_foe_circles_strikes_marches_rests_and_starts_again)
{
    Flock *flock = gather(test_state, 1, 0);
    run_until_state(flock, CREATURE_WINDING_UP);
    assert_near(vec2_length(flock->boids.positions[0]), 4, 0.3);
    run_until_state(flock, CREATURE_MARCHING);
    assert_int_equal(flock->player.strikes_taken, 1);
    assert_plan(flock, "attack: army");
    run_flock(flock, 15);
    assert_plan(flock, "roam: free_roam");
    run_until_state(flock, CREATURE_CIRCLING);
    assert_plan(flock, "attack: circle_attack army");
}

TEST(a_foe_that_is_won_over_leaves_the_army_and_would_start_afresh)
{
    Flock *flock = gather(test_state, 1, 0);
    run_until_state(flock, CREATURE_MARCHING);
    flock->creatures[0].friendship = 10;
    run_flock(flock, 1.2);
    assert_plan(flock, "befriend: spiral");
    assert_int_equal(flock->army.count, 0);
    flock->creatures[0].friendship = 0;
    run_flock(flock, 1.2);
    assert_plan(flock, "attack: circle_attack army");
}

TEST(a_spiral_is_a_figure_of_eight_round_the_player)
{
    Flock *flock = gather(test_state, 1, 10);
    flock->tuning.spiral.ticks = TICK_NEVER / 2;
    run_flock(flock, 10);
    /* Its two loops are flown in opposite senses. */
    float swept[2] = {0, 0};
    Vec2 reach = {0, 0};
    for (int i = 0; i < 252; i++) {
        flock_step(flock, (FlockInput){0});
        Vec2 at = flock->boids.positions[0];
        Vec2 from_loop = {at.x - copysignf(3.5f, at.x), at.y};
        swept[at.x > 0] += vec2_cross(from_loop, flock->boids.velocities[0]) * TICK_SECONDS / 2;
        reach = (Vec2){fmaxf(reach.x, fabsf(at.x)), fmaxf(reach.y, fabsf(at.y))};
    }
    assert_true(swept[0] < -10 && swept[1] > 10);
    assert_near(reach.x, 6.5, 1);
    assert_near(reach.y, 3, 1);
}

static int count_touching_in_spiral(void **test_state, float blend)
{
    Flock *flock = gather(test_state, 60, 10);
    flock->tuning.spiral.blend = blend;
    run_flock(flock, 9);
    int touching = 0;
    for (int i = 0; i < flock->boids.count; i++) {
        for (int other = 0; other < i; other++) {
            touching +=
                vec2_distance(flock->boids.positions[i], flock->boids.positions[other]) < 0.4f;
        }
    }
    return touching;
}

TEST(separation_is_blended_into_the_spiral)
{
    int unblended = count_touching_in_spiral(test_state, 0);
    assert_true(count_touching_in_spiral(test_state, 0.4f) < unblended / 3);
}

static int count_spiralling_ticks(void **test_state, double friendship)
{
    Flock *flock = gather(test_state, 1, friendship);
    int count = 0;
    while (flock->tick < 3000) {
        flock_step(flock, (FlockInput){0});
        count += flock->creatures[0].behavior == BEHAVIOR_SPIRAL;
    }
    return count;
}

TEST(a_friend_spirals_and_roams_by_turns_and_a_better_one_spirals_more)
{
    assert_in_range(count_spiralling_ticks(test_state, 6), 1700, 2000);
    assert_in_range(count_spiralling_ticks(test_state, 10), 2350, 2600);
}

TEST(the_army_is_a_grid_that_keeps_moving)
{
    Flock *flock = gather(test_state, 16, 0);
    flock->tuning.army.ticks = TICK_NEVER / 2;
    run_flock(flock, 45);
    assert_int_equal(flock->player.strikes_taken, 16);
    Vec2 before = flock->army.centre;
    run_flock(flock, 1);
    assert_near(vec2_distance(before, flock->army.centre), 2.5, 0.1);
    Mask filled = 0;
    for (int i = 0; i < 16; i++) {
        Vec2 at =
            vec2_scale(vec2_subtract(flock->boids.positions[i], flock->army.centre), 1 / 1.2f);
        Vec2 place = {roundf(at.x), roundf(at.y)};
        assert_near(vec2_distance(at, place), 0, 1e-3);
        filled |= mask_of((int)(place.y + 1) * 4 + (int)(place.x + 1));
    }
    assert_int_equal(filled, 0xffff);
}

static void assert_places_are_sound(const Flock *flock)
{
    int on_ring = 0;
    int attacking = 0;
    int in_army = 0;
    for (int i = 0; i < flock->boids.count; i++) {
        const Creature *creature = &flock->creatures[i];
        attacking += creature->state == CREATURE_WINDING_UP || creature->state == CREATURE_STRIKING;
        if (creature->ring_place != RING_NO_PLACE) {
            assert_int_equal(creature->behavior, BEHAVIOR_CIRCLE_ATTACK);
            assert_int_equal(flock->ring.places[creature->ring_place].holder, i);
            on_ring++;
        }
        if (creature->behavior == BEHAVIOR_ARMY) {
            assert_int_equal(flock->army.members[flock->army.places[i]], i);
            in_army++;
        }
        Vec2 at = flock->boids.positions[i];
        assert_true(fabsf(at.x) <= flock->boids.half_size.x &&
                    fabsf(at.y) <= flock->boids.half_size.y);
    }
    assert_in_range(attacking, 0, 1);
    assert_int_equal(flock->ring.taken, on_ring);
    assert_int_equal(flock->army.count, in_army);
}

TEST(whatever_the_player_does_they_strike_one_at_a_time_and_no_place_leaks)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        Flock *flock = gather(test_state, 50, 2);
        Random random = random_from(seed, 0);
        FlockInput input = {0};
        while (flock->tick < 3000) {
            bool acts = random_chance(&random, 0.03f);
            input.deed = acts ? (Deed)random_below(&random, DEED_COUNT) : DEED_NONE;
            if (acts) {
                input.food = (FoodKind)random_below(&random, FOOD_KIND_COUNT);
                input.move.x = random_between(&random, -0.5f, 0.5f);
                input.move.y = random_between(&random, -0.5f, 0.5f);
            }
            flock_step(flock, input);
            assert_places_are_sound(flock);
        }
        assert_true(flock->player.strikes_taken > 10);
    }
}

TEST(a_player_in_a_corner_is_still_attacked_by_all)
{
    Flock *flock = gather(test_state, 14, 0);
    flock->tuning.army.ticks = TICK_NEVER / 2;
    while (flock->tick < 1200) {
        flock_step(flock, (FlockInput){.move = {1, 1}});
    }
    assert_int_equal(flock->army.count, 14);
}

TEST(a_brain_needs_every_sense_and_known_behaviors)
{
    Region region = {0};
    GoapDomain domain;
    FlockBrain brain;
    Fault fault;
    assert_true(domain_read_builtin("camp", &region, &domain, &fault));
    assert_false(flock_brain_bind(&brain, &domain, &region, &fault));
    assert_contains(fault.detail, "is_foe");
    assert_true(domain_read_builtin("flock", &region, &domain, &fault));
    domain.actions[1].behavior = "nibble";
    assert_false(flock_brain_bind(&brain, &domain, &region, &fault));
    assert_string_equal(fault.pointer, "/actions/1/behavior");
    region_free(&region);
}

TEST(a_frame_of_a_huge_flock_holds_only_the_nearest)
{
    enum {
        CREATURES_TABLE = 2
    };
    Flock *flock = gather(test_state, 5000, 5);
    FlockView view;
    flock_view_init(&view, flock->brain);
    flock_view_capture(&view, flock);
    const Snapshot *frame = view.film.draft;
    assert_int_equal(frame->row_counts[CREATURES_TABLE], FLOCK_MAX_SHOWN);
    float farthest_shown = 0;
    float nearest_hidden = INFINITY;
    for (int i = 0, row = 0; i < flock->boids.count; i++) {
        float distance = vec2_length(flock->boids.positions[i]);
        if (row < FLOCK_MAX_SHOWN && snapshot_row(frame, CREATURES_TABLE, row)[0] == i) {
            farthest_shown = fmaxf(farthest_shown, distance);
            row++;
        } else {
            nearest_hidden = fminf(nearest_hidden, distance);
        }
    }
    assert_near(farthest_shown, nearest_hidden, 0.25);
    film_free(&view.film);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLOCK_TEST(friendship_decides_the_goal_and_food_comes_first_in_any_plan),
        FLOCK_TEST(a_foe_that_does_not_notice_the_player_roams),
        FLOCK_TEST(a_foe_circles_strikes_marches_rests_and_starts_again),
        FLOCK_TEST(a_foe_that_is_won_over_leaves_the_army_and_would_start_afresh),
        FLOCK_TEST(a_spiral_is_a_figure_of_eight_round_the_player),
        FLOCK_TEST(separation_is_blended_into_the_spiral),
        FLOCK_TEST(a_friend_spirals_and_roams_by_turns_and_a_better_one_spirals_more),
        FLOCK_TEST(the_army_is_a_grid_that_keeps_moving),
        FLOCK_TEST(whatever_the_player_does_they_strike_one_at_a_time_and_no_place_leaks),
        FLOCK_TEST(a_player_in_a_corner_is_still_attacked_by_all),
        FLOCK_TEST(a_brain_needs_every_sense_and_known_behaviors),
        FLOCK_TEST(a_frame_of_a_huge_flock_holds_only_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
