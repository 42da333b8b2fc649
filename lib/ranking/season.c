#include "ranking/season.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_YEAR = 1970,
    FIRST_MONDAY = 4,
};

const char *const period_names[PERIOD_COUNT] = {
    [PERIOD_NEVER] = "never",
    [PERIOD_DAILY] = "daily",
    [PERIOD_WEEKLY] = "weekly",
    [PERIOD_MONTHLY] = "monthly",
};

typedef struct {
    int year;
    int month; /* From 1, as is the day. */
    int day;
} Date;

static int leap_years_before(int year)
{
    return (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
}

/* The month may be 13, for the start of the next year. */
static int first_of_month(int year, int month)
{
    assert(month >= 1 && month <= 13);
    static const int days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    int leap_days = leap_years_before(month > 2 ? year + 1 : year) - leap_years_before(FIRST_YEAR);
    return (year - FIRST_YEAR) * 365 + leap_days + days_before[month - 1];
}

static Date date_of(int day)
{
    Date date = {FIRST_YEAR + day / 365, 12};
    while (first_of_month(date.year, 1) > day) {
        date.year--;
    }
    while (date.month > 1 && first_of_month(date.year, date.month) > day) {
        date.month--;
    }
    date.day = day - first_of_month(date.year, date.month) + 1;
    return date;
}

Season season_of_day(Period period, int day)
{
    if (period == PERIOD_DAILY) {
        return (Season){day, day + 1};
    }
    if (period == PERIOD_WEEKLY) {
        int monday = day - ((day - FIRST_MONDAY) % 7 + 7) % 7;
        return (Season){monday, monday + 7};
    }
    if (period == PERIOD_MONTHLY) {
        Date date = date_of(day);
        return (Season){first_of_month(date.year, date.month),
                        first_of_month(date.year, date.month + 1)};
    }
    return (Season){0, INT_MAX};
}

/* -1 unless there are exactly that many digits, and then `end`. */
static int read_digits(const char *text, size_t count, char end)
{
    bool fits = strspn(text, "0123456789") == count && text[count] == end;
    return fits ? (int)strtol(text, NULL, 10) : -1;
}

bool day_from_date(const char *text, int *day)
{
    if (strlen(text) != DATE_SIZE - 1) {
        return false;
    }
    Date date = {read_digits(text, 4, '-'), read_digits(text + 5, 2, '-'),
                 read_digits(text + 8, 2, '\0')};
    if (date.year < FIRST_YEAR || date.month < 1 || date.month > 12 || date.day < 1) {
        return false;
    }
    *day = first_of_month(date.year, date.month) + date.day - 1;
    return *day < first_of_month(date.year, date.month + 1);
}

void day_to_date(int day, char text[DATE_SIZE])
{
    Date date = date_of(day);
    snprintf(text, DATE_SIZE, "%04u-%02u-%02u", (unsigned)date.year % 10000,
             (unsigned)date.month % 100, (unsigned)date.day % 100);
}
