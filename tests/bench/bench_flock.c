/* Whole flocks on one core: planning, moving, and a binary frame at every second tick. */
#include <stdio.h>
#include <stdlib.h>

#include "ai/flock/minds.h"
#include "ai/flock/view.h"
#include "base/angle.h"
#include "content/flock.h"
#include "stopwatch.h"
#include "wire/frame.h"

enum {
    TICKS = 30 * TICKS_PER_SECOND
};

/* Walks in circles, and does each deed in turn. */
static FlockInput busy_player(Tick tick)
{
    int turn = tick / TICKS_PER_SECOND;
    return (FlockInput){
        .move = angle_to_vector((float)(tick % 180) * FULL_TURN / 180),
        .deed = tick % TICKS_PER_SECOND == 0 ? turn % DEED_COUNT : DEED_NONE,
        .food = turn % FOOD_KIND_COUNT,
    };
}

static void measure(const char *title, const char *request)
{
    Region region = {0};
    FlockDefinition definition = {0};
    Fault fault;
    if (!flock_parse(request, &region, &definition, &fault)) {
        fprintf(stderr, "%s: %s\n", fault.pointer, fault.detail);
        exit(EXIT_FAILURE);
    }
    Flock *flock = flock_create(&definition);
    FlockView view;
    flock_view_init(&view, definition.brain);
    Buffer frames = {0};
    double total = 0;
    double worst = 0;
    for (Tick tick = 1; tick <= TICKS; tick++) {
        double start = cpu_seconds();
        flock_step(flock, busy_player(tick));
        if (tick % FLOCK_TICKS_PER_FRAME == 0) {
            flock_view_capture(&view, flock);
            film_finish_frame(&view.film, tick);
            frame_encode(view.film.previous, view.film.latest, &frames);
        }
        double spent = cpu_seconds() - start;
        total += spent;
        worst = fmax(worst, spent);
    }
    double seconds = ticks_to_seconds(TICKS);
    printf("  %-31s %6.3f ms a tick, %6.3f at worst; %5.0f searches and %3.0f kB a second\n", title,
           1000 * total / TICKS, 1000 * worst, (double)flock->minds->shared.searches / seconds,
           (double)frames.size / 1000 / seconds);
    buffer_free(&frames);
    film_free(&view.film);
    flock_destroy(flock);
    region_free(&region);
}

int main(void)
{
    puts("Planning creatures (the target for 10,000 is a tick of 33 ms)");
    measure("60", "{}");
    measure("500", "{\"creatures\": 500}");
    measure("10,000", "{\"creatures\": 10000}");
    measure("10,000, all crowding the player",
            "{\"creatures\": 10000, \"size\": [60, 40], \"tuning\": {\"notice\": 100, \"eat\": "
            "{\"smell\": 100}, \"player\": {\"dash_reach\": 100, \"smile_reach\": 100}}}");
    measure("50,000", "{\"creatures\": 50000}");
    return EXIT_SUCCESS;
}
