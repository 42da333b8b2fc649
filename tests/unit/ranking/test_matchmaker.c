#include "support/unit.h"

#include <math.h>

#include "base/random.h"
#include "ranking/matchmaker.h"

enum {
    MOST_ENTRIES = 4000,
    MOST_GROUPS = 64,
};

static Grouping groups[MOST_GROUPS];

static const RatingWindow open_window = {.start = 1e6, .limit = INFINITY};

static int pass(const MatchmakerRules *rules, const MatchmakerEntry *entries, int count)
{
    return matchmaker_pass(rules, entries, count, groups, MOST_GROUPS);
}

static int team_of(const Grouping *group, int entry)
{
    for (int i = 0; i < group->count; i++) {
        if (group->parties[i].entry == entry) {
            return group->parties[i].team;
        }
    }
    return -1;
}

static int count_players(const Grouping *group)
{
    int players = 0;
    for (int i = 0; i < group->count; i++) {
        players += group->parties[i].size;
    }
    return players;
}

static MatchmakerEntry random_entry(Random *random, int largest)
{
    MatchmakerEntry entry = {.size = 1 + random_below(random, largest)};
    entry.rating = random_between(random, 10, 40);
    return entry;
}

/* Counts through every way to give each of `count` things one of `base` values. */
static bool next_choice(int *choice, int count, int base)
{
    for (int i = 0; i < count; i++) {
        if (++choice[i] < base) {
            return true;
        }
        choice[i] = 0;
    }
    return false;
}

TEST(the_window_widens_with_waiting_up_to_its_limit)
{
    MatchmakerRules rules = {{2, 1}, {.start = 2, .growth = 1, .limit = 10}, INFINITY};
    MatchmakerEntry entries[] = {{1, 25, 4.9}, {1, 32, 0}};
    assert_int_equal(pass(&rules, entries, 2), 0);
    entries[0].waited = 5;
    assert_int_equal(pass(&rules, entries, 2), 1);
    entries[0].waited = 1000;
    entries[1].rating = 35.1;
    assert_int_equal(pass(&rules, entries, 2), 0);
}

TEST(the_longest_waiting_gets_the_nearest_rating)
{
    MatchmakerRules rules = {{2, 1}, open_window, INFINITY};
    MatchmakerEntry entries[] = {{1, 20, 1}, {1, 21, 2}, {1, 24, 9}};
    assert_int_equal(pass(&rules, entries, 3), 1);
    assert_int_equal(groups[0].parties[0].entry, 2);
    assert_int_equal(groups[0].parties[1].entry, 1);
}

TEST(bots_fill_up_at_the_fill_time_and_two_people_face_each_other)
{
    MatchmakerRules rules = {{2, 4}, open_window, 5};
    MatchmakerEntry entries[] = {{1, 25, 4.99}, {1, 25, 0}};
    assert_int_equal(pass(&rules, entries, 2), 0);
    entries[0].waited = 5;
    assert_int_equal(pass(&rules, entries, 2), 1);
    assert_int_equal(team_of(&groups[0], 0) + team_of(&groups[0], 1), 1);
    assert_int_equal(groups[0].count, 2);
}

TEST(a_party_that_is_larger_than_a_team_is_passed_over)
{
    MatchmakerRules rules = {{2, 2}, open_window, 0};
    MatchmakerEntry entries[] = {{3, 25, 9}, {1, 25, 0}};
    assert_int_equal(pass(&rules, entries, 2), 1);
    assert_int_equal(groups[0].count, 1);
    assert_int_equal(groups[0].parties[0].entry, 1);
}

/* How far the farthest player must be from entry 0 for full teams; infinite when there are none. */
static double least_reach_by_brute_force(TeamLayout layout, const MatchmakerEntry *entries,
                                         int count)
{
    double least = INFINITY;
    int choice[16] = {0}; /* A team, or team_count for staying behind. Entry 0 is in team 0. */
    do {
        int players[8] = {0};
        double reach = 0;
        for (int i = 0; i < count; i++) {
            players[choice[i]] += entries[i].size;
            if (choice[i] < layout.team_count) {
                reach = fmax(reach, fabs(entries[i].rating - entries[0].rating));
            }
        }
        bool is_full = true;
        for (int team = 0; team < layout.team_count; team++) {
            is_full &= players[team] == layout.team_size;
        }
        least = is_full ? fmin(least, reach) : least;
    } while (next_choice(choice + 1, count - 1, layout.team_count + 1));
    return least;
}

TEST(a_full_match_is_found_whenever_there_is_one_and_reaches_no_farther_than_it_must)
{
    int found = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        Random random = random_from(seed, 0);
        MatchmakerRules rules = {{2 + random_below(&random, 2)}, {.limit = INFINITY}, INFINITY};
        rules.layout.team_size = 1 + random_below(&random, 5);
        rules.window.start = random_between(&random, 5, 30);
        int count = 2 + random_below(&random, 7);
        MatchmakerEntry entries[8];
        for (int i = 0; i < count; i++) {
            entries[i] = random_entry(&random, rules.layout.team_size);
        }
        double least = least_reach_by_brute_force(rules.layout, entries, count);
        bool is_grouped = pass(&rules, entries, count) > 0 && groups[0].parties[0].entry == 0;
        assert_int_equal(is_grouped, least <= rules.window.start);
        for (int i = 0; is_grouped && i < groups[0].count; i++) {
            assert_true(fabs(groups[0].parties[i].rating - entries[0].rating) <= least);
        }
        found += is_grouped;
    }
    assert_in_range(found, 100, 500);
}

/* The variance of the teams' head counts, and far below it that of their strengths with bots. */
static double unevenness(TeamLayout layout, const Grouping *grouping, const int *teams)
{
    double mean = teams_mean_rating(grouping);
    double sum = 0;
    for (int team = 0; team < layout.team_count; team++) {
        int players = 0;
        double strength = 0;
        for (int i = 0; i < grouping->count; i++) {
            const TeamParty *party = &grouping->parties[i];
            players += teams[i] == team ? party->size : 0;
            strength += teams[i] == team ? party->size * party->rating : 0;
        }
        if (players > layout.team_size) {
            return INFINITY;
        }
        strength += (layout.team_size - players) * mean;
        sum += 1e6 * pow(players - (double)count_players(grouping) / layout.team_count, 2) +
               pow(strength - layout.team_size * mean, 2);
    }
    return sum;
}

TEST(small_matches_are_as_even_as_brute_force_can_make_them)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = random_from(seed, 1);
        MatchmakerRules rules = {{2 + random_below(&random, 3)}, open_window, 0};
        rules.layout.team_size = 2 + random_below(&random, 6);
        int count = 2 + random_below(&random, rules.layout.team_count == 2 ? 11 : 7);
        int largest = 1 + random_below(&random, min_int(3, rules.layout.team_size));
        MatchmakerEntry entries[12];
        for (int i = 0; i < count; i++) {
            entries[i] = random_entry(&random, largest);
        }
        assert_true(pass(&rules, entries, count) > 0);
        int choice[12] = {0};
        double least = INFINITY;
        do {
            least = fmin(least, unevenness(rules.layout, &groups[0], choice));
        } while (next_choice(choice + 1, groups[0].count - 1, rules.layout.team_count));
        for (int i = 0; i < groups[0].count; i++) {
            choice[i] = groups[0].parties[i].team;
        }
        assert_true(unevenness(rules.layout, &groups[0], choice) <= least + 1e-6);
    }
}

TEST(two_teams_of_32_end_up_within_a_rating_point_of_each_other)
{
    MatchmakerRules rules = {{2, 32}, open_window, INFINITY};
    MatchmakerEntry entries[64];
    Random random = random_from(1, 2);
    for (int i = 0; i < 64; i++) {
        entries[i] = random_entry(&random, 1);
    }
    assert_int_equal(pass(&rules, entries, 64), 1);
    double lead = 0;
    for (int i = 0; i < 64; i++) {
        lead += team_of(&groups[0], i) == 0 ? entries[i].rating : -entries[i].rating;
    }
    assert_true(fabs(lead) < 1);
}

/* Marks the entries of a group as gone, by a size of 0. */
static void check_and_remove(const MatchmakerRules *rules, const Grouping *group,
                             MatchmakerEntry *entries)
{
    MatchmakerEntry first = entries[group->parties[0].entry];
    int players[MAX_TEAM_SEATS] = {0};
    for (int i = 0; i < group->count; i++) {
        const TeamParty *party = &group->parties[i];
        MatchmakerEntry *entry = &entries[party->entry];
        assert_int_equal(party->size, entry->size);
        assert_in_range(party->team, 0, rules->layout.team_count - 1);
        players[party->team] += party->size;
        assert_true(players[party->team] <= rules->layout.team_size);
        assert_true(fabs(entry->rating - first.rating) <=
                    rules->window.start + rules->window.growth * first.waited);
        entry->size = 0;
    }
    assert_true(count_players(group) == teams_seats(rules->layout) ||
                first.waited >= rules->fill_seconds);
}

/* A pass and then a second of waiting. Gives the number who remain. */
static int run_second(const MatchmakerRules *rules, MatchmakerEntry *entries, int count,
                      int *grouped_players)
{
    int made = pass(rules, entries, count);
    for (int i = 0; i < made; i++) {
        check_and_remove(rules, &groups[i], entries);
        *grouped_players += count_players(&groups[i]);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (entries[i].size > 0) {
            assert_true(made == MOST_GROUPS || entries[i].waited < rules->fill_seconds);
            entries[kept] = entries[i];
            entries[kept++].waited++;
        }
    }
    return kept;
}

TEST(nobody_is_lost_doubled_or_kept_past_the_fill_time)
{
    static MatchmakerEntry entries[MOST_ENTRIES];
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = random_from(seed, 3);
        MatchmakerRules rules = {{1 + random_below(&random, 8)}, {0.2, 0.3, INFINITY}, 6};
        rules.layout.team_size = 1 + random_below(&random, 8);
        int count = 0;
        int entered = 0;
        int grouped = 0;
        for (int second = 0; second < 27; second++) {
            int arrivals = second < 20 ? random_below(&random, 12) : 0;
            for (int i = 0; i < arrivals; i++) {
                entries[count] = random_entry(&random, rules.layout.team_size);
                entered += entries[count++].size;
            }
            count = run_second(&rules, entries, count, &grouped);
        }
        assert_int_equal(count, 0);
        assert_int_equal(grouped, entered);
    }
}

TEST(without_bots_an_outlier_is_not_starved_by_a_stream_of_newcomers)
{
    MatchmakerRules rules = {{2, 4}, {1, 1, INFINITY}, INFINITY};
    MatchmakerEntry entries[64] = {{3, 60, 0}};
    int count = 1;
    int grouped = 0;
    for (int second = 0; second <= 34; second++) {
        assert_true(entries[0].rating == 60);
        for (int i = 0; i < 8; i++) {
            entries[count++] = (MatchmakerEntry){1, 25, 0};
        }
        count = run_second(&rules, entries, count, &grouped);
    }
    assert_true(entries[0].rating == 25);
}

TEST(a_crowd_is_served_longest_waiting_first_whatever_order_it_is_listed_in)
{
    static MatchmakerEntry entries[MOST_ENTRIES];
    static MatchmakerEntry reversed[MOST_ENTRIES];
    static Grouping others[MOST_GROUPS];
    MatchmakerRules rules = {{2, 4}, {1, 0, INFINITY}, 0};
    Random random = random_from(1, 4);
    for (int i = 0; i < MOST_ENTRIES; i++) {
        entries[i] = random_entry(&random, 4);
        entries[i].waited = MOST_ENTRIES - i;
        reversed[MOST_ENTRIES - 1 - i] = entries[i];
    }
    assert_int_equal(pass(&rules, entries, MOST_ENTRIES), MOST_GROUPS);
    matchmaker_pass(&rules, reversed, MOST_ENTRIES, others, MOST_GROUPS);
    for (int i = 0; i < MOST_GROUPS; i++) {
        for (int party = 0; party < groups[i].count; party++) {
            const TeamParty *same = &groups[i].parties[party];
            assert_int_equal(team_of(&others[i], MOST_ENTRIES - 1 - same->entry), same->team);
        }
        check_and_remove(&rules, &groups[i], entries);
        assert_int_equal(entries[i].size, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_widens_with_waiting_up_to_its_limit),
        cmocka_unit_test(the_longest_waiting_gets_the_nearest_rating),
        cmocka_unit_test(bots_fill_up_at_the_fill_time_and_two_people_face_each_other),
        cmocka_unit_test(a_party_that_is_larger_than_a_team_is_passed_over),
        cmocka_unit_test(
            a_full_match_is_found_whenever_there_is_one_and_reaches_no_farther_than_it_must),
        cmocka_unit_test(small_matches_are_as_even_as_brute_force_can_make_them),
        cmocka_unit_test(two_teams_of_32_end_up_within_a_rating_point_of_each_other),
        cmocka_unit_test(nobody_is_lost_doubled_or_kept_past_the_fill_time),
        cmocka_unit_test(without_bots_an_outlier_is_not_starved_by_a_stream_of_newcomers),
        cmocka_unit_test(a_crowd_is_served_longest_waiting_first_whatever_order_it_is_listed_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
