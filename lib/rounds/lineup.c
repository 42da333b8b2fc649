#include "rounds/lineup.h"

Mask roster_players(const Roster *roster)
{
    Mask players = 0;
    for (int team = 0; team < roster->team_count; team++) {
        players |= roster->teams[team];
    }
    return players;
}

int roster_team_of(const Roster *roster, int seat)
{
    for (int team = 0; team < roster->team_count; team++) {
        if (mask_has(roster->teams[team], seat)) {
            return team;
        }
    }
    return NOBODY;
}

void lineup_deal_teams(Lineup *lineup, const Roster *roster, Random *random)
{
    (void)random;
    for (int team = 0; team < roster->team_count; team++) {
        lineup_add_side(lineup,
                        (Side){.players = roster->teams[team], .team = team, .seat = NOBODY});
    }
}

static void add_player_side(Lineup *lineup, int seat, Mask players)
{
    lineup_add_side(lineup, (Side){.players = players, .team = NOBODY, .seat = seat});
}

void lineup_deal_players(Lineup *lineup, const Roster *roster, Random *random)
{
    (void)random;
    FOR_EACH_IN_MASK (seat, roster_players(roster)) {
        add_player_side(lineup, seat, mask_of(seat));
    }
}

void lineup_clear(Lineup *lineup)
{
    lineup->side_count = 0;
    memset(lineup->side_of, NOBODY, sizeof lineup->side_of);
}

void lineup_add_side(Lineup *lineup, Side side)
{
    assert(lineup->side_count < MAX_SIDES);
    FOR_EACH_IN_MASK (seat, side.players) {
        lineup->side_of[seat] = (int8_t)lineup->side_count;
    }
    lineup->sides[lineup->side_count++] = side;
}

int lineup_side_for(Lineup *lineup, int seat, int team)
{
    for (int side = 0; side < lineup->side_count; side++) {
        if (lineup->sides[side].team == team || lineup->sides[side].seat == seat) {
            return side;
        }
    }
    if (lineup->sides[0].seat != NOBODY) {
        add_player_side(lineup, seat, 0);
    }
    return lineup->side_count - 1;
}

void lineup_move(Lineup *lineup, int seat, int side)
{
    if (lineup->side_of[seat] != NOBODY) {
        lineup->sides[lineup->side_of[seat]].players &= ~mask_of(seat);
    }
    if (side != NOBODY) {
        lineup->sides[side].players |= mask_of(seat);
    }
    lineup->side_of[seat] = (int8_t)side;
}

Mask lineup_players(const Lineup *lineup)
{
    Mask players = 0;
    for (int side = 0; side < lineup->side_count; side++) {
        players |= lineup->sides[side].players;
    }
    return players;
}

Mask lineup_sides_among(const Lineup *lineup, Mask players)
{
    Mask sides = 0;
    FOR_EACH_IN_MASK (seat, players) {
        sides |= mask_of(lineup->side_of[seat]);
    }
    return sides;
}
