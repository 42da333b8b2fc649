/* The events of a hosted round, posted as JSON to a reported one, give the same standings. */
#include "support/unit.h"

#include "content/round_type.h"
#include "support/matches.h"
#include "support/reports.h"

static const char *name_of(const RoundType *type, RoundEventKind kind)
{
    for (int i = 0; i < round_type_event_count(type); i++) {
        if (type->events[i].kind == kind) {
            return type->events[i].name;
        }
    }
    return "kill";
}

static void report_event(TestReport *report, const RoundType *type, const RoundEvent *event,
                         Tick at)
{
    Region *region = &report->region;
    const char *player =
        event->player == NOBODY ? "" : region_format(region, ", 'player': 'p%d'", event->player);
    const char *object = event->kind == EVENT_KILL
                             ? region_format(region, "'victim': 'p%d'", event->victim)
                             : region_format(region, "'marker': %d", event->marker);
    test_report_post(report, "{'at': %.3f, 'type': '%s', %s%s}", ticks_to_seconds(at),
                     name_of(type, event->kind), object, player);
}

static TestReport *start_alike(const Hosted *hosted, int seed)
{
    const Objective *objective = hosted->match.objective;
    Buffer settings = {0};
    round_settings_write(&(JsonWriter){.buffer = &settings}, NULL, objective->round);
    TestReport *report = test_report_start(
        "'seed': %d, 'teams': [{'players': ['p0', 'p1', 'p2', 'p3']}, {'players': ['p4', 'p5', "
        "'p6', 'p7']}], 'rounds': [{'type': '%s', 'markers': %d, 'settings': %s}]",
        seed, objective->round->type->name, objective->site_count, buffer_text(&settings));
    buffer_free(&settings);
    test_report_post(report, "{'type': 'round_start'}");
    return report;
}

static void assert_same_result(const RoundResult *hosted, const RoundResult *reported)
{
    assert_int_equal(reported->played, hosted->played);
    assert_int_equal(reported->ending, hosted->ending);
    assert_int_equal(reported->side_count, hosted->side_count);
    for (int side = 0; side < hosted->side_count; side++) {
        assert_int_equal(reported->sides[side].side.players, hosted->sides[side].side.players);
        assert_int_equal(reported->sides[side].rank, hosted->sides[side].rank);
        assert_memory_equal(reported->sides[side].score, hosted->sides[side].score,
                            sizeof hosted->sides->score);
    }
}

TEST(every_round_type_ranks_alike_from_either_source)
{
    for (int seed = 0; seed < 4 * hosted_type_count(); seed++) {
        const RoundType *type = round_types[seed % hosted_type_count()];
        TestMatch *match = test_match_start("{'seed': %d, 'rounds': ['%s']}", seed, type->name);
        const Hosted *hosted = match->hosted;
        TestReport *report = start_alike(hosted, seed);
        test_match_run_to(match, PHASE_PLAY);
        while (hosted->phase == PHASE_PLAY) {
            Tick at = hosted->match.objective->now;
            test_match_run(match, 1);
            for (int i = 0; i < hosted->arena->event_count && !report->reported->is_finished; i++) {
                report_event(report, type, &hosted->arena->events[i], at);
            }
        }
        if (!report->reported->is_finished) {
            test_report_post(report, "{'type': 'clock', 'at': %f}", type->seconds);
        }
        assert_true(report->reported->seq > 5);
        assert_same_result(&hosted->match.results[0], &report->reported->match.results[0]);
        test_match_free(match);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_round_type_ranks_alike_from_either_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
