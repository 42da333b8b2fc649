#include "support/unit.h"

#include "match/replay.h"
#include "match/view.h"
#include "support/matches.h"
#include "wire/frame.h"

#define SETUP ((Bytes){(const uint8_t *)"{}", 2})

typedef struct {
    TestMatch *match;
    Buffer file;
    Replay replay;
} Recording;

static Recording record_match_with_a_pause(void)
{
    Recording recording = {
        .match = test_match_start("{'rounds': [{'type': 'domination', 'seconds': 15}]}")};
    test_match_run(recording.match, 200);
    test_match_command(recording.match, COMMAND_PAUSE, 300);
    test_match_run(recording.match, 50);
    test_match_command(recording.match, COMMAND_RESUME, 0);
    test_match_run_to(recording.match, PHASE_FINISHED);

    Fault fault;
    replay_write(recording.match->hosted, SETUP, &recording.file);
    assert_true(replay_read(buffer_bytes(&recording.file), &recording.replay, &fault));
    return recording;
}

static void discard(Recording *recording)
{
    buffer_free(&recording->file);
    test_match_free(recording->match);
}

TEST(a_replay_runs_again_to_the_same_hash)
{
    Recording recording = record_match_with_a_pause();
    Verdict verdict = replay_verify(&recording.replay, &recording.match->setup.config);
    assert_null(verdict.problem);
    assert_true(verdict.hash == recording.match->hosted->match.hash);
    assert_true(bytes_equal(recording.replay.setup, SETUP));
    discard(&recording);
}

TEST(another_seed_journal_or_film_does_not_verify)
{
    Recording recording = record_match_with_a_pause();
    MatchConfig config = recording.match->setup.config;
    Replay changed = recording.replay;
    changed.journal.size = 0;
    assert_contains(replay_verify(&changed, &config).problem, "another hash");
    changed.journal.size = recording.replay.journal.size - 1;
    assert_contains(replay_verify(&changed, &config).problem, "journal");

    changed = recording.replay;
    changed.frames.size--;
    assert_contains(replay_verify(&changed, &config).problem, "frames");

    config.seed++;
    assert_contains(replay_verify(&recording.replay, &config).problem, "another hash");
    discard(&recording);
}

TEST(a_cut_changed_or_later_file_is_refused_with_the_cause)
{
    Recording recording = record_match_with_a_pause();
    Buffer *file = &recording.file;
    Replay replay;
    Fault fault;
    for (size_t size = 0; size < file->size; size += size < 100 ? 1 : 997) {
        assert_false(replay_read((Bytes){file->data, size}, &replay, &fault));
        assert_contains(fault.detail, size < 8 ? "not a Fracas replay" : "cut short");
    }
    file->data[file->size / 2] ^= 1;
    assert_false(replay_read(buffer_bytes(file), &replay, &fault));
    assert_contains(fault.detail, "damaged");
    file->data[8] = REPLAY_VERSION + 1;
    assert_false(replay_read(buffer_bytes(file), &replay, &fault));
    assert_contains(fault.detail, "Upgrade");

    assert_true(replay_check_rules(&recording.replay, &fault));
    recording.replay.rules.objectives++;
    assert_false(replay_check_rules(&recording.replay, &fault));
    discard(&recording);
}

TEST(the_frames_decode_ten_a_second_and_end_as_the_match_did)
{
    Recording recording = record_match_with_a_pause();
    const Hosted *hosted = recording.match->hosted;
    FrameDecoder decoder = {0};
    int count = 0;
    int kills = 0;
    for (Bytes frames = recording.replay.frames, frame; reel_take_frame(&frames, &frame); count++) {
        assert_true(frame_decode(&decoder, frame));
        assert_int_equal(decoder.current->tick,
                         min_int(count * (TICKS_PER_SECOND / USUAL_FRAME_RATE), hosted->tick));
        for (int i = 0; i < decoder.current->row_counts[VIEW_EVENTS]; i++) {
            kills += ((const EventRow *)snapshot_row(decoder.current, VIEW_EVENTS, i))->victim >= 0;
        }
    }
    assert_non_null(decoder.current);
    for (int seat = 0; seat < 8; seat++) {
        const PlayerRow *player =
            (const PlayerRow *)snapshot_row(decoder.current, VIEW_PLAYERS, seat);
        assert_near((double)player->x / SCALE_METRES, hosted->arena->bodies[seat].position.x,
                    0.026);
        kills -= hosted->match.players[seat].deaths;
    }
    assert_int_equal(kills, 0);
    frame_decoder_free(&decoder);
    discard(&recording);
}

TEST(a_full_replay_stops_growing_while_the_stream_goes_on)
{
    TestMatch *full = test_match_start("{'seed': 1}");
    TestMatch *roomy = test_match_start("{'seed': 1}");
    Buffer *frames = &full->hosted->frames;
    buffer_reserve(frames, MAX_REPLAY_FRAME_BYTES);
    frames->size = MAX_REPLAY_FRAME_BYTES;
    test_match_run(full, 300);
    test_match_run(roomy, 300);
    assert_int_equal(frames->size, MAX_REPLAY_FRAME_BYTES);
    assert_true(bytes_equal(full->hosted->delta, roomy->hosted->delta));
    test_match_free(full);
    test_match_free(roomy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_runs_again_to_the_same_hash),
        cmocka_unit_test(another_seed_journal_or_film_does_not_verify),
        cmocka_unit_test(a_cut_changed_or_later_file_is_refused_with_the_cause),
        cmocka_unit_test(the_frames_decode_ten_a_second_and_end_as_the_match_did),
        cmocka_unit_test(a_full_replay_stops_growing_while_the_stream_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
