/* Reported matches for tests. JSON is written with single quotes. */
#pragma once

#include "content/setup.h"

typedef struct {
    MatchSetup setup;
    Reported *reported;
    Consequences consequences; /* Of the latest batch. */
    Fault fault;
    Region region;
} TestReport;

/* The members of a request, beside its source. It lasts until the next call. */
TestReport *test_report_start(const char *members_format, ...) PRINTF_LIKE(1, 2);

/* Posts events, with commas between them, and numbers those that have no `seq`. As the service
 * does, it keeps what they did only when they are taken. */
ReportOutcome test_report_try(TestReport *match, const char *events_format, ...) PRINTF_LIKE(2, 3);

#define test_report_post(match, ...)                                                               \
    assert_int_equal(test_report_try((match), __VA_ARGS__), REPORT_TAKEN)

/* The names of the latest batch's directives, with spaces between them. */
const char *test_report_directives(TestReport *match);

/* A round's ranks by side, as digits. */
const char *test_report_ranks(TestReport *match, int round);
