#include "support/reports.h"

#include "content/report.h"
#include "support/loose_json.h"
#include "support/quotes.h"
#include "support/unit.h"

TestReport *test_report_start(const char *members_format, ...)
{
    static TestReport match;
    reported_destroy(match.reported);
    consequences_free(&match.consequences);
    region_free(&match.region);
    match = (TestReport){0};

    va_list arguments;
    va_start(arguments, members_format);
    const char *members = region_vformat(&match.region, members_format, arguments);
    va_end(arguments);
    char *request = region_format(&match.region, "{'source': 'reported', %s}", members);
    if (!setup_from_request(with_double_quotes(request), &match.region, &match.setup,
                            &match.fault)) {
        fail_msg("%s: %s", match.fault.pointer, match.fault.detail);
    }
    match.reported = reported_create(&match.setup.config);
    return &match;
}

static Batch read_batch(TestReport *match, const char *events)
{
    json_t *document = loose_json(region_format(&match->region, "{'events': [%s]}", events));
    size_t index;
    json_t *event;
    json_array_foreach (json_object_get(document, "events"), index, event) {
        if (!json_object_get(event, "seq")) {
            json_object_set_new(event, "seq",
                                json_integer(match->reported->seq + 1 + (json_int_t)index));
        }
    }
    Batch batch = {0};
    if (!json_decode(&batch_shape, document, &batch, &match->region, &match->fault)) {
        fail_msg("%s: %s", match->fault.pointer, match->fault.detail);
    }
    json_decref(document);
    return batch;
}

ReportOutcome test_report_try(TestReport *match, const char *events_format, ...)
{
    va_list arguments;
    va_start(arguments, events_format);
    Batch batch = read_batch(match, region_vformat(&match->region, events_format, arguments));
    va_end(arguments);

    consequences_free(&match->consequences);
    Reported *draft = reported_copy(match->reported);
    ReportOutcome outcome =
        reported_apply(draft, batch.events, batch.event_count, &match->consequences, &match->fault);
    reported_destroy(outcome == REPORT_TAKEN ? match->reported : draft);
    match->reported = outcome == REPORT_TAKEN ? draft : match->reported;
    return outcome;
}

const char *test_report_directives(TestReport *match)
{
    const NumberedDirective *directives =
        (const NumberedDirective *)match->consequences.directives.data;
    const char *names = "";
    for (size_t i = 0; i < match->consequences.directives.size / sizeof *directives; i++) {
        names = region_format(&match->region, "%s%s%s", names, i ? " " : "",
                              directives[i].directive.name);
    }
    return names;
}

const char *test_report_ranks(TestReport *match, int round)
{
    const RoundResult *result = &match->reported->match.results[round];
    char *digits = REGION_ARRAY(&match->region, char, result->side_count + 1);
    for (int side = 0; side < result->side_count; side++) {
        digits[side] = (char)('0' + result->sides[side].rank);
    }
    return digits;
}
