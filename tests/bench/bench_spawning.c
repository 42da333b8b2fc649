/* The whole cost of a target in the trainer: choosing its place, spawning, activating, expiring,
 * destroying it and learning from the miss. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "content/mode.h"
#include "stopwatch.h"
#include "trainer/run.h"

enum {
    SPAWNS = 1000000
};

static long count_spawns(Run *run)
{
    long spawns = 0;
    while (run_now(run) < run_duration(run)) {
        run_advance(run, run_now(run) + 1000);
        RunEvents events = run_events(run);
        for (int i = 0; i < events.count; i++) {
            spawns += events.items[i].type == RUN_SPAWNED;
        }
        run_clear_events(run);
    }
    return spawns;
}

static double microseconds_a_spawn(const Mode *mode, bool steers)
{
    long spawns = 0;
    double start = cpu_seconds();
    for (uint64_t seed = 1; spawns < SPAWNS; seed++) {
        Run *run = run_create((RunDefinition){
            .mode = mode, .seed = seed, .duration = MODE_MAX_SECONDS * 1000, .steers = steers});
        spawns += count_spawns(run);
        run_destroy(run);
    }
    return (cpu_seconds() - start) * 1e6 / (double)spawns;
}

static void measure(const char *what, const char *document)
{
    Region region = {0};
    ModeDocument mode;
    Fault fault;
    if (!mode_parse((Bytes){(const uint8_t *)document, strlen(document)}, &region, &mode, &fault)) {
        fprintf(stderr, "%s: %s\n", fault.pointer, fault.detail);
        abort();
    }
    double plain = microseconds_a_spawn(&mode.rules, false);
    double steered = microseconds_a_spawn(&mode.rules, true);
    printf("%-36s %5.2f us a spawn, %5.2f steered\n", what, plain, steered);
    region_free(&region);
}

int main(void)
{
    measure("multi", "{\"base\": \"multi\"}");
    measure("grid", "{\"base\": \"grid\"}");
    measure("cluster_hard, in blocks of 25", "{\"base\": \"cluster_hard\"}");
    measure("all 1,280 areas, 16 live targets",
            "{\"base\": \"multi\", \"area\": {\"width\": 3200}, \"target\": {\"lifespan\": 8.7}}");
    return 0;
}
