#include "trainer/session/clock_watch.h"

enum {
    WINDOW_MILLIS = 1000,
    STEP_MILLIS = 40, /* A smaller change is noise. */
    RISES_OF_A_SLOW_CLOCK = 5,
};

static void close_window(ClockWatch *watch)
{
    Millis change = watch->least_delay - watch->level;
    if (!watch->has_level || change <= -STEP_MILLIS) {
        watch->rises = 0;
    } else if (change >= STEP_MILLIS) {
        watch->rises++;
    } else {
        return;
    }
    watch->has_level = true;
    watch->level = watch->least_delay;
    watch->is_slow |= watch->rises >= RISES_OF_A_SLOW_CLOCK;
}

void clock_watch_note(ClockWatch *watch, Millis now, Millis stamp)
{
    if (watch->has_window && now - watch->window_start < WINDOW_MILLIS) {
        watch->least_delay = min_int(watch->least_delay, now - stamp);
        return;
    }
    if (watch->has_window) {
        close_window(watch);
    }
    watch->has_window = true;
    watch->window_start = now;
    watch->least_delay = now - stamp;
}
