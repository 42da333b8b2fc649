#include "runtime/clock.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double clock_steady(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double clock_calendar(void)
{
    return read_clock(CLOCK_REALTIME);
}

void clock_format_date(double calendar_seconds, char date[CLOCK_DATE_SIZE])
{
    long long milliseconds = llround(calendar_seconds * 1000);
    time_t seconds = milliseconds / 1000;
    struct tm parts;
    gmtime_r(&seconds, &parts);
    size_t size = strftime(date, CLOCK_DATE_SIZE, "%Y-%m-%dT%H:%M:%S", &parts);
    snprintf(date + size, CLOCK_DATE_SIZE - size, ".%03dZ", (int)(milliseconds % 1000));
}
