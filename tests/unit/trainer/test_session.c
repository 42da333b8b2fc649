#include "fixture.h"

#include "base/angle.h"
#include "base/random.h"
#include "content/run_setup.h"
#include "trainer/session/replay.h"
#include "wire/frame.h"
#include "wire/reel.h"

enum {
    EPOCH = 1000000, /* The wall's time at which each session is created. */
    MINUTE = 60000,
};

static const QTable blank_table;

static RunDefinition define(const char *mode)
{
    return (RunDefinition){
        .mode = &mode_find_builtin(mode)->rules,
        .seed = 5,
        .duration = MINUTE,
        .table = &blank_table,
    };
}

static Session *start(const char *mode)
{
    return session_create((SessionDefinition){.run = define(mode)}, EPOCH);
}

static BatchReceipt send(Session *session, int64_t wall, Sample sample)
{
    return session_take_batch(session, EPOCH + wall, (SessionBatch){session->seq + 1, &sample, 1});
}

static const RunStats *stats_of(const Session *session)
{
    return run_stats(session_run(session));
}

static Sample aim_at(const Session *session, const Target *target, Millis at)
{
    const RangeBox *box = &run_layout(session_run(session))->box;
    Aim aim = range_aim_at(course_position(&target->course, box, at));
    const double scale = SAMPLE_UNITS_A_DEGREE / RADIANS_PER_DEGREE;
    return (Sample){at, round_to_int(aim.yaw * scale), round_to_int(aim.pitch * scale),
                    .shot = true};
}

/* Advances to the first target's beat, and gives a perfect shot. */
static Sample await_first_shot(Session *session)
{
    for (int64_t wall = EPOCH; run_target_count(session_run(session)) == 0; wall++) {
        session_advance(session, wall);
    }
    const Target *target = run_target(session_run(session), 0);
    return aim_at(session, target, target->beat);
}

TEST(a_delayed_shot_meets_the_target_as_it_stood)
{
    Session *session = start("single");
    Sample shot = await_first_shot(session);
    session_advance(session, EPOCH + shot.at + 900);
    assert_null(run_target_at(session_run(session), 1, session->time));
    assert_int_equal(send(session, shot.at + RUN_REWIND, shot).accepted, 1);
    assert_int_equal(stats_of(session)->score, POINTS_ON_BEAT);
    session_destroy(session);
}

TEST(samples_from_too_long_ago_or_the_future_do_not_count)
{
    Session *session = start("single");
    Sample shot = await_first_shot(session);
    assert_int_equal(send(session, shot.at - 1, shot).early, 1);
    assert_int_equal(send(session, shot.at + RUN_REWIND + 1, shot).late, 1);
    assert_int_equal(stats_of(session)->shots, 0);

    Millis now = session->time;
    assert_int_equal(send(session, now, (Sample){.at = now}).accepted, 1);
    assert_int_equal(send(session, now, (Sample){.at = now - 1}).late, 1);
    session_destroy(session);
}

TEST(a_repeated_batch_counts_once)
{
    Session *session = start("single");
    Sample shot = {.at = MILLIS_NEVER, .shot = true};
    SessionBatch batch = {3, &shot, 1};
    assert_int_equal(session_take_batch(session, EPOCH + 100, batch).verdict, BATCH_JUDGED);
    assert_int_equal(session_take_batch(session, EPOCH + 200, batch).verdict, BATCH_REPEATED);
    batch.seq = 2;
    assert_int_equal(session_take_batch(session, EPOCH + 300, batch).verdict, BATCH_REPEATED);
    assert_int_equal(stats_of(session)->shots, 1);
    session_destroy(session);
}

TEST(shots_and_samples_are_rationed)
{
    Session *session = start("single");
    Sample shots[] = {{100, .shot = true}, {149, .shot = true}, {150, .shot = true}};
    BatchReceipt receipt = session_take_batch(session, EPOCH + 1000, (SessionBatch){1, shots, 3});
    assert_int_equal(receipt.shots_too_fast, 1);
    assert_int_equal(stats_of(session)->shots, 2);

    for (int i = 3; i < SESSION_SAMPLES_AT_FIRST + SESSION_SAMPLES_A_SECOND; i++) {
        assert_int_equal(send(session, 1000, (Sample){.at = 1000}).accepted, 1);
    }
    assert_int_equal(send(session, 1000, (Sample){.at = 1000}).verdict, BATCH_TOO_MANY_SAMPLES);
    assert_int_equal(send(session, 1002, (Sample){.at = 1000}).accepted, 1);
    session_destroy(session);
}

TEST(a_thousand_pauses_move_no_beat)
{
    Session *paused = start("multi");
    int64_t wall = EPOCH;
    for (int i = 0; i < 1000; i++) {
        session_pause(paused, wall += 37);
        session_advance(paused, wall += 11 + i);
        session_resume(paused, wall += 5);
    }
    Session *steady = start("multi");
    session_advance(steady, EPOCH + 37000);
    assert_int_equal(paused->time, 37000);
    assert_int_equal(run_target(session_run(paused), 0)->beat,
                     run_target(session_run(steady), 0)->beat);
    assert_int_equal(session_ranking(paused), UNRANKED_TOO_MANY_PAUSES);
    session_destroy(paused);
    session_destroy(steady);
}

TEST(a_pause_takes_input_on_its_way_and_gives_no_time_to_aim)
{
    const struct {
        Millis delay;
        bool resumes;
        int hits;
    } cases[] = {{200, false, 1}, {RUN_REWIND + 1, false, 0}, {200, true, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Session *session = start("single");
        Sample shot = await_first_shot(session);
        session_pause(session, EPOCH + shot.at + 10);
        if (cases[i].resumes) {
            session_resume(session, EPOCH + shot.at + 100);
        }
        send(session, shot.at + cases[i].delay, shot);
        assert_int_equal(stats_of(session)->hits, cases[i].hits);
        session_destroy(session);
    }
}

/* A client whose clock runs at `pace`, and whose link adds `delay` to each batch, in order. */
static Ranking ranking_with(double pace, Millis (*delay)(Millis sent_at))
{
    Session *session = start("multi");
    Random random = random_from(1, 2);
    Millis arrival = 0;
    for (Millis sent_at = 0; !session_is_over(session); sent_at += 40) {
        Millis jitter = random_below(&random, 80);
        arrival = max_int(arrival, sent_at + delay(sent_at) + jitter);
        send(session, arrival, (Sample){.at = round_to_int(sent_at * pace)});
    }
    Ranking ranking = session_ranking(session);
    session_destroy(session);
    return ranking;
}

static Millis steady_link(Millis sent_at)
{
    (void)sent_at;
    return 60;
}

/* Every 10 seconds it stalls, each time for a second longer. */
static Millis stalling_link(Millis sent_at)
{
    Millis stall = 1000 * (1 + sent_at / 10000);
    return 60 + max_int(stall - sent_at % 10000, 0);
}

/* Every 8 seconds a queue builds for 3 seconds, and drains. */
static Millis congested_link(Millis sent_at)
{
    return 60 + max_int(900 - abs(sent_at % 8000 - 3000) * 3 / 10, 0);
}

static Millis rerouted_link(Millis sent_at)
{
    return sent_at < 20000 ? 30 : 500;
}

TEST(a_slowed_clock_is_unranked)
{
    const double paces[] = {0.25, 0.5, 0.9, 0.99};
    for (size_t i = 0; i < COUNT_OF(paces); i++) {
        assert_int_equal(ranking_with(paces[i], steady_link), UNRANKED_SLOW_CLOCK);
    }
    assert_int_equal(ranking_with(0.8, stalling_link), UNRANKED_SLOW_CLOCK);
}

TEST(a_bad_link_or_an_ordinary_clock_is_ranked)
{
    assert_int_equal(ranking_with(0.9998, steady_link), RANKED);
    assert_int_equal(ranking_with(1, stalling_link), RANKED);
    assert_int_equal(ranking_with(1, congested_link), RANKED);
    assert_int_equal(ranking_with(1, rerouted_link), RANKED);
}

/* Sweeps the beam to and fro, drawing that many pictures a second. */
static int64_t score_of_a_sweep(int rate)
{
    Session *session = start("track");
    for (int picture = 0; !session_is_over(session); picture++) {
        Millis at = picture * 1000 / rate;
        int32_t yaw = (abs(at % 4000 - 2000) - 1000) * 20;
        send(session, (int64_t)(at / 500 + 1) * 500, (Sample){at, yaw, .beam = true});
    }
    int64_t score = stats_of(session)->score;
    assert_int_equal(stats_of(session)->tracking, MINUTE);
    session_destroy(session);
    return score;
}

TEST(tracking_does_not_depend_on_the_frame_rate)
{
    double score = (double)score_of_a_sweep(240);
    assert_true(score > 500);
    assert_near((double)score_of_a_sweep(20), score, score / 200);
    assert_near((double)score_of_a_sweep(60), score, score / 200);
    assert_near((double)score_of_a_sweep(144), score, score / 200);
}

TEST(a_session_waits_a_rewind_for_its_last_input)
{
    Session *session = start("multi");
    session_advance(session, EPOCH + MINUTE + RUN_REWIND - 1);
    assert_int_equal(session->state, SESSION_RUNNING);
    session_advance(session, EPOCH + MINUTE + RUN_REWIND);
    assert_int_equal(session->state, SESSION_FINISHED);
    assert_int_equal(session_ranking(session), UNRANKED_NOT_PLAYED);
    assert_int_equal(send(session, 2L * MINUTE, (Sample){0}).verdict, BATCH_AFTER_THE_END);
    assert_true(stats_of(session)->targets > 0);
    assert_memory_equal(&session->learnt, &blank_table, sizeof blank_table);
    session_destroy(session);

    session = start("multi");
    send(session, MINUTE + 30, (Sample){.at = MINUTE + 5});
    assert_int_equal(session->state, SESSION_FINISHED);
    assert_int_equal(session_ranking(session), RANKED);
    session_destroy(session);
}

/* Shoots and tracks, by turns well and badly, over a poor link and with pauses. */
static void play_roughly(Session *session)
{
    Random random = random_from(3, 4);
    const Run *run = session_run(session);
    for (int64_t wall = 0; !session_is_over(session); wall += 1 + random_below(&random, 60)) {
        session_advance(session, EPOCH + wall);
        Millis at = session->time - random_below(&random, 40);
        Sample sample = {.at = at};
        if (run_target_count(run) > 0) {
            sample =
                aim_at(session, run_target(run, random_below(&random, run_target_count(run))), at);
        }
        sample.yaw += random_below(&random, 2000);
        sample.beam = random_below(&random, 8) > 0;
        send(session, wall, sample);
        if (random_below(&random, 200) == 0) {
            session_pause(session, EPOCH + wall);
            session_resume(session, EPOCH + (wall += 700));
            wall += random_below(&random, 2000);
        }
        if (!session_is_over(session)) {
            session_make_frame(session);
        }
    }
}

TEST(a_session_outlives_a_stall_with_more_events_than_a_frame_can_hold)
{
    Mode mode = mode_with("'beat': {'lead': 0.05}, 'target': {'lifespan': 0.1, 'radius': 10}, "
                          "'spawning': {'policy': 'upfront', 'count': 32}, "
                          "'activation': {'count': 32}, 'destruction': {'conditions': []}, "
                          "'deactivation': {'conditions': ['on_expiration'], "
                          "'responses': ['play_explosion_effect', 'reactivate']}");
    RunDefinition run = {.mode = &mode, .duration = 2 * MINUTE};
    Session *session = session_create((SessionDefinition){.run = run}, EPOCH);
    session_advance(session, EPOCH + 3 * MINUTE);
    assert_int_equal(session->state, SESSION_FINISHED);
    assert_true(2 * stats_of(session)->targets > WIRE_MAX_ROWS);
    session_destroy(session);
}

static void check_frames_end_as(Bytes frames, const Snapshot *last)
{
    FrameDecoder decoder = {0};
    for (Bytes frame; reel_take_frame(&frames, &frame);) {
        assert_true(frame_decode(&decoder, frame));
    }
    assert_non_null(decoder.current);
    for (int table = 0; table < last->schema->table_count; table++) {
        assert_true(bytes_equal(buffer_bytes(&decoder.current->rows[table]),
                                buffer_bytes(&last->rows[table])));
    }
    frame_decoder_free(&decoder);
}

static void check_replay_of(RunDefinition definition)
{
    Session *session = session_create((SessionDefinition){definition, .countdown = 1500}, EPOCH);
    play_roughly(session);
    Buffer setup = {0};
    Buffer file = {0};
    run_setup_write(&definition, &setup);
    session_replay_write(session, buffer_bytes(&setup), &file);

    SessionReplay replay;
    Region region = {0};
    Fault fault;
    RunDefinition read;
    assert_true(session_replay_read(buffer_bytes(&file), &replay, &fault));
    assert_true(run_setup_read(replay.setup, &region, &read, &fault));
    SessionOutcome outcome = session_replay_run(&replay, read);
    assert_true(outcome.score > 0);
    assert_int_equal(outcome.score, stats_of(session)->score);
    assert_int_equal(outcome.hash, replay.outcome.hash);
    check_frames_end_as(replay.frames, session->film.latest);

    replay.journal.size /= 10;
    assert_true(session_replay_run(&replay, read).hash != replay.outcome.hash);
    file.data[file.size / 2] ^= 1;
    assert_false(session_replay_read(buffer_bytes(&file), &replay, &fault));
    assert_contains(fault.detail, "damaged");

    region_free(&region);
    buffer_free(&setup);
    buffer_free(&file);
    session_destroy(session);
}

TEST(the_replay_of_every_mode_gives_the_same_run)
{
    static const Millis beats[] = {900, 1733, 2100, 4001, 9000, 9750, 15000};
    QTable table = {0};
    for (int region = 0; region < REGIONS; region++) {
        table.values[region][region * 7 % REGIONS] = 1.0f / 3;
    }
    ModeList modes = mode_builtins();
    for (int i = 0; i < modes.count; i++) {
        RunDefinition definition = define(modes.items[i].name);
        definition.table = &table;
        definition.steers = true;
        if (modes.items[i].difficulty == DIFFICULTY_EASY) {
            definition.beats = beats;
            definition.beat_count = COUNT_OF(beats);
        }
        check_replay_of(definition);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_delayed_shot_meets_the_target_as_it_stood),
        cmocka_unit_test(samples_from_too_long_ago_or_the_future_do_not_count),
        cmocka_unit_test(a_repeated_batch_counts_once),
        cmocka_unit_test(shots_and_samples_are_rationed),
        cmocka_unit_test(a_thousand_pauses_move_no_beat),
        cmocka_unit_test(a_pause_takes_input_on_its_way_and_gives_no_time_to_aim),
        cmocka_unit_test(a_slowed_clock_is_unranked),
        cmocka_unit_test(a_bad_link_or_an_ordinary_clock_is_ranked),
        cmocka_unit_test(tracking_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(a_session_waits_a_rewind_for_its_last_input),
        cmocka_unit_test(a_session_outlives_a_stall_with_more_events_than_a_frame_can_hold),
        cmocka_unit_test(the_replay_of_every_mode_gives_the_same_run),
    };
    return cmocka_run_group_tests_name("session", tests, NULL, NULL);
}
