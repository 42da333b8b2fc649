/* A match that a studio's own game server plays, and reports event by event. Its state follows from
 * its configuration and its events alone, so applying the stored events again restores it.
 *
 * To apply a batch whole or not at all, apply it to a copy and keep that once it is stored. */
#pragma once

#include "base/buffer.h"
#include "match/match.h"
#include "match/rated.h"

/* The events that every round type takes. The types add their own. */
typedef enum {
    REPORT_ROUND_START,
    REPORT_ROUND_END,
    REPORT_CLOCK,
    REPORT_KILL,
    REPORT_JOIN,
    REPORT_LEAVE,
    REPORT_SWITCH_TEAM,
    REPORT_ADD_ROUND,
    REPORT_MATCH_END,
    REPORT_OF_ROUND_TYPE,
} ReportKind;

extern const char *const report_names[REPORT_OF_ROUND_TYPE];

/* One event, as it was posted. Text that was left out is NULL. */
typedef struct {
    int64_t seq;
    Tick at; /* Since the round started. Left out, it is the round's present time. */
    bool has_at;
    const char *type;
    const char *player;
    const char *victim;
    const char *team;
    int marker;
    bool has_marker;
    const char *key;
    double add;
    double set;
    bool has_add;
    bool has_set;
    PlayerConfig newcomer; /* The name and flags of a player who joins. */
    RoundConfig *round;    /* The one to add. */
} Report;

typedef struct {
    int64_t number; /* From 1, through the match. */
    int64_t seq;    /* Of the event that led to it. */
    int round;
    Directive directive;
} NumberedDirective;

/* An event that was taken, and changed nothing. */
typedef struct {
    int64_t seq;
    const char *reason;
} IgnoredReport;

/* A line of the feed. */
typedef struct {
    enum {
        NEWS_DIRECTIVE,
        NEWS_KILL,
        NEWS_JOINED,
        NEWS_LEFT,
    } kind;
    int seat; /* Who joined or left. */
    RoundEvent kill;
    Directive directive;
} News;

/* What some events led to, as arrays that grow. A zeroed one is empty and ready. */
typedef struct {
    Buffer directives; /* Of NumberedDirective. */
    Buffer news;       /* Of News. */
    Buffer ignored;    /* Of IgnoredReport. */
} Consequences;

void consequences_free(Consequences *consequences);

/* Read any of it; change it only through the functions below. */
typedef struct {
    Match match;
    MatchConfig config; /* Its rounds are those below, which events can add to. */
    RoundConfig rounds[MAX_ROUNDS];
    PlayerConfig players[MAX_PLAYERS]; /* By seat. One who leaves keeps theirs. */
    int player_count;
    Mask latecomers; /* Those who first joined after play began. */
    Attendance attendance;
    int64_t seq; /* Of the latest event. */
    int64_t directive_count;
    bool is_finished;
} Reported;

/* The configuration has passed match_config_check. Its teams must outlive the match. */
Reported *reported_create(const MatchConfig *config);
Reported *reported_copy(const Reported *original);
void reported_destroy(Reported *reported);

typedef enum {
    REPORT_TAKEN,
    REPORT_REPEATED, /* Its `seq` was taken before, so it changed nothing. */
    REPORT_CONFLICT, /* It does not fit the state of the match, as with a gap in `seq`. */
    REPORT_INVALID,
} ReportOutcome;

/* Applies a batch. On a refusal, the fault points into the array and the match is left half
 * changed. The outcome is REPORT_REPEATED when none was new. */
ReportOutcome reported_apply(Reported *reported, const Report *reports, int count,
                             Consequences *consequences, Fault *fault);

/* The round's time at which a directive comes if nothing else happens; TICK_NEVER between rounds.
 */
Tick reported_next_directive(const Reported *reported);

/* Those who are not rated: bots, those marked exempt, and if asked the latecomers. */
Mask reported_exempt_players(const Reported *reported, bool with_latecomers);

/* NOBODY when no player has that id. */
int reported_seat_of(const Reported *reported, const char *id);
