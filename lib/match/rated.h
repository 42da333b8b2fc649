/* What a finished match says about skill. */
#pragma once

#include "match/match.h"
#include "ranking/contest.h"

/* Who took part. A zeroed one has nobody. */
typedef struct {
    Mask seats;
    Mask stayers;           /* Those of them who have not left. */
    int teams[MAX_PLAYERS]; /* By seat, the last that each played for. */
} Attendance;

/* Everyone who ever had a seat. */
Attendance attendance_of(const Match *match);

/* Adds those who are in a round that is being played. Call it as one opens, and after each change
 * of the roster. Once the last round has closed, a change counts for nothing. */
void attendance_follow(Attendance *attendance, const Match *match);

/* Ranks the teams by the points of the rounds that are not lopsided, and those that everybody left
 * last. The players of a match of one team are ranked apart. `players` has an id for each seat.
 * False when every round of the match, played or not, is lopsided. */
bool match_to_contest(const Match *match, const Attendance *attendance, const char *const *players,
                      Mask exempt, Contest *contest);
