#include "fixture.h"

#include <float.h>

#include "base/random.h"
#include "store/ladder.h"

enum {
    PLAYERS = 60
};

/* The plain model: an array, sorted afresh and counted by hand. */
typedef struct {
    char player[16];
    bool is_present;
    double score;
    int reached_at;
} Plain;

static Best best;

static bool beats(double a, double b)
{
    return best == BEST_HIGH ? a > b : a < b;
}

static int compare_plain(const void *left, const void *right)
{
    const Plain *a = left;
    const Plain *b = right;
    return a->score == b->score ? a->reached_at - b->reached_at
                                : (beats(a->score, b->score) ? -1 : 1);
}

static double draw_score(Random *random)
{
    const double edges[] = {0.0, -0.0, DBL_MAX, -DBL_MAX, DBL_TRUE_MIN, -DBL_TRUE_MIN, 0x1p53};
    double sign = random_chance(random, 0.5f) ? 1 : -1;
    switch (random_below(random, 5)) {
    case 0:
        return edges[random_below(random, COUNT_OF(edges))];
    case 1:
        return sign * random_below(random, 100000);
    case 2: {
        int byte = random_below(random, 6);
        return sign * (1 + ldexp(DBL_EPSILON * random_below(random, 258), 8 * byte));
    }
    default:
        return sign * random_below(random, 3);
    }
}

static void post_to_both(Ladder *ladder, Plain *plain, double score, Keep keep, int now)
{
    double kept = score;
    if (plain->is_present && keep == KEEP_SUM) {
        kept = plain->score + score;
    } else if (plain->is_present && keep == KEEP_BEST && !beats(score, plain->score)) {
        kept = plain->score;
    }
    PostOutcome outcome = ladder_post(ladder, plain->player, score, keep, now);
    if (isinf(kept) || (plain->is_present && kept == plain->score)) {
        assert_int_equal(outcome, isinf(kept) ? POST_OVERFLOWED : POST_UNCHANGED);
        return;
    }
    assert_int_equal(outcome, plain->is_present ? POST_CHANGED : POST_ADDED);
    plain->is_present = true;
    plain->score = kept;
    plain->reached_at = now;
}

static void check_run(LadderEntries run, const Plain *sorted, int count, int first, int limit)
{
    assert_int_equal(run.count, min_int(limit, count - first));
    for (int i = 0; i < run.count; i++) {
        const Plain *expected = &sorted[first + i];
        int rank = 1;
        for (int other = 0; other < count; other++) {
            rank += beats(sorted[other].score, expected->score);
        }
        assert_string_equal(run.entries[i].player, expected->player);
        assert_near(run.entries[i].score, expected->score, 0);
        assert_int_equal(run.entries[i].reached_at, expected->reached_at);
        assert_int_equal(run.entries[i].rank, rank);
    }
}

static void check_every_view(const Ladder *ladder, const Plain *players, int size)
{
    Plain sorted[PLAYERS];
    int count = 0;
    for (int i = 0; i < PLAYERS; i++) {
        if (players[i].is_present) {
            sorted[count++] = players[i];
        }
    }
    qsort(sorted, count, sizeof *sorted, compare_plain);
    assert_int_equal(ladder->players, count);
    check_run(ladder_read(ladder, NULL, PLAYERS), sorted, count, 0, PLAYERS);
    for (int i = 0; i < count; i++) {
        LadderEntry entry;
        assert_true(ladder_find(ladder, sorted[i].player, &entry));
        check_run((LadderEntries){&entry, 1}, sorted, count, i, 1);
        check_run(ladder_read(ladder, &entry.place, size), sorted, count, i + 1, size);
        int first = max_int(min_int(i - (size - 1) / 2, count - size), 0);
        check_run(ladder_read_around(ladder, &entry, size), sorted, count, first, size + 1);
    }
}

static void play_season(Database *database, LadderName name, Keep keep)
{
    Random random = random_from(name.season, 0);
    Plain players[PLAYERS] = {0};
    for (int i = 0; i < PLAYERS; i++) {
        snprintf(players[i].player, sizeof players[i].player, "p%d", i);
    }
    for (int now = 0; now < 600; now++) {
        Ladder ladder = ladder_lock(database, name);
        Plain *plain = &players[random_below(&random, PLAYERS)];
        if (random_chance(&random, 0.2f)) {
            assert_int_equal(ladder_remove(&ladder, plain->player), plain->is_present);
            plain->is_present = false;
        } else {
            post_to_both(&ladder, plain, draw_score(&random), keep, now);
        }
        if (now % 40 == 0) {
            ladder = ladder_open(database, name);
            check_every_view(&ladder, players, 1 + random_below(&random, 9));
        }
    }
}

static bool play_every_kind(Database *database, void *context)
{
    (void)context;
    for (int season = 0; season < BEST_COUNT * KEEP_COUNT; season++) {
        best = season % BEST_COUNT;
        play_season(database, (LadderName){"test", season, best}, season / BEST_COUNT);
    }
    return true;
}

TEST(ranks_pages_and_windows_agree_with_a_plain_sort)
{
    run_job(play_every_kind);
}

static bool fill_and_clear(Database *database, void *context)
{
    (void)context;
    Ladder removed = ladder_lock(database, (LadderName){"removed"});
    Ladder deleted = ladder_lock(database, (LadderName){"deleted", 7});
    ladder_post(&removed, "p", 0.1, KEEP_LATEST, 0);
    ladder_post(&removed, "p", -0.3, KEEP_LATEST, 0);
    ladder_post(&deleted, "q", 0.1, KEEP_LATEST, 0);
    ladder_delete_board(database, "deleted");
    assert_true(ladder_board_has_entries(database, "removed"));
    assert_true(ladder_knows_player(database, "p"));
    assert_false(ladder_knows_player(database, "q"));
    assert_true(ladder_remove(&removed, "p"));
    assert_false(ladder_board_has_entries(database, "removed"));
    return true;
}

TEST(what_is_removed_leaves_no_counts_behind)
{
    run_job(fill_and_clear);
    assert_int_equal(run_alone(STORE_READ, "SELECT COUNT(*) AS n FROM ladder_counts").number, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(ranks_pages_and_windows_agree_with_a_plain_sort),
        STORE_TEST(what_is_removed_leaves_no_counts_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
