/* Replays. No mutation of a whole file would get past its checksum, so the sections are fuzzed one
 * by one, and the container by itself. */
#include "base/hash.h"
#include "content/mode.h"
#include "content/run_setup.h"
#include "match/past.h"
#include "match/replay.h"
#include "playing.h"
#include "trainer/session/replay.h"

enum {
    CHECKSUM_BYTES = 8,
    MOST_TICKS = 60,
    MOST_MILLIS = 4000,
};

/* ---- The container. An input is a file without its checksum ---- */

static bool is_within(Bytes part, Bytes whole)
{
    return part.size == 0 ||
           (part.data >= whole.data && part.data + part.size <= whole.data + whole.size);
}

static bool open_either(Trial *trial, Bytes file)
{
    Replay replay;
    if (trial_accepts(trial, replay_read(file, &replay, &trial->fault))) {
        REQUIRE(is_within(replay.setup, file) && is_within(replay.past, file));
        REQUIRE(is_within(replay.journal, file));
        for (Bytes frame; reel_take_frame(&replay.frames, &frame);) {
            REQUIRE(is_within(frame, file));
        }
        return trial_accepts(trial, replay_check_rules(&replay, &trial->fault));
    }
    SessionReplay session;
    if (!trial_accepts(trial, session_replay_read(file, &session, &trial->fault))) {
        return false;
    }
    REQUIRE(is_within(session.setup, file) && is_within(session.journal, file));
    REQUIRE(is_within(session.frames, file));
    return true;
}

static bool read_file(Trial *trial)
{
    Bytes bytes = trial->input.parts[0];
    open_either(trial, bytes);
    Buffer *file = trial_writer(trial)->buffer;
    buffer_append(file, bytes.data, bytes.size);
    reel_append_number(file, hash_bytes(HASH_START, bytes.data, bytes.size), CHECKSUM_BYTES);
    return open_either(trial, buffer_bytes(file));
}

static void seed_file(Seeds *seeds, Buffer *file)
{
    file->size -= CHECKSUM_BYTES;
    seed_buffer(seeds, file);
    seed_finish(seeds);
}

static RunDefinition define_run(const char *mode)
{
    static const QTable blank_table;
    return (RunDefinition){&mode_find_builtin(mode)->rules, 5, 3000, .table = &blank_table};
}

static void sow_files(Seeds *seeds)
{
    Region region = {0};
    Hosted *hosted = playing_host_duel(&region);
    Fault fault;
    REQUIRE(hosted_command(hosted, (Command){COMMAND_ABORT}, &fault));
    Buffer file = {0};
    replay_write(hosted, bytes_of("{}"), &file);
    seed_file(seeds, &file);
    hosted_destroy(hosted);
    region_free(&region);

    Session *session = session_create((SessionDefinition){define_run("single")}, 0);
    session_abort(session, 0);
    session_replay_write(session, bytes_of("{}"), &file);
    seed_file(seeds, &file);
    session_destroy(session);
}

/* ---- A match: its setup, its journal, and any earlier rounds ---- */

/* The entries up to MOST_TICKS. Written again, they must read the same. */
static Bytes shorten_journal(Trial *trial, Bytes journal)
{
    JournalCursor reading = {0};
    JournalCursor writing = {0};
    JournalCursor checking = {0};
    Bytes rest = journal;
    for (JournalEntry entry; journal_take(&rest, &reading, &entry);) {
        Buffer *bytes = trial_writer(trial)->buffer;
        journal_append(bytes, &writing, entry);
        Bytes written = buffer_bytes(bytes);
        JournalEntry again;
        REQUIRE(journal_take(&written, &checking, &again) && written.size == 0);
        REQUIRE(again.tick == entry.tick && again.command.kind == entry.command.kind);
        REQUIRE(again.command.seat == entry.command.seat);
        REQUIRE(controls_equal(again.command.controls, entry.command.controls));
        if (entry.tick > MOST_TICKS) {
            return (Bytes){journal.data, journal.size - rest.size - bytes->size};
        }
    }
    return journal;
}

static bool read_match(Trial *trial)
{
    const FuzzInput *input = &trial->input;
    MatchSetup setup;
    if (!trial_accepts(trial, setup_read(input->parts[0], &trial->region, &setup, &trial->fault))) {
        return false;
    }
    setup_write(&setup, trial_writer(trial)->buffer);
    Bytes written = trial_keep_output(trial);
    MatchSetup again;
    REQUIRE_READ(trial, setup_read(written, &trial->region, &again, &trial->fault));
    setup_write(&again, trial_writer(trial)->buffer);
    REQUIRE(bytes_equal(written, buffer_bytes(&trial->output)));

    Hosted *hosted = hosted_resume(&setup.config, input->parts[2]);
    if (!hosted) {
        return false;
    }
    bool has_run = hosted_run_journal(hosted, shorten_journal(trial, input->parts[1]), MOST_TICKS);
    playing_check_frame(trial, hosted->film.latest);
    hosted_destroy(hosted);
    return has_run;
}

static void sow_journal(Seeds *seeds)
{
    static const JournalEntry entries[] = {
        {0, {COMMAND_JOIN, .seat = 1}},
        {0, {COMMAND_START}},
        {1, {COMMAND_STEER, .seat = 1, .controls = {127, -40, 9000, 1, false, 2}}},
        {2, {COMMAND_PAUSE, .length = 30}},
        {3, {COMMAND_STEER, .seat = 1, .controls = {0, 90, 100, 6, true, CONTROLS_NO_LOCK}}},
        {4, {COMMAND_RESUME}},
        {6, {COMMAND_TAKE_OVER, .seat = 1}},
        {8, {COMMAND_LEAVE, .seat = 1}},
        {25, {COMMAND_ABORT}},
    };
    Buffer journal = {0};
    JournalCursor cursor = {0};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        journal_append(&journal, &cursor, entries[i]);
    }
    seed_buffer(seeds, &journal);
}

static void sow_matches(Seeds *seeds)
{
    Trial trial = {.documents = json_array()};
    const json_t *document = trial_parse_quoted(
        &trial, "{'level': 'small', 'teams': [{'bots': 1, 'open_seats': 1}, {'bots': 1}],"
                " 'rounds': [{'type': 'glitter_pig', 'seconds': 0.5}, 'domination'],"
                " 'timing': {'countdown': 0, 'outro': 0, 'intermission': 0}}");
    MatchRequest request;
    MatchSetup setup;
    REQUIRE(playing_build(&trial, document, NULL, &request, &setup));
    Hosted *hosted = hosted_create(&setup.config);
    REQUIRE(hosted_command(hosted, (Command){COMMAND_START}, &trial.fault));
    while (hosted->match.rounds_closed == 0) {
        hosted_step(hosted);
    }
    for (int has_past = 0; has_past <= 1; has_past++) {
        Buffer bytes = {0};
        setup_write(&setup, &bytes);
        seed_buffer(seeds, &bytes);
        sow_journal(seeds);
        if (has_past) {
            past_write(&hosted->match, &bytes);
            seed_buffer(seeds, &bytes);
        }
        seed_finish(seeds);
    }
    hosted_destroy(hosted);
    json_decref(trial.documents);
    region_free(&trial.region);
}

/* ---- A trainer's session: its setup, and its journal ---- */

static bool read_session(Trial *trial)
{
    RunDefinition definition;
    if (!trial_accepts(trial, run_setup_read(trial->input.parts[0], &trial->region, &definition,
                                             &trial->fault))) {
        return false;
    }
    definition.duration = min_int(definition.duration, MOST_MILLIS);
    run_setup_write(&definition, trial_writer(trial)->buffer);
    RunDefinition again;
    REQUIRE_READ(
        trial, run_setup_read(buffer_bytes(&trial->output), &trial->region, &again, &trial->fault));
    SessionReplay replay = {.journal = trial->input.parts[1]};
    REQUIRE(session_replay_run(&replay, definition).hash ==
            session_replay_run(&replay, again).hash);
    return true;
}

static void sow_sessions(Seeds *seeds)
{
    static const char *const modes[] = {"single", "grid", "track", "charged_track"};
    static const Millis beats[] = {900, 1733, 2100};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        RunDefinition definition = define_run(modes[i]);
        if (i == 0) {
            definition.beats = beats;
            definition.beat_count = COUNT_OF(beats);
        }
        Session *session = session_create((SessionDefinition){definition}, 0);
        for (Millis at = 400; !session_is_over(session); at += 400) {
            Sample sample = {at, at - 1500, 200, .shot = true, .beam = true};
            session_take_batch(session, at, (SessionBatch){session->seq + 1, &sample, 1});
        }
        Buffer setup = {0};
        run_setup_write(&definition, &setup);
        seed_buffer(seeds, &setup);
        seed_bytes(seeds, buffer_bytes(&session->journal));
        seed_finish(seeds);
        session_destroy(session);
    }
}

const Reader replay_readers[] = {
    {"file", read_file, sow_files},
    {"journal", read_match, sow_matches},
    {"session", read_session, sow_sessions},
    {0},
};
