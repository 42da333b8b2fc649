/* The two clocks, both in seconds. Any thread may read them. */
#pragma once

/* From an arbitrary start, and never set back: for durations and deadlines. */
double clock_steady(void);

/* Since 1970 in UTC: for dates. */
double clock_calendar(void);

enum {
    CLOCK_DATE_SIZE = sizeof "2030-01-31T23:59:59.999Z"
};

/* Writes a calendar time as RFC 3339 does, to the millisecond. */
void clock_format_date(double calendar_seconds, char date[CLOCK_DATE_SIZE]);
