#include "support/matches.h"

#include <stdio.h>

#include "base/memory.h"
#include "support/quotes.h"
#include "support/unit.h"

TestMatch *test_match_start(const char *request_format, ...)
{
    char request[4096];
    va_list arguments;
    va_start(arguments, request_format);
    vsnprintf(request, sizeof request, request_format, arguments);
    va_end(arguments);

    TestMatch *match = NEW(TestMatch);
    Fault fault;
    if (!setup_from_request(with_double_quotes(request), &match->region, &match->setup, &fault)) {
        fail_msg("%s: %s", fault.pointer, fault.detail);
    }
    match->hosted = hosted_create(&match->setup.config);
    return match;
}

void test_match_run(TestMatch *match, Tick ticks)
{
    for (Tick i = 0; i < ticks; i++) {
        hosted_step(match->hosted);
    }
}

void test_match_run_to(TestMatch *match, Phase phase)
{
    while (match->hosted->phase != phase) {
        assert_false(hosted_is_over(match->hosted));
        hosted_step(match->hosted);
    }
}

void test_match_command(TestMatch *match, CommandKind kind, Tick length)
{
    Fault fault;
    if (!hosted_command(match->hosted, (Command){kind, length}, &fault)) {
        fail_msg("%s", fault.detail);
    }
}

void test_match_free(TestMatch *match)
{
    hosted_destroy(match->hosted);
    region_free(&match->region);
    free(match);
}
