#include "match/rated.h"

static_assert((int)MAX_PLAYERS <= (int)MAX_ENTRANTS, "Every seat is an entrant.");

static void note_teams(Attendance *attendance, const Match *match, Mask seats)
{
    attendance->seats |= seats;
    FOR_EACH_IN_MASK (seat, seats) {
        attendance->teams[seat] = match->players[seat].team;
    }
}

Attendance attendance_of(const Match *match)
{
    Attendance attendance = {.stayers = roster_players(&match->roster)};
    note_teams(&attendance, match, match->seats);
    return attendance;
}

void attendance_follow(Attendance *attendance, const Match *match)
{
    Mask present = roster_players(&match->roster);
    if (match->objective) {
        note_teams(attendance, match, present);
    }
    if (match->rounds_closed < match->config->round_count) {
        attendance->stayers = present & attendance->seats;
    }
}

static void add_points(const Match *match, const RoundResult *result, double *points)
{
    if (match->roster.team_count > 1) {
        for (int team = 0; team < match->roster.team_count; team++) {
            points[team] += result->team_points[team];
        }
        return;
    }
    for (int side = 0; side < result->side_count; side++) {
        FOR_EACH_IN_MASK (seat, result->sides[side].side.players) {
            points[seat] += result->sides[side].points;
        }
    }
}

bool match_to_contest(const Match *match, const Attendance *attendance, const char *const *players,
                      Mask exempt, Contest *contest)
{
    double points[MAX_ENTRANTS] = {0};
    bool has_even_round = false;
    for (int round = 0; round < match->config->round_count; round++) {
        bool is_even = !match->config->rounds[round].type->is_lopsided;
        if (is_even && round < match->rounds_closed) {
            add_points(match, &match->results[round], points);
        }
        has_even_round |= is_even;
    }

    Mask stayers = attendance->stayers;
    Mask manned = 0;
    *contest = (Contest){0};
    FOR_EACH_IN_MASK (seat, attendance->seats) {
        int team = match->roster.team_count == 1 ? seat : attendance->teams[seat];
        contest->entrants[contest->entrant_count++] =
            (Entrant){players[seat], team, mask_has(exempt, seat), !mask_has(stayers, seat)};
        contest->team_count = max_int(contest->team_count, team + 1);
        manned |= mask_has(stayers, seat) ? mask_of(team) : 0;
    }
    FOR_EACH_IN_MASK (team, mask_below(contest->team_count) & ~manned) {
        points[team] = -1;
    }
    rank_scores(points, contest->team_count, sizeof(double), match_points_beat, contest->ranks);
    return has_even_round;
}
