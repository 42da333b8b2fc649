#include "support/unit.h"

#include "base/region.h"

TEST(small_things_stay_together_around_a_large_one)
{
    Region region = {0};
    char *first = region_alloc(&region, 64, 1);
    char *large = region_alloc(&region, 100000, 1);
    char *second = region_alloc(&region, 64, 1);
    assert_ptr_equal(second, first + 64);
    assert_int_equal(large[99999], 0);
    region_free(&region);
}

TEST(things_of_every_size_keep_what_was_written_to_them)
{
    Region region = {0};
    uint8_t *things[100];
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        things[i] = memset(region_reserve(&region, i * i + 1, 1), (int)i, i * i + 1);
    }
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        assert_int_equal(things[i][0], i);
        assert_int_equal(things[i][i * i], i);
    }
    region_free(&region);
    assert_string_equal(region_text(&region, "again"), "again");
    region_free(&region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_things_stay_together_around_a_large_one),
        cmocka_unit_test(things_of_every_size_keep_what_was_written_to_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
