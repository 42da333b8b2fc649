/* Instant matches from request to replay file, on one core. Only active play counts as match time,
 * though the cost covers set-up, countdowns, frames and the replay as well. */
#include <stdio.h>
#include <stdlib.h>

#include "content/setup.h"
#include "match/replay.h"
#include "stopwatch.h"

typedef struct {
    double played;
    double streamed;
    double frame_bytes;
} Totals;

static void play(int seed, int bots_a_team, Totals *totals)
{
    Region region = {0};
    const char *request = region_format(&region,
                                        "{\"seed\": %d, \"teams\": [{\"name\": \"Red\", \"bots\": "
                                        "%d}, {\"name\": \"Blue\", \"bots\": %d}]}",
                                        seed, bots_a_team, bots_a_team);
    MatchSetup setup;
    Fault fault;
    if (!setup_from_request(request, &region, &setup, &fault)) {
        fprintf(stderr, "%s: %s\n", fault.pointer, fault.detail);
        exit(EXIT_FAILURE);
    }

    Hosted *hosted = hosted_create(&setup.config);
    while (!hosted_is_over(hosted)) {
        hosted_step(hosted);
    }
    Buffer document = {0};
    Buffer replay = {0};
    setup_write(&setup, &document);
    replay_write(hosted, buffer_bytes(&document), &replay);

    for (int round = 0; round < setup.config.round_count; round++) {
        totals->played += ticks_to_seconds(hosted->match.results[round].played);
    }
    totals->streamed += ticks_to_seconds(hosted->tick);
    for (Bytes frames = buffer_bytes(&hosted->frames), frame; replay_take_frame(&frames, &frame);) {
        totals->frame_bytes += (double)frame.size;
    }
    buffer_free(&replay);
    buffer_free(&document);
    hosted_destroy(hosted);
    region_free(&region);
}

static void measure(int bots_a_team, int matches)
{
    Totals totals = {0};
    double start = cpu_seconds();
    for (int seed = 0; seed < matches; seed++) {
        play(seed, bots_a_team, &totals);
    }
    double spent = cpu_seconds() - start;
    printf("  %2d bots: %5.0f times real time, %5.1f ms a match, %4.0f bytes of frames a second\n",
           2 * bots_a_team, totals.played / spent, 1000 * spent / matches,
           totals.frame_bytes / totals.streamed);
}

int main(void)
{
    puts("The default three-round match, instant (the target for 8 bots is 2000 times real time)");
    measure(4, 40);
    measure(32, 10);
    return EXIT_SUCCESS;
}
