#include "ranking/matchmaker.h"

#include <math.h>

#include "base/memory.h"

enum {
    NEIGHBOURS_FOR_EACH_SEAT = 8,
    /* A pass shares its steps of teams_fill among the turns. */
    STEPS_IN_PASS = 1 << 20,
    LEAST_STEPS_IN_TURN = 2 * MAX_TEAM_SEATS,
    MOST_STEPS_IN_TURN = 1 << 14,
    NOBODY = -1,
};

typedef struct {
    double key;
    int tie;
    int entry;
} Sorted;

/* Those who are not yet grouped, as a list in the order of their ratings. */
typedef struct {
    int below;
    int above;
    bool is_grouped;
} Link;

typedef struct {
    const MatchmakerRules *rules;
    const MatchmakerEntry *entries;
    Link *links;
    int steps_in_turn;
} Pass;

/* One entry's turn, and those whom it has gathered, nearest first. */
typedef struct {
    const Pass *pass;
    int entry;
    int below; /* The next neighbours on each side. */
    int above;
    int looks_left;

    int gathered[MAX_TEAM_SEATS * NEIGHBOURS_FOR_EACH_SEAT];
    int gathered_count;
    int players; /* Its own among them. */
    PartyStock stock;
} Turn;

static double window_after(RatingWindow window, double waited)
{
    return fmin(window.start + window.growth * waited, window.limit);
}

/* ---- A turn ---- */

static void begin_turn(Turn *turn, const Pass *pass, int entry)
{
    turn->pass = pass;
    turn->entry = entry;
    turn->below = pass->links[entry].below;
    turn->above = pass->links[entry].above;
    turn->looks_left = teams_seats(pass->rules->layout) * NEIGHBOURS_FOR_EACH_SEAT;
    turn->gathered_count = 0;
    turn->players = pass->entries[entry].size;
    turn->stock = (PartyStock){0};
}

static int next_neighbour(Turn *turn, double window)
{
    const MatchmakerEntry *entries = turn->pass->entries;
    double own = entries[turn->entry].rating;
    double down = turn->below == NOBODY ? INFINITY : own - entries[turn->below].rating;
    double up = turn->above == NOBODY ? INFINITY : entries[turn->above].rating - own;
    bool goes_up = up <= down;
    int next = goes_up ? turn->above : turn->below;
    if (next == NOBODY || (goes_up ? up : down) > window || turn->looks_left-- == 0) {
        return NOBODY;
    }
    if (goes_up) {
        turn->above = turn->pass->links[next].above;
    } else {
        turn->below = turn->pass->links[next].below;
    }
    return next;
}

static void gather(Turn *turn, int entry)
{
    int size = turn->pass->entries[entry].size;
    turn->gathered[turn->gathered_count++] = entry;
    turn->stock.of_size[size]++;
    turn->players += size;
}

/* Gives each place in the grouping to the nearest entry of its size, and drops those left over. */
static void name_parties(Turn *turn, Grouping *grouping)
{
    const MatchmakerEntry *entries = turn->pass->entries;
    int named = 0;
    for (int i = -1; i < turn->gathered_count; i++) {
        int entry = i < 0 ? turn->entry : turn->gathered[i];
        int place = named;
        while (place < grouping->count && grouping->parties[place].size != entries[entry].size) {
            place++;
        }
        if (place < grouping->count) {
            int team = grouping->parties[place].team;
            grouping->parties[place] = grouping->parties[named];
            grouping->parties[named++] =
                (TeamParty){entry, entries[entry].size, entries[entry].rating, team};
        }
    }
    grouping->count = named;
}

static bool group_people(const Pass *pass, int entry, double window, Grouping *group)
{
    TeamLayout layout = pass->rules->layout;
    int own_size = pass->entries[entry].size;
    int steps = pass->steps_in_turn;
    Turn turn;
    begin_turn(&turn, pass, entry);
    while (turn.players < teams_seats(layout) ||
           !teams_fill(layout, own_size, turn.stock, &steps, group)) {
        int next;
        int size;
        /* More parties of a size than the teams could ever hold add nothing. */
        do {
            next = next_neighbour(&turn, window);
            if (next == NOBODY || steps == 0) {
                return false;
            }
            size = pass->entries[next].size;
        } while (turn.stock.of_size[size] == layout.team_count * (layout.team_size / size));
        gather(&turn, next);
    }
    name_parties(&turn, group);
    return true;
}

/* Whether all who are gathered and `extra_size` more fit, with a bot in each other seat. */
static bool fits_with_bots(const Turn *turn, int extra_size, Grouping *group)
{
    TeamLayout layout = turn->pass->rules->layout;
    int bots = teams_seats(layout) - turn->players - extra_size;
    if (bots < 0) {
        return false;
    }
    PartyStock stock = turn->stock;
    stock.of_size[extra_size]++;
    stock.of_size[1] += bots;
    int steps = LEAST_STEPS_IN_TURN * 4;
    Grouping tried;
    if (!teams_fill(layout, turn->pass->entries[turn->entry].size, stock, &steps, &tried)) {
        return false;
    }
    *group = tried;
    return true;
}

static void group_with_bots(const Pass *pass, int entry, double window, Grouping *group)
{
    Turn turn;
    begin_turn(&turn, pass, entry);
    fits_with_bots(&turn, 0, group);
    bool is_refused[MAX_TEAM_SEATS + 1] = {false}; /* By size. There is only ever less room. */
    for (int next = next_neighbour(&turn, window); next != NOBODY;
         next = next_neighbour(&turn, window)) {
        int size = pass->entries[next].size;
        is_refused[size] = is_refused[size] || !fits_with_bots(&turn, size, group);
        if (!is_refused[size]) {
            gather(&turn, next);
        }
    }
    name_parties(&turn, group);
}

static bool take_turn(const Pass *pass, int entry, Grouping *group)
{
    double waited = pass->entries[entry].waited;
    double window = window_after(pass->rules->window, waited);
    if (group_people(pass, entry, window, group)) {
        return true;
    }
    if (waited < pass->rules->fill_seconds) {
        return false;
    }
    group_with_bots(pass, entry, window, group);
    return true;
}

/* ---- The pass ---- */

static int compare_sorted(const void *left, const void *right)
{
    const Sorted *a = left;
    const Sorted *b = right;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->tie - b->tie;
}

/* Equal ratings stand in the order of their turns, so that the longest waiting meet first. */
static void link_by_rating(Pass *pass, const Sorted *turns, int count)
{
    Sorted *ladder = NEW_ARRAY(Sorted, count);
    for (int i = 0; i < count; i++) {
        ladder[i] = (Sorted){pass->entries[turns[i].entry].rating, i, turns[i].entry};
    }
    qsort(ladder, count, sizeof *ladder, compare_sorted);
    for (int i = 0; i < count; i++) {
        pass->links[ladder[i].entry] = (Link){
            .below = i > 0 ? ladder[i - 1].entry : NOBODY,
            .above = i + 1 < count ? ladder[i + 1].entry : NOBODY,
        };
    }
    free(ladder);
}

static void unlink_group(Pass *pass, const Grouping *group)
{
    for (int i = 0; i < group->count; i++) {
        Link *link = &pass->links[group->parties[i].entry];
        link->is_grouped = true;
        if (link->below != NOBODY) {
            pass->links[link->below].above = link->above;
        }
        if (link->above != NOBODY) {
            pass->links[link->above].below = link->below;
        }
    }
}

int matchmaker_pass(const MatchmakerRules *rules, const MatchmakerEntry *entries, int entry_count,
                    Grouping *groups, int most_groups)
{
    Sorted *turns = NEW_ARRAY(Sorted, entry_count);
    int count = 0;
    for (int i = 0; i < entry_count; i++) {
        assert(entries[i].size > 0 && isfinite(entries[i].rating));
        if (entries[i].size <= rules->layout.team_size) {
            turns[count++] = (Sorted){-entries[i].waited, i, i};
        }
    }
    qsort(turns, count, sizeof *turns, compare_sorted);
    int steps = clamp_int(STEPS_IN_PASS / (count + 1), LEAST_STEPS_IN_TURN, MOST_STEPS_IN_TURN);
    Pass pass = {rules, entries, NEW_ARRAY(Link, entry_count), steps};
    link_by_rating(&pass, turns, count);

    int made = 0;
    for (int i = 0; i < count && made < most_groups; i++) {
        int entry = turns[i].entry;
        if (!pass.links[entry].is_grouped && take_turn(&pass, entry, &groups[made])) {
            unlink_group(&pass, &groups[made]);
            teams_balance(rules->layout, &groups[made++]);
        }
    }
    free(pass.links);
    free(turns);
    return made;
}
