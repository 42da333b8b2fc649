/* The clocks. Any thread may read them. */
#pragma once

#include <stdint.h>

/* Seconds from an arbitrary start, never set back: for durations and deadlines. */
double clock_steady(void);

/* Seconds for which the calling thread has run, however busy the machine is. */
double clock_worked(void);

/* Since 1970 in UTC: for dates. */
int64_t clock_unix_milliseconds(void);
