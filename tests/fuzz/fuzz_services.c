/* The bodies that a service reads with logic of its own, and not by a field table alone. */
#include "../../services/match/handlers.h"
#include "../../services/trainer/session_messages.h"
#include "content/mode.h"
#include "fuzz.h"
#include "server/state.h"
#include "trainer/session/replay.h"

enum {
    SESSION_MILLIS = 4000,
    MILLIS_A_BATCH = 300,
};

/* The fuzzer has no workers, and takes the place of server/steps.c. */
void request_work(Request *request, Lane lane, Step *work, Step *then, void *state)
{
    (void)lane;
    REQUIRE(then == NULL);
    work(request, state);
}

/* The reply, or NULL for a refusal. */
static const json_t *ask(Trial *trial, void (*handle)(Request *request), const json_t *body)
{
    if (!body) {
        return NULL;
    }
    Request request = {.document = (json_t *)body};
    handle(&request);
    bool is_refused = request_failed(&request);
    REQUIRE(!is_refused || request.reply.detail[0] != '\0');
    const json_t *reply = trial_parse(trial, buffer_bytes(&request.reply.body));
    buffer_free(&request.reply.body);
    region_free(&request.region);
    return is_refused ? NULL : reply;
}

static bool read_ranking(Trial *trial)
{
    const json_t *body = trial_document(trial, 0);
    const json_t *ranks = json_object_get(ask(trial, rank_teams, body), "ranks");
    if (!ranks) {
        return false;
    }
    size_t count = json_array_size(ranks);
    REQUIRE(count == json_array_size(json_object_get(body, "teams")));
    for (size_t team = 0; team < count; team++) {
        json_int_t rank = json_integer_value(json_array_get(ranks, team));
        json_int_t ahead = 0;
        for (size_t other = 0; other < count; other++) {
            ahead += json_integer_value(json_array_get(ranks, other)) < rank;
        }
        REQUIRE(rank == ahead + 1);
    }
    return true;
}

static void sow_rankings(Seeds *seeds)
{
    seed_json(seeds, "{'order': [{'key': 'alive'}, {'key': 'time', 'best': 'low'}], 'teams':"
                     " [{'alive': true, 'time': 9.5}, {'alive': 0, 'time': 2},"
                     " {'alive': 1, 'time': 9.5}]}");
    seed_finish(seeds);
}

static bool read_ratings(Trial *trial)
{
    const json_t *after = ask(trial, preview_ratings, trial_document(trial, 0));
    REQUIRE(!after || ask(trial, preview_ratings, after));
    return after != NULL;
}

static void sow_ratings(Seeds *seeds)
{
    seed_json(seeds, "{'teams': [[{'mu': 30, 'sigma': 2}, {}], [{'mu': -4}], [{'sigma': 0}]],"
                     " 'ranks': [2, 1, 2]}");
    seed_finish(seeds);
}

/* Each part is a batch of a trainer's session. */
static bool read_inputs(Trial *trial)
{
    static const QTable blank_table;
    RunDefinition run = {&mode_find_builtin("grid")->rules, 5, SESSION_MILLIS,
                         .table = &blank_table};
    Session *session = session_create((SessionDefinition){run}, 0);
    bool is_taken = true;
    int64_t wall = 0;
    for (int part = 0; part < trial->input.count; part++) {
        wall += MILLIS_A_BATCH;
        const json_t *batch = trial_document(trial, part);
        Buffer *ack = trial_writer(trial)->buffer;
        if (batch && trial_accepts(trial, session_messages_take_input(session, wall, batch, ack,
                                                                      &trial->fault) == 0)) {
            trial_written(trial);
        } else {
            is_taken = false;
        }
    }
    session_abort(session, wall);
    session_replay_write(session, bytes_of("{}"), trial_writer(trial)->buffer);
    SessionReplay replay;
    REQUIRE_READ(trial, session_replay_read(buffer_bytes(&trial->output), &replay, &trial->fault));
    REQUIRE(session_replay_run(&replay, run).hash == replay.outcome.hash);
    session_destroy(session);
    return is_taken;
}

static void sow_inputs(Seeds *seeds)
{
    seed_json(seeds, "{'seq': 1, 'samples': [{'at': 0.1, 'yaw': 0, 'pitch': 0},"
                     " {'at': 0.25, 'yaw': -3.5, 'pitch': 2, 'shot': true}]}");
    seed_json(seeds,
              "{'type': 'input', 'seq': 2, 'samples': [{'yaw': 8, 'pitch': 1, 'beam': true}]}");
    seed_json(seeds, "{'seq': 2, 'samples': []}");
    seed_finish(seeds);
}

const Reader services_readers[] = {
    {"ranking", read_ranking, sow_rankings},
    {"ratings", read_ratings, sow_ratings},
    {"inputs", read_inputs, sow_inputs},
    {0},
};
