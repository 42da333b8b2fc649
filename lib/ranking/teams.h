/* Parties in teams of one size: fitting them in, and then making the teams even. A party is never
 * split. */
#pragma once

#include "base/basics.h"

enum {
    MAX_TEAM_SEATS = 64 /* Of all teams together. */
};

typedef struct {
    int team_count;
    int team_size;
} TeamLayout;

static inline int teams_seats(TeamLayout layout)
{
    return layout.team_count * layout.team_size;
}

/* How many parties there are of each size. */
typedef struct {
    int of_size[MAX_TEAM_SEATS + 1];
} PartyStock;

typedef struct {
    int entry;     /* The caller's own. */
    int size;      /* From 1 to the size of a team. */
    double rating; /* The mean of its players'. */
    int team;
} TeamParty;

typedef struct {
    TeamParty parties[MAX_TEAM_SEATS];
    int count;
} Grouping;

/* Fills every seat, with one party of `first_size` and others from the stock, and gives the size
 * and team of each, that one first. Each party that it tries costs one of `steps`. False when there
 * is no way, or the steps run out. */
bool teams_fill(TeamLayout layout, int first_size, PartyStock stock, int *steps,
                Grouping *grouping);

/* Moves parties between teams, from a grouping that fits. It makes the numbers of players as even
 * as it can, and then their ratings, with an empty seat counting as a player of the mean rating.
 * The result is the best there is for two teams with up to 12 parties, and for any teams with up
 * to 8. Beyond that it is the best of a bounded search. */
void teams_balance(TeamLayout layout, Grouping *grouping);

/* The mean over its players. */
double teams_mean_rating(const Grouping *grouping);
