/* The rounds of a match and what they add up to, wherever its events come from. A player earns from
 * each round the share of the other sides that their side beat, and their team earns the mean of
 * what its players did. Only those who are there when a round ends earn from it, or count in the
 * mean, so a team neither gains nor loses by a round that somebody missed. */
#pragma once

#include "match/config.h"
#include "rounds/objective.h"

typedef struct {
    Side side;
    int rank;
    double points; /* For each of its players. */
    double score[MAX_SCORE_FIELDS];
} SideResult;

typedef struct {
    Tick played;
    Ending ending; /* ENDING_NONE while it is being played, and if the match was aborted in it. */
    int side_count;
    SideResult *sides;
    double team_points[MAX_TEAMS]; /* Once it is closed. */
} RoundResult;

typedef struct {
    double points;
    int kills; /* Of opponents. */
    int deaths;
    int team; /* The last that they were in. */
} PlayerRecord;

/* Read any of it; change it only through the functions below. */
typedef struct {
    const MatchConfig *config;
    Roster roster; /* Those who are there now... */
    Mask seats;    /* ...and all who ever were. */
    int rounds_opened;
    int rounds_closed;
    Objective *objective; /* Of the open round; NULL between rounds. */
    RoundResult results[MAX_ROUNDS];
    PlayerRecord players[MAX_PLAYERS];
    double team_points[MAX_TEAMS];
    int team_ranks[MAX_TEAMS];
    uint64_t hash; /* Of the course of play so far. */
} Match;

/* What chance is drawn for. Each use in each round has its own stream, so a round can be run again
 * without those before it. */
typedef enum {
    CHANCE_OBJECTIVE,
    CHANCE_ARENA,
    CHANCE_BOTS,
} ChanceUse;

/* Compares two doubles that are points. */
BeatsFunction match_points_beat;

void match_init(Match *match, const MatchConfig *config);

/* `config` equals the original's. */
void match_copy(Match *copy, const Match *original, const MatchConfig *config);
void match_free(Match *match);

/* Brings `team_ranks` up to date with `team_points`. */
void match_rank_teams(Match *match);

/* For the round that was opened last. */
Random match_random(const Match *match, ChanceUse use);

/* Makes the next round's objective. */
void match_open_round(Match *match);

/* Counts an event for its players, and passes it to the objective. */
void match_hear(Match *match, const RoundEvent *event);

/* Puts a player in a team, or takes them out for NOBODY, in the open round too. */
void match_move_player(Match *match, int seat, int team);

/* Brings the open round's result up to date with its objective. */
void match_refresh(Match *match);

/* Ranks the round, which has ended, awards its points and destroys its objective. */
void match_close_round(Match *match);
