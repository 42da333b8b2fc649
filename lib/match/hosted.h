/* A match that is played in our own arena: the phases of each round, bots and people, pausing,
 * and the frames and the journal that make its stream and its replay. */
#pragma once

#include "match/match.h"
#include "match/people.h"
#include "wire/film.h"
#include "wire/own_state.h"

enum {
    MAX_PAUSE_SECONDS = 600,
    MAX_PAUSED_SECONDS = 3600, /* Of all of a match's pauses together. */
    MAX_PAUSES = 1000,
    /* Later frames are streamed but not kept. A busy kit could fill gigabytes in a long match. */
    MAX_REPLAY_FRAME_BYTES = 192 << 20,
};

typedef enum {
    PHASE_LOBBY,
    PHASE_COUNTDOWN,
    PHASE_PLAY,
    PHASE_OUTRO,
    PHASE_INTERMISSION,
    PHASE_FINISHED,
    PHASE_ABORTED,
    PHASE_COUNT,
} Phase;

extern const char *const phase_names[PHASE_COUNT];

/* Read any of it; change it only through the functions below. */
typedef struct {
    Match match;
    Tick tick; /* How many have been run. */
    Phase phase;
    Tick phase_left;
    Tick pause_left; /* Above 0 while paused. */
    Tick paused_total;
    int pause_count;

    struct Arena *arena; /* Of the round that was opened last. */
    struct Bots *bots;
    const Nav *maps[MAX_ROUNDS]; /* Borrowed at the start, so that no tick has to make one. */
    Tick arena_started;
    People people;

    Film film;     /* Its latest frame is never NULL. */
    Buffer frames; /* Those so far, as a replay holds them. */
    Buffer unkept_frame;
    Bytes delta; /* The latest frame, in the binary form. */
    Buffer journal;
    JournalCursor journal_end;
    Bytes past; /* What it was resumed from; empty when it began with its first round. */
    Region region;
} Hosted;

/* The configuration has passed match_config_check, and outlives the match. With open seats, the
 * match waits in its lobby, at tick 0, for COMMAND_START. */
Hosted *hosted_create(const MatchConfig *config);

/* The same, but it begins after the rounds in `past`; see match/past.h. NULL when that is damaged.
 */
Hosted *hosted_resume(const MatchConfig *config, Bytes past);
void hosted_destroy(Hosted *hosted);

static inline bool hosted_is_over(const Hosted *hosted)
{
    return hosted->phase == PHASE_FINISHED || hosted->phase == PHASE_ABORTED;
}

/* Whether only the last round's outro is left. */
static inline bool hosted_is_decided(const Hosted *hosted)
{
    const Match *match = &hosted->match;
    return hosted->phase == PHASE_OUTRO && match->rounds_opened == match->config->round_count;
}

/* What the next step is run with. */
ArenaMode hosted_arena_mode(const Hosted *hosted);
const Markers *hosted_markers(const Hosted *hosted);

OwnState hosted_own_state(const Hosted *hosted, int seat);

/* For a live match, whose state has left the processor's cache since its last tick. Fetching it
 * all at once is quicker than the step's waiting for each part in turn. */
void hosted_prefetch(const Hosted *hosted);

/* Runs one tick of a match that has started and is not over. True when that made a frame, as the
 * last one does. */
bool hosted_step(Hosted *hosted);

/* Obeys and journals a command, or says why it conflicts with the state of the match. While it is
 * paused, every clock of the round and all scoring stand still, and players move but do no harm.
 * An abort makes a last frame. */
bool hosted_command(Hosted *hosted, Command command, Fault *fault);

/* Before a step, for a seat that a person has: their controls, or that they have sent none for so
 * many ticks. These give whatever command that calls for. */
void hosted_steer(Hosted *hosted, int seat, Controls controls);
void hosted_miss(Hosted *hosted, int seat, Tick silent_for, Tick takeover);

/* Runs a new match by a journal, and on until it has run so many ticks or is over. False when the
 * journal is damaged, or holds a command that the match would have refused. */
bool hosted_run_journal(Hosted *hosted, Bytes journal, Tick until);
