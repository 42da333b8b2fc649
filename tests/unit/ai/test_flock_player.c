/* The player, and what each of its deeds does to a creature. */
#include "support/flocks.h"

#include <float.h>

/* One creature that stays where it is put, and never gets hungrier. */
static Flock *meet(void **test_state, float friendship, float hunger, float distance)
{
    Flock *flock = start_flock(test_state, "{'creatures': 1, 'tuning': {'top_speed': 0.1, "
                                           "'notice': 0, 'hunger': {'per_second': 0}}}");
    flock->creatures[0].friendship = friendship;
    flock->creatures[0].hunger = hunger;
    flock->boids.positions[0] = (Vec2){distance, 0};
    return flock;
}

static float friendship_after(void **test_state, Deed deed, float friendship, float distance)
{
    Flock *flock = meet(test_state, friendship, 0, distance);
    flock_step(flock, (FlockInput){.deed = deed});
    run_flock(flock, 1);
    return flock->creatures[0].friendship;
}

TEST(a_dash_lowers_friendship_and_a_smile_raises_it_within_their_reach)
{
    assert_near(friendship_after(test_state, DEED_DASH, 5, 6), 3.5, 0);
    assert_near(friendship_after(test_state, DEED_DASH, 5, 9), 5, 0);
    assert_near(friendship_after(test_state, DEED_SMILE, 5, 7), 5.75, 0);
    assert_near(friendship_after(test_state, DEED_SMILE, 5, 9), 5, 0);
}

TEST(friendship_stays_between_0_and_10)
{
    assert_near(friendship_after(test_state, DEED_DASH, 1, 3), 0, 0);
    assert_near(friendship_after(test_state, DEED_SMILE, 9.9f, 3), 10, 0);
}

TEST(petting_is_welcome_to_a_friend_and_resented_by_a_foe)
{
    assert_near(friendship_after(test_state, DEED_PET, 6, 2), 7.5, 0);
    assert_near(friendship_after(test_state, DEED_PET, 2, 2), 1, 0);
    assert_near(friendship_after(test_state, DEED_PET, 3, 2), 3, 0);
    assert_near(friendship_after(test_state, DEED_PET, 6, 4), 6, 0);
}

TEST(a_deed_runs_to_its_end_and_the_one_asked_for_meanwhile_follows)
{
    Flock *flock = meet(test_state, 5, 0, 20);
    const FlockPlayer *player = &flock->player;
    assert_int_equal(player->state, PLAYER_IDLE);
    flock_step(flock, (FlockInput){.move = {0, 1}});
    assert_int_equal(player->state, PLAYER_MOVING);
    flock_step(flock, (FlockInput){.deed = DEED_DASH});
    flock_step(flock, (FlockInput){.move = {1, 0}, .deed = DEED_SMILE});
    assert_int_equal(player->state, PLAYER_DASHING);
    run_flock(flock, 0.3);
    assert_int_equal(player->state, PLAYER_SMILING);
    assert_near(player->position.x, 0, 0);
    assert_near(player->position.y, 0.2 + 16 * 0.3, 1e-4);
    run_flock(flock, 1);
    assert_int_equal(player->state, PLAYER_IDLE);
}

TEST(no_input_makes_the_player_faster_or_takes_it_off_the_field)
{
    Flock *flock = meet(test_state, 5, 0, -20);
    FlockInput hasty = {.move = {FLT_MAX, FLT_MAX}};
    flock_step(flock, hasty);
    assert_near(vec2_length(flock->player.position), 0.2, 1e-6);
    for (int i = 0; i < 300; i++) {
        flock_step(flock, hasty);
    }
    assert_near(vec2_distance(flock->player.position, flock->boids.half_size), 0.85, 0.01);
}

TEST(a_dash_dodges_a_strike)
{
    Flock *flock = meet(test_state, 5, 0, 20);
    flock_player_strike(&flock->player, (Vec2){0, 1}, flock->tick);
    flock_step(flock, (FlockInput){.deed = DEED_DASH});
    flock_player_strike(&flock->player, (Vec2){0, 1}, flock->tick);
    assert_int_equal(flock->player.strikes_taken, 1);
    assert_true(flock->player.position.y > 0);
}

/* The creature, one bite after a food was thrown at its feet. */
static Creature after_offering(void **test_state, FoodKind food, float friendship, float hunger)
{
    Flock *flock = meet(test_state, friendship, hunger, 3);
    flock_step(flock, (FlockInput){.deed = DEED_FEED, .food = food});
    run_flock(flock, 1);
    return flock->creatures[0];
}

TEST(healthiness_decides_whether_food_pleases)
{
    assert_near(after_offering(test_state, FOOD_ORANGE, 5, 8).friendship, 7, 1e-6);
    assert_near(after_offering(test_state, FOOD_APPLE, 5, 8).friendship, 6.4, 1e-6);
    assert_near(after_offering(test_state, FOOD_BANANA, 5, 8).friendship, 6, 1e-6);
    assert_near(after_offering(test_state, FOOD_CHOCOLATE, 5, 8).friendship, 3, 1e-6);
}

TEST(any_food_from_a_foe_lowers_friendship)
{
    for (FoodKind food = 0; food < FOOD_KIND_COUNT; food++) {
        assert_near(after_offering(test_state, food, 2, 8).friendship, 1, 0);
    }
}

TEST(fruit_fills_and_chocolate_makes_hungrier)
{
    assert_near(after_offering(test_state, FOOD_APPLE, 5, 7).hunger, 3, 0);
    assert_near(after_offering(test_state, FOOD_CHOCOLATE, 5, 7).hunger, 9, 0);
}

TEST(a_less_tasty_food_takes_more_hunger)
{
    assert_int_equal(after_offering(test_state, FOOD_ORANGE, 5, 4).state, CREATURE_ROAMING);
    assert_int_equal(after_offering(test_state, FOOD_APPLE, 5, 4).state, CREATURE_CHEWING);
}

TEST(a_full_creature_never_eats_until_its_hunger_has_risen)
{
    Flock *flock = meet(test_state, 5, 1, 3);
    flock->tuning.hunger.appetite = 0;
    flock->tuning.hunger.per_second = 0.1f;
    flock->tuning.top_speed = 0.01f;
    flock_step(flock, (FlockInput){.deed = DEED_FEED, .food = FOOD_CHOCOLATE});
    run_flock(flock, 9.8);
    assert_near(flock->creatures[0].hunger, 1.98, 0.01);
    assert_int_equal(flock->foods.items[0].state, FOOD_FULL);
    run_flock(flock, 0.6);
    assert_int_equal(flock->foods.items[0].state, FOOD_HALF);
}

TEST(a_food_goes_from_full_to_half_to_gone)
{
    Flock *flock = meet(test_state, 5, 10, 3);
    Handle apple = foods_drop(&flock->foods, FOOD_APPLE, (Vec2){3, 0}, 0);
    assert_int_equal(foods_find(&flock->foods, apple)->state, FOOD_FULL);
    run_flock(flock, 1);
    assert_int_equal(foods_find(&flock->foods, apple)->state, FOOD_HALF);
    run_flock(flock, 1);
    assert_null(foods_find(&flock->foods, apple));
    assert_int_equal(flock->foods.pool.count, 0);
    assert_near(flock->creatures[0].hunger, 2, 0);
}

TEST(the_tastiest_food_within_smell_is_chosen)
{
    Flock *flock = meet(test_state, 5, 10, 0);
    foods_drop(&flock->foods, FOOD_APPLE, (Vec2){1, 0}, 0);
    foods_drop(&flock->foods, FOOD_BANANA, (Vec2){6, 0}, 0);
    Handle best = foods_drop(&flock->foods, FOOD_BANANA, (Vec2){5, 0}, 0);
    foods_drop(&flock->foods, FOOD_CHOCOLATE, (Vec2){9, 0}, 0);
    assert_int_equal(foods_choose(&flock->foods, &flock->tuning, (Vec2){0, 0}, 10).slot, best.slot);
}

TEST(a_spent_pool_gives_up_its_oldest_food_and_the_rest_spoil)
{
    Flock *flock = meet(test_state, 5, 0, 20);
    Handle handles[33];
    for (int i = 0; i < 33; i++) {
        handles[i] = foods_drop(&flock->foods, FOOD_ORANGE, (Vec2){0, 0}, i);
    }
    assert_int_equal(flock->foods.pool.count, 32);
    assert_null(foods_find(&flock->foods, handles[0]));
    assert_non_null(foods_find(&flock->foods, handles[1]));
    run_flock(flock, 62);
    assert_int_equal(flock->foods.pool.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLOCK_TEST(a_dash_lowers_friendship_and_a_smile_raises_it_within_their_reach),
        FLOCK_TEST(friendship_stays_between_0_and_10),
        FLOCK_TEST(petting_is_welcome_to_a_friend_and_resented_by_a_foe),
        FLOCK_TEST(a_deed_runs_to_its_end_and_the_one_asked_for_meanwhile_follows),
        FLOCK_TEST(no_input_makes_the_player_faster_or_takes_it_off_the_field),
        FLOCK_TEST(a_dash_dodges_a_strike),
        FLOCK_TEST(healthiness_decides_whether_food_pleases),
        FLOCK_TEST(any_food_from_a_foe_lowers_friendship),
        FLOCK_TEST(fruit_fills_and_chocolate_makes_hungrier),
        FLOCK_TEST(a_less_tasty_food_takes_more_hunger),
        FLOCK_TEST(a_full_creature_never_eats_until_its_hunger_has_risen),
        FLOCK_TEST(a_food_goes_from_full_to_half_to_gone),
        FLOCK_TEST(the_tastiest_food_within_smell_is_chosen),
        FLOCK_TEST(a_spent_pool_gives_up_its_oldest_food_and_the_rest_spoil),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
