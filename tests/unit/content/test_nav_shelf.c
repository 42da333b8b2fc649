#include "support/unit.h"

#include <pthread.h>

#include "content/nav_shelf.h"

static const Vec2 SIZE = {20, 20};

static const Nav *borrow_with_pillar(float x, float agent_radius)
{
    Region region = {0};
    Collider pillar = {.shape = shape_box((Vec2){x, 0}, (Vec2){1, 1}, 0)};
    const Nav *nav = nav_shelf.borrow(space_create(SIZE, &pillar, 1, &region), agent_radius);
    region_free(&region);
    return nav;
}

static bool is_blocked_at(const Nav *nav, float x)
{
    return !nav_is_clear(nav, (Vec2){x, -5}, (Vec2){x, 5});
}

TEST(only_the_same_walls_and_radius_share_a_map)
{
    const Nav *navs[] = {borrow_with_pillar(0, 0.5f), borrow_with_pillar(0, 0.5f),
                         borrow_with_pillar(5, 0.5f), borrow_with_pillar(0, 2)};
    assert_ptr_equal(navs[0], navs[1]);
    assert_true(is_blocked_at(navs[0], 0) && !is_blocked_at(navs[0], 2));
    assert_true(is_blocked_at(navs[2], 5) && !is_blocked_at(navs[2], 0));
    assert_true(is_blocked_at(navs[3], 2));
    for (size_t i = 0; i < COUNT_OF(navs); i++) {
        nav_shelf.give_back(navs[i]);
    }
}

TEST(a_borrowed_map_outlasts_any_number_that_come_and_go)
{
    const Nav *kept = borrow_with_pillar(-8, 0.5f);
    nav_shelf.give_back(borrow_with_pillar(-8, 0.5f));
    for (int i = 0; i < 6 * NAV_SHELF_IDLE; i++) {
        float x = (float)(i % (2 * NAV_SHELF_IDLE)) / 4;
        const Nav *passing = borrow_with_pillar(x, 0.5f);
        assert_true(is_blocked_at(passing, x));
        nav_shelf.give_back(passing);
    }
    assert_true(is_blocked_at(kept, -8));
    assert_ptr_equal(borrow_with_pillar(-8, 0.5f), kept);
    nav_shelf.give_back(kept);
    nav_shelf.give_back(kept);
}

/* More maps than the shelf keeps, so that some are made and dropped while others are in use. */
static void *borrow_in_turn(void *context)
{
    bool *were_right = context;
    *were_right = true;
    for (int i = 0; i < 4 * NAV_SHELF_IDLE; i++) {
        float x = (float)(i % (2 * NAV_SHELF_IDLE)) / 4;
        const Nav *nav = borrow_with_pillar(x, 0.5f);
        *were_right &= is_blocked_at(nav, x) && !is_blocked_at(nav, x - 3);
        nav_shelf.give_back(nav);
    }
    return NULL;
}

TEST(threads_borrow_and_give_back_at_once)
{
    pthread_t threads[3];
    bool were_right[COUNT_OF(threads)];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, borrow_in_turn, &were_right[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_true(were_right[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_same_walls_and_radius_share_a_map),
        cmocka_unit_test(a_borrowed_map_outlasts_any_number_that_come_and_go),
        cmocka_unit_test(threads_borrow_and_give_back_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
