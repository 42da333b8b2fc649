/* Requests for matches, the events that a studio reports, and queues. */
#include <stdio.h>

#include "content/queue.h"
#include "content/report.h"
#include "match/reported_view.h"
#include "match/view.h"
#include "playing.h"

enum {
    PLAYED_TICKS = 30
};

/* ---- Hosted matches ---- */

static bool read_hosted(Trial *trial)
{
    const json_t *document = trial_document(trial, 0);
    MatchRequest request;
    MatchSetup setup;
    if (!document || !playing_build(trial, document, NULL, &request, &setup)) {
        return false;
    }
    trial_parse(trial, bytes_of(match_request_resolve(&request, &trial->region)));
    if (request.source == SOURCE_HOSTED) {
        playing_check(trial, &setup, PLAYED_TICKS);
    }
    return true;
}

static void sow_hosted(Seeds *seeds)
{
    for (int i = 0; i < round_type_count; i++) {
        if (round_types[i]->takes_custom_rules) {
            continue;
        }
        char text[512];
        snprintf(text, sizeof text,
                 "{'seed': 7, 'level': 'small', 'rounds': [{'type': '%s', 'seconds': 0.5,"
                 " 'settings': {}}, 'free_for_all'], 'teams': [{'name': 'Red', 'bots': 1,"
                 " 'kit': 'brawler'}, {'bots': 1, 'open_seats': 1, 'skill': 8}],"
                 " 'timing': {'countdown': 0, 'outro': 0, 'intermission': 0}}",
                 round_types[i]->name);
        seed_json(seeds, text);
        seed_finish(seeds);
    }
    seed_json(seeds,
              "{'playlist': 'party', 'pace': 'instant', 'teams': [{'bots': 1}, {'bots': 1}]}");
    seed_finish(seeds);
}

/* ---- Reported matches: the request, and then batches ---- */

static void check_consequences(Trial *trial, const Reported *reported,
                               const Consequences *consequences)
{
    const NumberedDirective *directives = (const void *)consequences->directives.data;
    for (size_t i = 0; i < consequences->directives.size / sizeof *directives; i++) {
        directive_write(trial_writer(trial), reported, &directives[i]);
        trial_written(trial);
    }
    Film film;
    film_init(&film, &view_schema);
    reported_show_news(film.draft, consequences);
    reported_show(film.draft, reported, reported_phase(reported));
    film_finish_frame(&film, 1);
    playing_check_frame(trial, film.latest);
    film_free(&film);
    REQUIRE(reported_next_directive(reported) >= 0);
}

static bool apply_batch(Trial *trial, Reported **reported, int part)
{
    const json_t *document = trial_document(trial, part);
    Batch batch = {0};
    if (!document || !trial_accepts(trial, json_decode(&batch_shape, document, &batch,
                                                       &trial->region, &trial->fault))) {
        return false;
    }
    Reported *draft = reported_copy(*reported);
    Consequences consequences = {0};
    ReportOutcome outcome =
        reported_apply(draft, batch.events, batch.event_count, &consequences, &trial->fault);
    bool is_taken = trial_accepts(trial, outcome == REPORT_TAKEN || outcome == REPORT_REPEATED);
    if (is_taken) {
        check_consequences(trial, draft, &consequences);
        /* A retry must change nothing. */
        REQUIRE(reported_apply(draft, batch.events, batch.event_count, &consequences,
                               &trial->fault) == REPORT_REPEATED);
    }
    consequences_free(&consequences);
    reported_destroy(is_taken ? *reported : draft);
    *reported = is_taken ? draft : *reported;
    return is_taken;
}

static bool read_reported(Trial *trial)
{
    const json_t *document = trial_document(trial, 0);
    MatchRequest request;
    MatchSetup setup;
    if (!document || !playing_build(trial, document, NULL, &request, &setup) ||
        request.source != SOURCE_REPORTED) {
        return false;
    }
    /* This is the form in which the request is stored. */
    const char *stored = match_request_resolve(&request, &trial->region);
    MatchRequest again;
    REQUIRE_READ(trial, match_request_read(trial_parse(trial, bytes_of(stored)), 2, &trial->region,
                                           &again, &trial->fault));
    REQUIRE(strcmp(match_request_resolve(&again, &trial->region), stored) == 0);

    Reported *reported = reported_create(&setup.config);
    bool took_all = true;
    for (int part = 1; part < trial->input.count; part++) {
        took_all &= apply_batch(trial, &reported, part);
    }
    reported_destroy(reported);
    return took_all;
}

static void sow_reported_round(Seeds *seeds, const char *round, const char *event)
{
    char text[512];
    snprintf(text, sizeof text,
             "{'source': 'reported', 'open_ended': true, 'rounds': [%s], 'teams': ["
             " {'name': 'Red', 'players': ['p1', {'id': 'npc', 'name': 'Rex', 'bot': true}]},"
             " {'name': 'Blue', 'players': ['p2', 'p3']}]}",
             round);
    seed_json(seeds, text);
    snprintf(text, sizeof text,
             "{'after': 0, 'events': [{'seq': 1, 'type': 'round_start'},"
             " {'seq': 2, 'at': 1, 'player': 'p1', %s},"
             " {'seq': 3, 'at': 9, 'type': 'kill', 'player': 'p2', 'victim': 'p1'}]}",
             event);
    seed_json(seeds, text);
    seed_json(seeds, "{'events': [{'seq': 4, 'type': 'join', 'player': 'p4', 'team': 'Red'},"
                     " {'seq': 5, 'type': 'switch_team', 'player': 'p2', 'team': 'Red'},"
                     " {'seq': 6, 'type': 'leave', 'player': 'npc'},"
                     " {'seq': 7, 'at': 20, 'type': 'clock'}, {'seq': 8, 'type': 'round_end'}]}");
    seed_json(seeds, "{'events': [{'seq': 9, 'type': 'add_round', 'round': 'race'},"
                     " {'seq': 10, 'type': 'round_start'}, {'seq': 11, 'type': 'round_end'},"
                     " {'seq': 12, 'type': 'match_end'}]}");
    seed_finish(seeds);
}

static void sow_reported(Seeds *seeds)
{
    static const char *const cases[][2] = {
        {"{'type': 'last_team_standing', 'settings': {}}", "'type': 'kill', 'victim': 'p3'"},
        {"{'type': 'boss_fight', 'seconds': 60}", "'type': 'kill', 'victim': 'p3'"},
        {"{'type': 'red_light_green_light'}", "'type': 'kill', 'victim': 'p3'"},
        {"{'type': 'free_for_all'}", "'type': 'kill', 'victim': 'p3'"},
        {"{'type': 'domination', 'markers': 5}", "'type': 'enter', 'marker': 1"},
        {"{'type': 'glitter_pig'}", "'type': 'pickup'"},
        {"{'type': 'push'}", "'type': 'press', 'marker': 0"},
        {"{'type': 'tug_of_war'}", "'type': 'dance'"},
        {"{'type': 'race', 'markers': 2}", "'type': 'checkpoint', 'marker': 0"},
        {"{'type': 'custom', 'order': [{'key': 'flags'}, {'key': 'fouls', 'best': 'low'}],"
         " 'threshold': 3}",
         "'type': 'score', 'key': 'flags', 'add': 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sow_reported_round(seeds, cases[i][0], cases[i][1]);
    }
}

/* ---- Queues ---- */

static bool read_queue(Trial *trial)
{
    Queue queue;
    if (!trial_accepts(trial,
                       queue_parse(trial->input.parts[0], &trial->region, &queue, &trial->fault))) {
        return false;
    }
    trial_check_shape(trial, &queue_shape, &queue);
    json_t *asked = queue_match_request(&queue, &(QueuedPlayer){"p1", "Ada", 0, 25}, 1);
    MatchRequest request;
    MatchSetup setup;
    bool is_built = playing_build(trial, asked, NULL, &request, &setup);
    json_decref(asked);
    return is_built;
}

static void sow_queues(Seeds *seeds)
{
    seed_bytes(seeds, bytes_of(usual_queue_document));
    seed_finish(seeds);
    seed_json(seeds, "{'team_count': 2, 'team_size': 2, 'window': {'limit': 9}, 'bots': true,"
                     " 'match':"
                     " {'source': 'reported', 'teams': [{'name': 'A'}, {}], 'rounds': ['push']}}");
    seed_finish(seeds);
}

const Reader match_readers[] = {
    {"hosted", read_hosted, sow_hosted},
    {"reported", read_reported, sow_reported},
    {"queue", read_queue, sow_queues},
    {0},
};
