#include "support/unit.h"

#include "match/past.h"
#include "match/replay.h"
#include "match/view.h"
#include "support/matches.h"

enum {
    PERSON = 1, /* Seats 1 and 3 are open. */
    LATECOMER = 3,
    TAKEOVER_TICKS = 30,
};

static const Controls still = {.lock = CONTROLS_NO_LOCK};
static const Controls running = {.move_y = CONTROLS_FULL_MOVE, .lock = CONTROLS_NO_LOCK};

static bool obeys(TestMatch *match, CommandKind kind, int seat)
{
    Fault fault;
    return hosted_command(match->hosted, (Command){kind, .seat = seat, .length = 1}, &fault);
}

static TestMatch *open_lobby(int frame_rate)
{
    return test_match_start(
        "{'seed': 3, 'frame_rate': %d, 'timing': {'countdown': 0, 'outro': 1, 'intermission': 1},"
        " 'teams': [{'bots': 1, 'open_seats': 1}, {'bots': 1, 'open_seats': 1}],"
        " 'rounds': [{'type': 'boss_fight', 'seconds': 10}, {'type': 'domination', 'seconds': "
        "20}]}",
        frame_rate);
}

static TestMatch *start_with_a_person(int frame_rate)
{
    TestMatch *match = open_lobby(frame_rate);
    assert_true(obeys(match, COMMAND_JOIN, PERSON));
    assert_true(obeys(match, COMMAND_START, 0));
    return match;
}

static Controls any_controls(Random *random)
{
    uint64_t bits = random_next(random);
    return (Controls){(int8_t)bits,          (int8_t)(bits >> 8),   (uint16_t)(bits >> 16),
                      (uint8_t)(bits >> 32), (bits >> 40) % 8 == 0, (int8_t)((bits >> 48) % 7 - 2)};
}

/* Two people come and go, fall silent now and then, and send anything. */
static void play_wildly(TestMatch *match, Tick until)
{
    Random random = random_from(5, 0);
    Hosted *hosted = match->hosted;
    while (!hosted_is_over(hosted) && hosted->tick < until) {
        if (hosted->tick % 150 == 100) {
            bool is_seated = mask_has(hosted->people.seated, LATECOMER);
            assert_true(obeys(match, is_seated ? COMMAND_LEAVE : COMMAND_JOIN, LATECOMER));
        }
        FOR_EACH_IN_MASK (seat, hosted->people.seated) {
            Tick silent_for = hosted->tick % 200 - 150;
            if (silent_for > 0) {
                hosted_miss(hosted, seat, silent_for, TAKEOVER_TICKS);
            } else if (random_chance(&random, 0.5f)) {
                hosted_steer(hosted, seat, any_controls(&random));
            }
        }
        hosted_step(hosted);
    }
}

static const char *verify(const Hosted *hosted, Bytes journal)
{
    Buffer file = {0};
    Replay replay;
    Fault fault;
    replay_write(hosted, (Bytes){0}, &file);
    assert_true(replay_read(buffer_bytes(&file), &replay, &fault));
    replay.journal = journal;
    const char *problem = replay_verify(&replay, hosted->match.config).problem;
    buffer_free(&file);
    return problem;
}

static bool is_shown_as_human(const Hosted *hosted, int seat)
{
    return ((const RecordRow *)snapshot_row(hosted->film.latest, VIEW_RECORDS, seat))->human;
}

TEST(commands_must_fit_the_lobby_and_the_seats)
{
    TestMatch *match = open_lobby(10);
    assert_int_equal(match->hosted->phase, PHASE_LOBBY);
    assert_false(obeys(match, COMMAND_PAUSE, 0));
    assert_false(obeys(match, COMMAND_JOIN, 0));
    assert_false(obeys(match, COMMAND_JOIN, MAX_PLAYERS - 1));
    assert_false(obeys(match, COMMAND_STEER, PERSON));
    assert_true(obeys(match, COMMAND_JOIN, PERSON));
    assert_false(obeys(match, COMMAND_JOIN, PERSON));
    assert_true(obeys(match, COMMAND_START, 0));
    assert_false(obeys(match, COMMAND_START, 0));
    assert_int_equal(match->hosted->phase, PHASE_PLAY);
    test_match_free(match);
}

TEST(bots_play_seats_that_nobody_steers_as_if_they_were_their_own)
{
    TestMatch *open =
        test_match_start("{'teams': [{'bots': 1, 'open_seats': 1}, {'open_seats': 2}]}");
    TestMatch *closed = test_match_start("{'teams': [{'bots': 2}, {'bots': 2}]}");
    assert_true(obeys(open, COMMAND_JOIN, PERSON) && obeys(open, COMMAND_START, 0));
    test_match_run(open, 300);
    test_match_run(closed, 300);
    assert_true(open->hosted->match.hash == closed->hosted->match.hash);
    test_match_free(open);
    test_match_free(closed);
}

TEST(a_silent_seat_coasts_then_stops_then_goes_to_a_bot_that_gives_it_back)
{
    TestMatch *match = start_with_a_person(30);
    Hosted *hosted = match->hosted;
    const Body *body = &hosted->arena->bodies[PERSON];
    hosted_steer(hosted, PERSON, running);
    for (Tick silent_for = 1; silent_for < TAKEOVER_TICKS; silent_for++) {
        hosted_miss(hosted, PERSON, silent_for, TAKEOVER_TICKS);
        hosted_step(hosted);
        assert_near(body->heading.y, silent_for <= COASTING_TICKS ? 1 : 0, 1e-6);
        assert_true(is_shown_as_human(hosted, PERSON));
    }
    Vec2 rest = body->position;
    hosted_miss(hosted, PERSON, TAKEOVER_TICKS, TAKEOVER_TICKS);
    test_match_run(match, TICKS_PER_SECOND);
    assert_false(is_shown_as_human(hosted, PERSON));
    assert_true(vec2_distance(rest, body->position) > 1);

    hosted_steer(hosted, PERSON, still);
    test_match_run(match, 10);
    assert_true(is_shown_as_human(hosted, PERSON));
    assert_near(vec2_dot(body->velocity, body->velocity), 0, 0);
    test_match_free(match);
}

TEST(a_player_is_told_their_exact_body_and_cooldowns)
{
    TestMatch *match = start_with_a_person(10);
    Controls shielding = {.move_x = -128, .move_y = -128, .buttons = 1 << 3, .lock = -1};
    hosted_steer(match->hosted, PERSON, shielding);
    test_match_run(match, 10);
    OwnState own = hosted_own_state(match->hosted, PERSON);
    assert_true(own.is_alive && !own.is_held);
    assert_memory_equal(&own.position, &match->hosted->arena->bodies[PERSON].position,
                        sizeof(Vec2));
    assert_near(own.speed, 6, 0);
    assert_near(vec2_distance(own.velocity, (Vec2){0, 0}), own.speed, 1e-4);
    assert_int_equal(own.slots[3].cooldown, 10 * TICKS_PER_SECOND);
    assert_int_equal(own.slots[3].cooldown_left, 10 * TICKS_PER_SECOND - 9);
    assert_true(own.slots[0].is_usable && !own.slots[3].is_usable);

    test_match_run_to(match, PHASE_INTERMISSION);
    own = hosted_own_state(match->hosted, PERSON);
    assert_true(own.is_held && !own.slots[0].is_usable);
    test_match_free(match);
}

TEST(a_match_of_people_verifies_and_not_with_other_input)
{
    const int frame_rates[] = {5, 10, 30};
    for (size_t i = 0; i < COUNT_OF(frame_rates); i++) {
        TestMatch *match = start_with_a_person(frame_rates[i]);
        play_wildly(match, TICK_NEVER);
        Buffer *journal = &match->hosted->journal;
        assert_null(verify(match->hosted, buffer_bytes(journal)));
        assert_non_null(verify(match->hosted, (Bytes){journal->data, journal->size / 2}));
        test_match_free(match);
    }
}

TEST(a_journal_with_more_seat_changes_in_a_tick_than_a_frame_can_hold_verifies)
{
    TestMatch *match = start_with_a_person(10);
    for (int i = 0; i < WIRE_MAX_ROWS; i++) {
        assert_true(obeys(match, i % 2 ? COMMAND_LEAVE : COMMAND_JOIN, LATECOMER));
    }
    assert_true(obeys(match, COMMAND_LEAVE, PERSON));
    assert_true(obeys(match, COMMAND_ABORT, 0));
    assert_null(verify(match->hosted, buffer_bytes(&match->hosted->journal)));
    test_match_free(match);
}

TEST(a_lobby_that_was_aborted_verifies_and_one_that_never_ends_does_not)
{
    TestMatch *match = open_lobby(10);
    assert_true(obeys(match, COMMAND_ABORT, 0));
    assert_null(verify(match->hosted, buffer_bytes(&match->hosted->journal)));
    assert_non_null(verify(match->hosted, (Bytes){0}));
    test_match_free(match);
}

TEST(the_journal_gives_back_any_controls_and_skips_those_that_repeat)
{
    Buffer journal = {0};
    JournalCursor writing = {0};
    JournalCursor reading = {0};
    Random random = random_from(1, 0);
    for (Tick tick = 0; tick < 1000; tick++) {
        Command given = {COMMAND_STEER, .seat = tick % MAX_PLAYERS, any_controls(&random)};
        journal.size = 0;
        journal_append(&journal, &writing, (JournalEntry){tick, given});
        Bytes bytes = buffer_bytes(&journal);
        JournalEntry taken;
        assert_true(journal_take(&bytes, &reading, &taken) && bytes.size == 0);
        assert_true(taken.tick == tick && taken.command.seat == given.seat);
        assert_true(controls_equal(taken.command.controls, given.controls));
    }
    buffer_free(&journal);

    TestMatch *match = start_with_a_person(10);
    size_t before = match->hosted->journal.size;
    for (int i = 0; i < 100; i++) {
        hosted_steer(match->hosted, PERSON, (Controls){.aim = (uint16_t)(i / 10 * 200)});
        hosted_step(match->hosted);
    }
    assert_true(match->hosted->journal.size - before <= 10 * sizeof(uint32_t));
    test_match_free(match);
}

TEST(a_match_that_is_run_again_halfway_goes_on_as_the_original)
{
    TestMatch *original = start_with_a_person(10);
    TestMatch *again = open_lobby(10);
    play_wildly(original, 437);
    assert_true(hosted_run_journal(again->hosted, buffer_bytes(&original->hosted->journal), 437));
    play_wildly(original, TICK_NEVER);
    play_wildly(again, TICK_NEVER);
    assert_true(again->hosted->match.hash == original->hosted->match.hash);
    assert_true(bytes_equal(buffer_bytes(&again->hosted->journal),
                            buffer_bytes(&original->hosted->journal)));
    test_match_free(original);
    test_match_free(again);
}

TEST(a_match_resumed_from_its_closed_rounds_ends_alike_and_verifies)
{
    TestMatch *match = test_match_start(
        "{'rounds': [{'type': 'boss_fight', 'seconds': 20}, {'type': 'race', 'seconds': 10}]}");
    const Match *original = &match->hosted->match;
    test_match_run_to(match, PHASE_INTERMISSION);
    Buffer past = {0};
    past_write(original, &past);
    test_match_run_to(match, PHASE_FINISHED);

    Hosted *resumed = hosted_resume(original->config, buffer_bytes(&past));
    assert_true(hosted_run_journal(resumed, (Bytes){0}, TICK_NEVER));
    assert_near(resumed->match.results[1].sides[0].score[0], original->results[1].sides[0].score[0],
                0);
    assert_memory_equal(resumed->match.team_points, original->team_points, 2 * sizeof(double));
    assert_int_equal(resumed->match.players[5].deaths, original->players[5].deaths);
    assert_string_equal(resumed->match.results[0].sides[0].side.role,
                        original->results[0].sides[0].side.role);
    assert_null(verify(resumed, (Bytes){0}));
    hosted_destroy(resumed);

    for (size_t size = 1; size < past.size; size++) {
        assert_null(hosted_resume(original->config, (Bytes){past.data, size}));
    }
    buffer_free(&past);
    test_match_free(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_must_fit_the_lobby_and_the_seats),
        cmocka_unit_test(bots_play_seats_that_nobody_steers_as_if_they_were_their_own),
        cmocka_unit_test(a_silent_seat_coasts_then_stops_then_goes_to_a_bot_that_gives_it_back),
        cmocka_unit_test(a_player_is_told_their_exact_body_and_cooldowns),
        cmocka_unit_test(a_match_of_people_verifies_and_not_with_other_input),
        cmocka_unit_test(a_journal_with_more_seat_changes_in_a_tick_than_a_frame_can_hold_verifies),
        cmocka_unit_test(a_lobby_that_was_aborted_verifies_and_one_that_never_ends_does_not),
        cmocka_unit_test(the_journal_gives_back_any_controls_and_skips_those_that_repeat),
        cmocka_unit_test(a_match_that_is_run_again_halfway_goes_on_as_the_original),
        cmocka_unit_test(a_match_resumed_from_its_closed_rounds_ends_alike_and_verifies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
