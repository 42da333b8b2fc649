/* Seasons that follow the calendar in UTC. Days count from 1 January 1970, and a season is known by
 * its first day. */
#pragma once

#include "base/basics.h"

#define MILLISECONDS_PER_DAY INT64_C(86400000)

enum {
    DATE_SIZE = sizeof "2031-05-04"
};

typedef enum {
    PERIOD_NEVER,
    PERIOD_DAILY,
    PERIOD_WEEKLY, /* From Monday. */
    PERIOD_MONTHLY,
    PERIOD_COUNT,
} Period;

extern const char *const period_names[PERIOD_COUNT];

typedef struct {
    int first_day;
    int end_day; /* The first of the next season. */
} Season;

/* With PERIOD_NEVER there is one season, from day 0 to INT_MAX. */
Season season_of_day(Period period, int day);

/* Reads exactly "2031-05-04", from the year 1970 on. */
bool day_from_date(const char *text, int *day);
void day_to_date(int day, char text[DATE_SIZE]);
