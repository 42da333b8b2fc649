/* Who plays, and how a round deals them into sides. A player is known by a seat, counted from 0
 * through the whole match. */
#pragma once

#include "base/mask.h"
#include "base/random.h"

enum {
    MAX_PLAYERS = 64,
    MAX_TEAMS = 16,
    MAX_SIDES = MAX_PLAYERS,
    NOBODY = -1, /* In place of a seat, a side or a team. */
};

typedef struct {
    int team_count;
    Mask teams[MAX_TEAMS];
} Roster;

Mask roster_players(const Roster *roster);

/* NOBODY for a seat that is in no team. */
int roster_team_of(const Roster *roster, int seat);

/* A side is a team, or one player, or those who have a role, and takes its name from that. */
typedef struct {
    Mask players;
    int team;
    int seat;
    const char *role;
} Side;

typedef struct {
    int side_count;
    Side sides[MAX_SIDES];
    int8_t side_of[MAX_PLAYERS]; /* NOBODY for a seat that is not in the round. */
} Lineup;

/* Fills an empty lineup. */
typedef void DealFunction(Lineup *lineup, const Roster *roster, Random *random);

/* These make each team, or each player, a side. */
DealFunction lineup_deal_teams;
DealFunction lineup_deal_players;

void lineup_clear(Lineup *lineup);
void lineup_add_side(Lineup *lineup, Side side);

/* The side for a player who comes into a team after the deal: the team's, or their own, which may
 * be added now, or else the last. */
int lineup_side_for(Lineup *lineup, int seat, int team);

/* Takes the player out of any side that they are in, and puts them in this one, or in NOBODY's. */
void lineup_move(Lineup *lineup, int seat, int side);

Mask lineup_players(const Lineup *lineup);

/* The sides that have someone among these players. */
Mask lineup_sides_among(const Lineup *lineup, Mask players);

/* False when either is NOBODY. */
static inline bool lineup_are_opponents(const Lineup *lineup, int seat, int other)
{
    return seat != NOBODY && other != NOBODY && lineup->side_of[seat] != lineup->side_of[other];
}
