/* Hosted matches for tests, from the text of a request. */
#pragma once

#include "content/setup.h"
#include "match/hosted.h"

typedef struct {
    MatchSetup setup;
    Hosted *hosted;
    Region region;
} TestMatch;

/* Fails the test when the request is refused. */
TestMatch *test_match_start(const char *request_format, ...) PRINTF_LIKE(1, 2);

void test_match_run(TestMatch *match, Tick ticks);
void test_match_run_to(TestMatch *match, Phase phase);
void test_match_command(TestMatch *match, CommandKind kind, Tick length);
void test_match_free(TestMatch *match);

/* The round types that the arena can host come first in the table. */
static inline int hosted_type_count(void)
{
    int count = 0;
    while (count < round_type_count && !round_types[count]->takes_custom_rules) {
        count++;
    }
    return count;
}
