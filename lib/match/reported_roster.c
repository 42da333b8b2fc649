/* Players who join, leave and change teams. */
#include "match/reporting.h"

#include "base/text.h"

int reported_seat_of(const Reported *reported, const char *id)
{
    for (int seat = 0; seat < reported->player_count; seat++) {
        if (strcmp(reported->players[seat].id, id) == 0) {
            return seat;
        }
    }
    return NOBODY;
}

Mask reported_exempt_players(const Reported *reported, bool with_latecomers)
{
    Mask exempt = with_latecomers ? reported->latecomers : 0;
    for (int seat = 0; seat < reported->player_count; seat++) {
        exempt |=
            reported->players[seat].is_bot || reported->players[seat].is_exempt ? mask_of(seat) : 0;
    }
    return exempt;
}

static bool require(const Reporting *reporting, const char *member, const char *value)
{
    if (!value) {
        fault_set(reporting->fault, "", "This %s event needs \"%s\".", reporting->report->type,
                  member);
        return fault_within(reporting->fault, "/%s", member);
    }
    return true;
}

bool reporting_find_seat(const Reporting *reporting, const char *member, const char *id, int *seat)
{
    if (!require(reporting, member, id)) {
        return false;
    }
    const Reported *reported = reporting->reported;
    *seat = reported_seat_of(reported, id);
    if (*seat != NOBODY) {
        return true;
    }
    NearestName nearest = {.given = id};
    for (int i = 0; i < reported->player_count; i++) {
        nearest_name_offer(&nearest, reported->players[i].id);
    }
    fault_set(reporting->fault, "",
              "The match has no player \"%s\". %s \"%s\", or is a join missing?", id,
              nearest_name_question(&nearest), nearest.best);
    return fault_within(reporting->fault, "/%s", member);
}

bool reporting_find_team(const Reporting *reporting, int *team)
{
    const MatchConfig *config = &reporting->reported->config;
    NearestName nearest = {.given = reporting->report->team};
    if (!require(reporting, "team", nearest.given)) {
        return false;
    }
    for (*team = 0; *team < config->team_count; ++*team) {
        if (strcmp(config->teams[*team].name, nearest.given) == 0) {
            return true;
        }
        nearest_name_offer(&nearest, config->teams[*team].name);
    }
    return fault_set(reporting->fault, "/team", "The match has no team \"%s\". %s \"%s\"?",
                     nearest.given, nearest_name_question(&nearest), nearest.best);
}

static ReportOutcome move_player(const Reporting *reporting, int seat, int team)
{
    Match *match = &reporting->reported->match;
    int old_team = roster_team_of(&match->roster, seat);
    if (old_team == team) {
        return reporting_ignore(reporting, team == NOBODY ? "The player had already left."
                                                          : "The player was already in that team.");
    }
    if (old_team == NOBODY || team == NOBODY) {
        News news = {team == NOBODY ? NEWS_LEFT : NEWS_JOINED, .seat = seat};
        buffer_append(&reporting->consequences->news, &news, sizeof news);
    }
    match_move_player(match, seat, team);
    attendance_follow(&reporting->reported->attendance, match);
    reporting_keep_directives(reporting);
    return REPORT_TAKEN;
}

static bool seat_newcomer(const Reporting *reporting, int *seat)
{
    Reported *reported = reporting->reported;
    if (reported->player_count == MAX_PLAYERS) {
        return fault_set(reporting->fault, "/player",
                         "A match has %d players at most, counting those who left.", MAX_PLAYERS);
    }
    *seat = reported->player_count++;
    PlayerConfig *player = &reported->players[*seat];
    *player = reporting->report->newcomer;
    text_copy(player->id, sizeof player->id, reporting->report->player);
    player_config_complete(player);
    reported->latecomers |= reported->match.rounds_opened > 0 ? mask_of(*seat) : 0;
    return true;
}

ReportOutcome reporting_join(const Reporting *reporting)
{
    int team;
    if (!require(reporting, "player", reporting->report->player) ||
        !reporting_find_team(reporting, &team)) {
        return REPORT_INVALID;
    }
    int seat = reported_seat_of(reporting->reported, reporting->report->player);
    if (seat == NOBODY && !seat_newcomer(reporting, &seat)) {
        return REPORT_INVALID;
    }
    return move_player(reporting, seat, team);
}

ReportOutcome reporting_leave(const Reporting *reporting)
{
    int seat;
    if (!reporting_find_seat(reporting, "player", reporting->report->player, &seat)) {
        return REPORT_INVALID;
    }
    return move_player(reporting, seat, NOBODY);
}

ReportOutcome reporting_switch_team(const Reporting *reporting)
{
    int seat;
    int team;
    if (!reporting_find_seat(reporting, "player", reporting->report->player, &seat) ||
        !reporting_find_team(reporting, &team)) {
        return REPORT_INVALID;
    }
    if (roster_team_of(&reporting->reported->match.roster, seat) == NOBODY) {
        return reporting_ignore(reporting, "The player had left. A join brings them back.");
    }
    return move_player(reporting, seat, team);
}
