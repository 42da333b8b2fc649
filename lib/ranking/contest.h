/* Rates one finished match, wherever it was played: who was on which team, and how the teams
 * ranked. It adds to ranking/rating.h what real rosters need.
 *
 * Several entrants may have one id, as bots of one skill do. Each is rated as a copy, and the id
 * moves by the mean of their changes. Its sigma moves only as far as its seats are uneven between
 * the teams, since playing against oneself shows nothing. */
#pragma once

#include "ranking/rating.h"

enum {
    MAX_ENTRANTS = 64
};

typedef struct {
    const char *player; /* Borrowed. */
    int team;           /* A place in `ranks`. */
    bool is_exempt;     /* Adds to the strength of the team, but is not rated. */
    bool left_early;    /* Is rated as if the team had come last, alone. */
} Entrant;

typedef struct {
    Entrant entrants[MAX_ENTRANTS];
    int entrant_count;
    int ranks[MAX_ENTRANTS]; /* By team. A team with no entrant is ignored. */
    int team_count;
} Contest;

typedef struct {
    int entrant; /* The first one with that id who is not exempt. */
    Rating after;
} RatingChange;

/* `ratings` is by entrant, and `changes` has room for as many. Gives the number of changes: one for
 * each id that is rated, and none when fewer than two teams took part. */
int contest_rate(const Contest *contest, const Rating *ratings, RatingChange *changes);
