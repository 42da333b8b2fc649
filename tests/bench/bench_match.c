/* Instant matches from request to replay file, on one core. Only active play counts as match time,
 * though the cost covers set-up, countdowns, frames and the replay as well. */
#include <stdio.h>
#include <stdlib.h>

#include "content/kit.h"
#include "content/setup.h"
#include "match/replay.h"
#include "stopwatch.h"

typedef struct {
    double played;
    double streamed;
    double frame_bytes;
} Totals;

static void give_up(const Fault *fault)
{
    fprintf(stderr, "%s: %s\n", fault->pointer, fault->detail);
    exit(EXIT_FAILURE);
}

static MatchSetup set_up(int seed, int bots_a_team, Region *region)
{
    const char *request = region_format(region,
                                        "{\"seed\": %d, \"teams\": [{\"name\": \"Red\", \"bots\": "
                                        "%d}, {\"name\": \"Blue\", \"bots\": %d}]}",
                                        seed, bots_a_team, bots_a_team);
    MatchSetup setup;
    Fault fault;
    if (!setup_from_request(request, region, &setup, &fault)) {
        give_up(&fault);
    }
    return setup;
}

static void play(int seed, int bots_a_team, Totals *totals)
{
    Region region = {0};
    MatchSetup setup = set_up(seed, bots_a_team, &region);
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
    for (Bytes frames = buffer_bytes(&hosted->frames), frame; reel_take_frame(&frames, &frame);) {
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

static json_t *pulse_of(json_t *abilities)
{
    return json_pack("{s:b, s:f, s:[{s:o}]}", "endless", 1, "period", 0.01, "triggers", "abilities",
                     abilities);
}

/* As many abilities as a kit may have, each full of this action, and all used at every tick. */
static json_t *busiest_kit(json_t *action)
{
    json_t *abilities = json_object();
    json_t *effects = json_pack("{s:{}}", "nothing");
    json_t *spawn_effects = json_array();
    for (char group[] = "a"; group[0] < 'a' + KIT_MAX_ABILITIES / KIT_MAX_LIST; group[0]++) {
        json_t *names = json_array();
        json_t *actions = json_array();
        for (int i = 0; i < KIT_MAX_LIST; i++) {
            json_t *name = json_sprintf("%s%d", group, i);
            json_object_set_new(abilities, json_string_value(name),
                                json_pack("{s:O, s:f}", "actions", actions, "cooldown", 0.01));
            json_array_append_new(names, name);
            json_array_append(actions, action);
        }
        json_decref(actions);
        json_object_set_new(effects, group, pulse_of(names));
        json_array_append_new(spawn_effects, json_string(group));
    }
    return json_pack("{s:{s:i, s:i, s:i, s:f}, s:o, s:o, s:o}", "attributes", "health", 100,
                     "max_health", 100, "speed", 6, "size", 0.5, "abilities", abilities, "effects",
                     effects, "spawn_effects", spawn_effects);
}

static void measure_busiest(const char *label, const char *action_text)
{
    Region region = {0};
    json_t *action = json_loads(action_text, 0, NULL);
    json_t *document = busiest_kit(action);
    Kit kit;
    Fault fault;
    if (!kit_read(document, &region, &kit, &fault)) {
        give_up(&fault);
    }
    MatchSetup setup = set_up(1, MAX_PLAYERS / 2, &region);
    setup.config.teams[0].kit = setup.config.teams[1].kit = &kit;
    setup.config.timing.countdown = 0;

    Hosted *hosted = hosted_create(&setup.config);
    double start = cpu_seconds();
    while (hosted->tick < 10 * TICKS_PER_SECOND) {
        hosted_step(hosted);
    }
    printf("  %-7s %5.2f ms a tick, %6.0f bytes of frames a second\n", label,
           1000 * (cpu_seconds() - start) / hosted->tick,
           (double)hosted->frames.size / ticks_to_seconds(hosted->tick));
    hosted_destroy(hosted);
    json_decref(document);
    json_decref(action);
    region_free(&region);
}

int main(void)
{
    puts("The default three-round match, instant (the target for 8 bots is 2000 times real time)");
    measure(4, 40);
    measure(32, 10);
    puts("64 bots whose kit asks for 256 actions a tick (a tick lasts 33 ms)");
    measure_busiest("areas:", "{\"type\": \"area\", \"radius\": 200, \"affects\": \"both\", "
                              "\"effects\": [\"nothing\"]}");
    measure_busiest("blasts:", "{\"type\": \"projectile\", \"count\": 16, \"spread\": 360, "
                               "\"range\": 0.5, \"blast_radius\": 20, \"effects\": [\"nothing\"]}");
    return EXIT_SUCCESS;
}
