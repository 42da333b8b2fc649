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
