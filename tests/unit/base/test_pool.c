#include "support/unit.h"

#include "base/pool.h"

TEST(a_handle_goes_stale_when_its_slot_is_released_and_stays_so)
{
    Region region = {0};
    Pool pool = pool_create(&region, 2);
    assert_false(pool_holds(&pool, (Handle){0}));
    Handle first = pool_take(&pool);
    Handle second = pool_take(&pool);
    assert_int_not_equal(first.slot, second.slot);
    assert_true(pool_holds(&pool, first));
    assert_false(pool_holds(&pool, (Handle){0}));

    pool_release(&pool, first.slot);
    assert_false(pool_holds(&pool, first));
    assert_false(pool_holds(&pool, pool_handle(&pool, first.slot)));
    Handle third = pool_take(&pool);
    assert_int_equal(third.slot, first.slot);
    assert_false(pool_holds(&pool, first));
    assert_true(pool_holds(&pool, second) && pool_holds(&pool, third));
    assert_int_equal(pool.count, 2);
    region_free(&region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_goes_stale_when_its_slot_is_released_and_stays_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
