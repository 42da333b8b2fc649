/* Groups those who wait into matches. A pass keeps nothing: the same entries give the same groups.
 *
 * Entries take turns, the longest waiting first. Each gathers the others within its own window of
 * ratings, nearest first, until some of them fill the teams with it. If they never do and it has
 * waited for the fill time, it takes as many as fit, and leaves the other seats to bots.
 *
 * A turn looks at a bounded number of neighbours and tries a bounded number of ways to fit them, so
 * a pass costs a sort and then a constant for each entry. */
#pragma once

#include "ranking/teams.h"

/* How far another's rating may lie from an entry's own. */
typedef struct {
    double start;
    double growth; /* For each second of waiting. */
    double limit;  /* May be infinite. */
} RatingWindow;

typedef struct {
    TeamLayout layout;
    RatingWindow window;
    double fill_seconds; /* Infinite for a queue with no bots. */
} MatchmakerRules;

/* A player alone, or a party. */
typedef struct {
    int size;      /* One that is larger than a team is never grouped. */
    double rating; /* The mean of its players'. */
    double waited; /* In seconds. Of two that have waited as long, the earlier listed goes first. */
} MatchmakerEntry;

/* Makes up to `most_groups` groups, with balanced teams, and says how many. A party's `entry` is
 * its place in `entries`, and the first of a group is the one whose turn it was. */
int matchmaker_pass(const MatchmakerRules *rules, const MatchmakerEntry *entries, int entry_count,
                    Grouping *groups, int most_groups);
