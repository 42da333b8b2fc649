/* All that decides how a match goes, apart from what its players do. Whoever fills it in owns the
 * levels, kits and names that it points to, and keeps them for as long as the match. */
#pragma once

#include "arena/bots/bots.h"
#include "rounds/round_type.h"

enum {
    USUAL_FRAME_RATE = 10,
    USUAL_INPUT_RATE = 20,
    MAX_ROUNDS = 32,
    MAX_MATCH_SECONDS = 4 * 3600, /* Of all hosted rounds together, which bounds a replay. */
};

/* A player of a reported match. */
typedef struct {
    char id[NAME_SIZE]; /* The studio's own. */
    char name[NAME_SIZE];
    bool is_bot;
    bool is_exempt; /* From ratings. */
} PlayerConfig;

/* A player with no name goes by their id. */
void player_config_complete(PlayerConfig *player);

/* Seats go to the teams in order: the first team's players, then the second's. */
typedef struct {
    const char *name;
    PlayerConfig *players; /* A reported match has these, and a hosted one the rest. */
    int player_count;
    int bots;
    int open_seats; /* For people, after the bots. A bot plays one that is empty. */
    int skill;
    const char *kit_name;
    const Kit *kit;
    const char *brain_name;
    const Brain *brain;
} TeamConfig;

typedef struct {
    Tick countdown;    /* Before play. */
    Tick outro;        /* After it. */
    Tick intermission; /* The standings, between rounds. */
} MatchTiming;

typedef struct {
    uint64_t seed;
    TeamConfig *teams;
    int team_count;
    RoundConfig *rounds;
    int round_count;
    MatchTiming timing;
    int frame_rate;       /* Hosted: frames a second, a divisor of TICKS_PER_SECOND. */
    int input_rate;       /* Hosted: packets a second that a client is asked to send. */
    bool is_open_ended;   /* Reported: it waits for more rounds, or match_end, after its last. */
    const NavShelf *navs; /* Hosted: where its bots get their maps. */
} MatchConfig;

extern const MatchTiming usual_match_timing;

/* Refuses an empty team, too many players, two teams of one name, too long a match, and a round
 * that does not fit. Ranges of single values and lengths of lists are the reader's to check. */
bool match_config_check(const MatchConfig *config, Fault *fault);

Roster match_config_roster(const MatchConfig *config);
Mask match_config_open_seats(const MatchConfig *config);
