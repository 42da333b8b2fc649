/* An objective on its own, driven by events. Each team has two players: seats 0 and 1, 2 and 3...
 */
#pragma once

#include "rounds/objective.h"

/* Starts play in a round of this type on a built-in level. `round` is the request's JSON for it,
 * in single quotes. The objective lasts until the next call. */
Objective *test_round_begin(int team_count, const char *round);

/* Each gives the directive of this name that came of it, or fails the test; NULL expects none. */
const Directive *test_round_hear(Objective *objective, RoundEvent event, const char *directive);
const Directive *test_round_wait(Objective *objective, double seconds, const char *directive);

static inline RoundEvent kill_event(int player, int victim)
{
    return (RoundEvent){.kind = EVENT_KILL, .player = player, .victim = victim, .marker = NOBODY};
}

static inline RoundEvent marker_event(RoundEventKind kind, int player, int marker)
{
    return (RoundEvent){.kind = kind, .player = player, .victim = NOBODY, .marker = marker};
}

/* The sides' ranks as digits: "212". */
const char *test_round_ranks(const Objective *objective);
