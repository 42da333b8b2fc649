/* One pass of the matchmaker over a crowd: where it makes its most groups, and where every entry
 * takes a turn and none can be grouped. */
#include <math.h>
#include <stdio.h>

#include "base/random.h"
#include "ranking/matchmaker.h"
#include "stopwatch.h"

enum {
    MOST_ENTRIES = 10000,
    MOST_GROUPS = 32,
    PASSES = 5,
};

/* Parties have `unit` players, or up to `multiples` times as many. */
static void measure(const char *what, TeamLayout layout, int unit, int multiples)
{
    static MatchmakerEntry entries[MOST_ENTRIES];
    static Grouping groups[MOST_GROUPS];
    Random random = random_from(1, 0);
    for (int i = 0; i < MOST_ENTRIES; i++) {
        entries[i].size = unit * (1 + random_below(&random, multiples));
        entries[i].rating = random_between(&random, 10, 40);
        entries[i].waited = random_between(&random, 0, 30);
    }
    const MatchmakerRules rules = {layout, {3, 3, INFINITY}, INFINITY};
    printf("%-40s", what);
    for (int count = MOST_ENTRIES / 10; count <= MOST_ENTRIES; count *= 10) {
        int made = 0;
        double start = cpu_seconds();
        for (int i = 0; i < PASSES; i++) {
            made = matchmaker_pass(&rules, entries, count, groups, MOST_GROUPS);
        }
        double milliseconds = (cpu_seconds() - start) * 1e3 / PASSES;
        printf(" %5d entries: %5.1f ms, %2d groups.", count, milliseconds, made);
    }
    printf("\n");
}

int main(void)
{
    measure("2 teams of 4, parties of 1 to 4", (TeamLayout){2, 4}, 1, 4);
    measure("16 teams of 4, all alone", (TeamLayout){16, 4}, 1, 1);
    measure("2 teams of 4, parties of 3: no fit", (TeamLayout){2, 4}, 3, 1);
    measure("2 teams of 31, even parties: no fit", (TeamLayout){2, 31}, 2, 8);
    return 0;
}
