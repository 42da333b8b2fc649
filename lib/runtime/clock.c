#include "runtime/clock.h"

#include <time.h>

static double read_seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double clock_steady(void)
{
    return read_seconds(CLOCK_MONOTONIC);
}

double clock_worked(void)
{
    return read_seconds(CLOCK_THREAD_CPUTIME_ID);
}

int64_t clock_unix_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
