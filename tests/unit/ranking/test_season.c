#include "support/unit.h"

#include <time.h>

#include "ranking/season.h"

static struct tm calendar_of(int day)
{
    time_t seconds = (time_t)day * 86400;
    struct tm fields;
    assert_non_null(gmtime_r(&seconds, &fields));
    return fields;
}

TEST(dates_and_seasons_agree_with_the_c_library_for_five_centuries)
{
    for (int day = 0; day < 500 * 365; day++) {
        struct tm fields = calendar_of(day);
        char expected[DATE_SIZE];
        char date[DATE_SIZE];
        assert_true(strftime(expected, sizeof expected, "%Y-%m-%d", &fields) > 0);
        day_to_date(day, date);
        assert_string_equal(date, expected);
        int read = -1;
        assert_true(day_from_date(date, &read));
        assert_int_equal(read, day);

        Season week = season_of_day(PERIOD_WEEKLY, day);
        assert_int_equal(week.first_day, day - (fields.tm_wday + 6) % 7);
        assert_int_equal(week.end_day, week.first_day + 7);
        Season month = season_of_day(PERIOD_MONTHLY, day);
        assert_int_equal(month.first_day, day - fields.tm_mday + 1);
        assert_int_equal(calendar_of(month.end_day).tm_mday, 1);
        assert_in_range(month.end_day - month.first_day, 28, 31);
        assert_int_equal(season_of_day(PERIOD_DAILY, day).end_day, day + 1);
        assert_int_equal(season_of_day(PERIOD_NEVER, day).first_day, 0);
    }
}

TEST(only_a_real_date_in_the_one_form_is_read)
{
    const char *wrong[] = {"",           "2031-5-4",   "2100-02-29", "2031-13-01", "2031-04-31",
                           "2031-04-00", "1969-12-31", "2031/05/04", "2031-05-4x", "2031-05-04T"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        int day;
        assert_false(day_from_date(wrong[i], &day));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates_and_seasons_agree_with_the_c_library_for_five_centuries),
        cmocka_unit_test(only_a_real_date_in_the_one_form_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
