#include "base/random.h"
#include "support/unit.h"
#include "trainer/blocks.h"

static AreaSet rectangle(int row, int column, int rows, int columns)
{
    AreaSet set = {0};
    area_set_add_rectangle(&set, (AreaRectangle){row, column, rows, columns});
    return set;
}

static bool is_in(const AreaSet *set, int row, int column)
{
    return row >= 0 && row < AREA_ROWS && column >= 0 && column < AREA_COLUMNS &&
           area_set_has(set, (Area){row, column});
}

static int members_within(const AreaSet *set, AreaRectangle within)
{
    int count = 0;
    for (int row = within.row; row < within.row + within.rows; row++) {
        for (int column = within.column; column < within.column + within.columns; column++) {
            count += is_in(set, row, column);
        }
    }
    return count;
}

static AreaSet corners_by_trial(const AreaSet *vacant, int rows, int columns)
{
    AreaSet corners = {0};
    for (int row = 0; row + rows <= AREA_ROWS; row++) {
        for (int column = 0; column + columns <= AREA_COLUMNS; column++) {
            if (is_in(vacant, row, column) &&
                members_within(vacant, (AreaRectangle){row, column, rows, columns}) ==
                    rows * columns) {
                area_set_add(&corners, (Area){row, column});
            }
        }
    }
    return corners;
}

/* Tries every place for every factor pair, the most compact first. */
static int fits_by_trial(const AreaSet *vacant, int count, BlockFit fits[2])
{
    int found = 0;
    for (int difference = 0; difference < count && found == 0; difference++) {
        for (int columns = 1; columns <= count; columns++) {
            int rows = count / columns;
            if (rows * columns == count && abs(rows - columns) == difference) {
                BlockFit fit = {rows, columns, corners_by_trial(vacant, rows, columns)};
                if (!area_set_is_empty(&fit.corners)) {
                    fits[found++] = fit;
                }
            }
        }
    }
    return found;
}

static AreaSet random_vacancy(Random *random)
{
    int rows = 1 + random_below(random, AREA_ROWS);
    int columns = 1 + random_below(random, AREA_COLUMNS);
    AreaSet vacant = rectangle(0, AREA_COLUMNS - columns, rows, columns);
    for (int holes = random_below(random, rows * columns / 3 + 1); holes > 0; holes--) {
        int row = random_below(random, rows);
        area_set_remove(&vacant, (Area){row, AREA_COLUMNS - 1 - random_below(random, columns)});
    }
    return vacant;
}

TEST(the_search_agrees_with_brute_force)
{
    Random random = random_from(1, 0);
    int outcomes[3] = {0};
    for (int trial = 0; trial < 3000; trial++) {
        AreaSet vacant = random_vacancy(&random);
        int count = 2 + random_below(&random, 7);
        count *= 2 + random_below(&random, 7);
        BlockFit expected[2];
        BlockFit found[2];
        int fit_count = fits_by_trial(&vacant, count, expected);
        assert_int_equal(block_find(&vacant, count, found), fit_count);
        assert_memory_equal(found, expected, (size_t)fit_count * sizeof(BlockFit));
        outcomes[fit_count]++;
    }
    assert_true(outcomes[0] > 100 && outcomes[1] > 100 && outcomes[2] > 100);
}

TEST(corners_beside_an_anchor_agree_with_brute_force)
{
    Random random = random_from(2, 0);
    int touching = 0;
    for (int trial = 0; trial < 200; trial++) {
        AreaSet vacant = random_vacancy(&random);
        AreaSet anchors = rectangle(0, 0, AREA_ROWS, AREA_COLUMNS);
        area_set_subtract(&anchors, &vacant);
        BlockFit fit = {2, 3, corners_by_trial(&vacant, 2, 3)};
        AreaSet beside = block_corners_beside(&fit, &anchors);
        for (int index = 0; index < MAX_AREAS; index++) {
            Area at = {index / AREA_COLUMNS, index % AREA_COLUMNS};
            bool touches =
                area_set_has(&fit.corners, at) &&
                members_within(&anchors, (AreaRectangle){at.row - 1, at.column - 1, 4, 5}) > 0;
            assert_int_equal(area_set_has(&beside, at), touches);
            touching += touches;
        }
    }
    assert_true(touching > 1000);
}

TEST(a_smaller_rectangle_that_fits_a_square_beats_the_largest)
{
    AreaSet vacant = rectangle(0, 0, 2, 30);
    BlockFit fits[2];
    assert_int_equal(block_find(&vacant, 25, fits), 1);
    assert_true(fits[0].rows == 1 && fits[0].columns == 25);

    area_set_add_rectangle(&vacant, (AreaRectangle){4, 10, 5, 5});
    assert_int_equal(block_find(&vacant, 25, fits), 1);
    AreaSet only_corner = rectangle(4, 10, 1, 1);
    assert_true(fits[0].rows == 5 && fits[0].columns == 5);
    assert_memory_equal(&fits[0].corners, &only_corner, sizeof only_corner);
}

TEST(a_prime_count_is_nearly_square)
{
    const int primes[] = {2, 3, 5, 7, 11, 13, 17, 23, 29, 101};
    AreaSet vacant = rectangle(0, 0, AREA_ROWS, AREA_COLUMNS);
    for (size_t i = 0; i < COUNT_OF(primes); i++) {
        BlockFit fits[2];
        assert_true(block_find(&vacant, primes[i], fits) > 0);
        assert_true(abs(fits[0].rows - fits[0].columns) <= 1);
        AreaSet block = block_areas(&fits[0], (Area){3, 4}, primes[i]);
        assert_int_equal(
            members_within(&block, (AreaRectangle){3, 4, fits[0].rows, fits[0].columns}),
            primes[i]);
    }
}

TEST(with_no_fitting_rectangle_the_group_still_keeps_together)
{
    AreaSet vacant = rectangle(5, 5, 4, 7);
    area_set_add_rectangle(&vacant, (AreaRectangle){0, 40, 2, 2});
    BlockFit fits[2];
    assert_int_equal(block_find(&vacant, 25, fits), 0);
    AreaSet group = block_gather(&vacant, 25);
    assert_int_equal(area_set_count(&group), 25);
    assert_int_equal(members_within(&group, (AreaRectangle){5, 5, 4, 7}), 25);

    group = block_gather(&vacant, 40);
    assert_memory_equal(&group, &vacant, sizeof vacant);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_agrees_with_brute_force),
        cmocka_unit_test(corners_beside_an_anchor_agree_with_brute_force),
        cmocka_unit_test(a_smaller_rectangle_that_fits_a_square_beats_the_largest),
        cmocka_unit_test(a_prime_count_is_nearly_square),
        cmocka_unit_test(with_no_fitting_rectangle_the_group_still_keeps_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
