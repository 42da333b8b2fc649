/* The objective runs one round: it is made from the round's configuration, hears what happens,
 * keeps the score, says when the round is over, and is destroyed. It never reaches into the world.
 *
 * Its clock counts only the ticks that it is given, so play is paused by giving it none. Within a
 * tick, the events come first and objective_tick last. */
#pragma once

#include <stdalign.h>

#include "rounds/round_type.h"

typedef enum {
    ENDING_NONE,
    ENDING_OBJECTIVE,
    ENDING_TIMEOUT,
    ENDING_COUNT,
} Ending;

extern const char *const ending_names[ENDING_COUNT];

/* One call can give a directive for each player and each marker, and then end the round. */
enum {
    MAX_DIRECTIVES = MAX_PLAYERS + MAX_MARKERS + 2
};

struct Objective {
    const RoundConfig *round;
    Lineup lineup;
    Random random;
    Tick now;
    Ending ending;
    bool has_new_lineup;
    Markers markers;

    /* The level's sites that are tagged for this round, by their base or their order. In a reported
     * round they have only names. */
    const LevelEntity *sites[MAX_MARKERS];
    int site_count;

    /* What the latest call gave. Read them before the next. */
    Directive directives[MAX_DIRECTIVES];
    int directive_count;

    alignas(max_align_t) unsigned char storage[]; /* The scores, then the type's own state. */
};

/* Deals the sides and prepares the level. The round must outlive the objective. */
Objective *objective_create(const RoundConfig *round, const Roster *roster, Random random);
/* The copy follows `round`, which equals the original's. */
Objective *objective_copy(const Objective *original, const RoundConfig *round);
void objective_destroy(Objective *objective);

void objective_begin(Objective *objective);

/* Once the round has ended, the rest of these do nothing. */
void objective_hear(Objective *objective, const RoundEvent *event);

/* Brings a player into the round as one of a team, or takes them out for NOBODY. */
void objective_move_player(Objective *objective, int seat, int team);

/* A tick is an advance and then an expiry, which ends the round if its time is up, and which alone
 * keeps the directives before it. Either ends a round that has fewer than two sides left. */
void objective_tick(Objective *objective);
void objective_advance(Objective *objective);
void objective_expire(Objective *objective);

/* Ends the round as it stands. */
void objective_stop(Objective *objective);

/* Each side's rank as things stand. One that everybody has left ranks below the rest. */
void objective_rank(const Objective *objective, int ranks[MAX_SIDES]);

/* One of the round's score fields, with time in seconds and a flag as 0 or 1. */
double objective_score_value(const Objective *objective, int side, int field);

/* ---- For the hooks of a round type ---- */

void *objective_score(const Objective *objective, int side);
void *objective_state(const Objective *objective);

static inline int objective_side_of(const Objective *objective, int seat)
{
    return seat == NOBODY ? NOBODY : objective->lineup.side_of[seat];
}

static inline double objective_setting(const Objective *objective, int setting)
{
    return objective->round->settings[setting];
}

/* A setting that is given in seconds. */
static inline Tick objective_setting_ticks(const Objective *objective, int setting)
{
    return ticks_from_seconds(objective_setting(objective, setting));
}

/* Adds a marker that calls everyone. With a site, it takes that one's place, shape and name. */
Marker *objective_add_marker(Objective *objective, MarkerKind kind, const char *look,
                             const LevelEntity *site);

void objective_give(Objective *objective, Directive directive);

/* An announcement about a player and their side, to be filled in. */
Directive directive_about(const Objective *objective, int seat, const char *name, const char *text);

/* The side that earns this kill, or NOBODY when it is no kill or no opponent's doing. */
int objective_killing_side(const Objective *objective, const RoundEvent *event);

/* An `is_complete` hook for the types that are won by reaching round_config_target. */
bool objective_target_reached(const Objective *objective);
