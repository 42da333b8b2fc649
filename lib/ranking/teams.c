#include "ranking/teams.h"

enum {
    MOST_SWAP_ROUNDS = 8,
    MOST_BALANCE_STEPS = 6000, /* 8 parties have 4,140 partitions, reached in 5,295 steps. */
};

/* ---- Filling. Only sizes matter, and the parties of a team go largest first ---- */

typedef struct {
    TeamLayout layout;
    PartyStock stock;
    int steps;
    Grouping *grouping;
} Filling;

/* `lead` is the size that began the latest team. Teams begin no larger than the one before, since
 * their order makes no difference. */
static bool fill_from(Filling *filling, int seated, int largest, int lead)
{
    int team_size = filling->layout.team_size;
    if (seated == teams_seats(filling->layout)) {
        return true;
    }
    int room = team_size - seated % team_size;
    bool begins_team = room == team_size;
    Grouping *grouping = filling->grouping;
    for (int size = begins_team ? lead : min_int(largest, room); size > 0; size--) {
        if (filling->stock.of_size[size] == 0) {
            continue;
        }
        if (filling->steps == 0) {
            return false;
        }
        filling->steps--;
        filling->stock.of_size[size]--;
        grouping->parties[grouping->count++] =
            (TeamParty){.size = size, .team = seated / team_size};
        if (fill_from(filling, seated + size, size, begins_team ? size : lead)) {
            return true;
        }
        grouping->count--;
        filling->stock.of_size[size]++;
    }
    return false;
}

bool teams_fill(TeamLayout layout, int first_size, PartyStock stock, int *steps, Grouping *grouping)
{
    assert(teams_seats(layout) <= MAX_TEAM_SEATS && first_size <= layout.team_size);
    grouping->parties[0] = (TeamParty){.size = first_size};
    grouping->count = 1;
    Filling filling = {layout, stock, *steps, grouping};
    bool is_full = fill_from(&filling, first_size, layout.team_size, layout.team_size);
    *steps = filling.steps;
    return is_full;
}

/* ---- Balancing ---- */

/* Sums of squares over the teams, which are least where the teams are alike. */
typedef struct {
    int players;
    double ratings;
} Unevenness;

typedef struct {
    TeamLayout layout;
    Grouping *best;
    Unevenness least;
    int steps;

    double excess[MAX_TEAM_SEATS]; /* By party: its players' ratings, less the mean for each. */
    int team_of[MAX_TEAM_SEATS];
    int players[MAX_TEAM_SEATS]; /* By team. */
    double strength[MAX_TEAM_SEATS];
} Balance;

double teams_mean_rating(const Grouping *grouping)
{
    double sum = 0;
    int players = 0;
    for (int i = 0; i < grouping->count; i++) {
        sum += grouping->parties[i].rating * grouping->parties[i].size;
        players += grouping->parties[i].size;
    }
    return sum / players;
}

static void put(Balance *balance, int party, int team)
{
    balance->team_of[party] = team;
    balance->players[team] += balance->best->parties[party].size;
    balance->strength[team] += balance->excess[party];
}

static void lift(Balance *balance, int party)
{
    int team = balance->team_of[party];
    balance->players[team] -= balance->best->parties[party].size;
    balance->strength[team] -= balance->excess[party];
}

static void move(Balance *balance, int party, int team)
{
    lift(balance, party);
    put(balance, party, team);
}

static bool keep_if_better(Balance *balance)
{
    Unevenness now = {0};
    for (int team = 0; team < balance->layout.team_count; team++) {
        if (balance->players[team] > balance->layout.team_size) {
            return false;
        }
        now.players += balance->players[team] * balance->players[team];
        now.ratings += balance->strength[team] * balance->strength[team];
    }
    /* The margin keeps rounding from passing for progress. */
    Unevenness least = balance->least;
    if (now.players > least.players ||
        (now.players == least.players && now.ratings >= least.ratings - 1e-9)) {
        return false;
    }
    balance->least = now;
    for (int i = 0; i < balance->best->count; i++) {
        balance->best->parties[i].team = balance->team_of[i];
    }
    return true;
}

/* Moves a party, and unless `other` is -1 that one the opposite way, if it is for the better. */
static bool try_exchange(Balance *balance, int party, int team, int other)
{
    int home = balance->team_of[party];
    if (home == team) {
        return false;
    }
    move(balance, party, team);
    if (other >= 0) {
        move(balance, other, home);
    }
    if (keep_if_better(balance)) {
        return true;
    }
    move(balance, party, home);
    if (other >= 0) {
        move(balance, other, team);
    }
    return false;
}

static bool try_exchanges(Balance *balance)
{
    bool has_improved = false;
    for (int party = 0; party < balance->best->count; party++) {
        for (int team = 0; team < balance->layout.team_count; team++) {
            has_improved |= try_exchange(balance, party, team, -1);
        }
        for (int other = 0; other < party; other++) {
            has_improved |= try_exchange(balance, party, balance->team_of[other], other);
        }
    }
    return has_improved;
}

/* Empty teams are alike, so a party tries only the first of them. */
static void try_all_from(Balance *balance, int party, int teams_begun)
{
    if (party == balance->best->count) {
        keep_if_better(balance);
        return;
    }
    int room = balance->layout.team_size - balance->best->parties[party].size;
    int choices = min_int(teams_begun + 1, balance->layout.team_count);
    for (int team = 0; team < choices && balance->steps > 0; team++) {
        if (balance->players[team] <= room) {
            balance->steps--;
            put(balance, party, team);
            try_all_from(balance, party + 1, max_int(teams_begun, team + 1));
            lift(balance, party);
        }
    }
}

void teams_balance(TeamLayout layout, Grouping *grouping)
{
    Balance balance = {layout, grouping, {.players = INT32_MAX}, MOST_BALANCE_STEPS};
    double mean = teams_mean_rating(grouping);
    for (int i = 0; i < grouping->count; i++) {
        const TeamParty *party = &grouping->parties[i];
        balance.excess[i] = (party->rating - mean) * party->size;
        put(&balance, i, party->team);
    }
    keep_if_better(&balance);
    for (int round = 0; round < MOST_SWAP_ROUNDS; round++) {
        if (!try_exchanges(&balance)) {
            break;
        }
    }
    for (int i = 0; i < grouping->count; i++) {
        lift(&balance, i);
    }
    try_all_from(&balance, 0, 0);
}
