#include "match/config.h"

const MatchTiming usual_match_timing = {
    .countdown = 3 * TICKS_PER_SECOND,
    .outro = 3 * TICKS_PER_SECOND,
    .intermission = 6 * TICKS_PER_SECOND,
};

void player_config_complete(PlayerConfig *player)
{
    if (player->name[0] == '\0') {
        memcpy(player->name, player->id, sizeof player->name);
    }
}

static int team_size(const TeamConfig *team)
{
    return team->player_count + team->bots + team->open_seats;
}

static bool check_player_ids(const MatchConfig *config, int index, Fault *fault)
{
    const TeamConfig *team = &config->teams[index];
    for (int i = 0; i < team->player_count; i++) {
        for (const TeamConfig *other = config->teams; other <= team; other++) {
            for (int j = 0; j < (other == team ? i : other->player_count); j++) {
                if (strcmp(other->players[j].id, team->players[i].id) == 0) {
                    fault_set(fault, "", "The player \"%s\" is listed twice.", team->players[i].id);
                    return fault_within(fault, "/players/%d", i);
                }
            }
        }
    }
    return true;
}

static bool check_team(const MatchConfig *config, int index, Fault *fault)
{
    const TeamConfig *team = &config->teams[index];
    if (team_size(team) == 0) {
        return fault_set(fault, team->kit ? "/bots" : "/players", "The team \"%s\" has no players.",
                         team->name);
    }
    for (int earlier = 0; earlier < index; earlier++) {
        if (strcmp(config->teams[earlier].name, team->name) == 0) {
            return fault_set(fault, "/name", "Two teams are named \"%s\".", team->name);
        }
    }
    return check_player_ids(config, index, fault);
}

static bool check_teams(const MatchConfig *config, Fault *fault)
{
    int players = 0;
    for (int i = 0; i < config->team_count; i++) {
        if (!check_team(config, i, fault)) {
            return fault_within(fault, "/teams/%d", i);
        }
        players += team_size(&config->teams[i]);
    }
    if (players > MAX_PLAYERS) {
        return fault_set(fault, "/teams", "These teams have %d players, and the limit is %d.",
                         players, MAX_PLAYERS);
    }
    return true;
}

static bool check_rounds(const MatchConfig *config, Fault *fault)
{
    Roster roster = match_config_roster(config);
    Tick total = 0;
    for (int i = 0; i < config->round_count; i++) {
        if (!round_config_check(&config->rounds[i], &roster, fault)) {
            return fault_within(fault, "/rounds/%d", i);
        }
        total += config->rounds[i].level ? config->rounds[i].length : 0;
    }
    if (total > MAX_MATCH_SECONDS * TICKS_PER_SECOND) {
        return fault_set(fault, "/rounds",
                         "These rounds add up to %g seconds, and the limit is %d.",
                         ticks_to_seconds(total), MAX_MATCH_SECONDS);
    }
    return true;
}

bool match_config_check(const MatchConfig *config, Fault *fault)
{
    return check_teams(config, fault) && check_rounds(config, fault);
}

Roster match_config_roster(const MatchConfig *config)
{
    Roster roster = {.team_count = config->team_count};
    int seats = 0;
    for (int team = 0; team < config->team_count; team++) {
        roster.teams[team] =
            mask_below(seats + team_size(&config->teams[team])) & ~mask_below(seats);
        seats += team_size(&config->teams[team]);
    }
    return roster;
}

Mask match_config_open_seats(const MatchConfig *config)
{
    Mask open = 0;
    int seats = 0;
    for (int team = 0; team < config->team_count; team++) {
        seats += team_size(&config->teams[team]);
        open |= mask_below(seats) & ~mask_below(seats - config->teams[team].open_seats);
    }
    return open;
}
