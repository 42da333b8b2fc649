/* A match that is played in our own arena: the phases of each round, the bots, pausing, and the
 * frames and the journal that make its stream and its replay. */
#pragma once

#include "match/journal.h"
#include "match/match.h"
#include "wire/film.h"

enum {
    TICKS_PER_FRAME = 3,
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
    Tick arena_started;

    Film film;     /* Its latest frame is never NULL. */
    Buffer frames; /* Those so far, as a replay holds them. */
    Buffer unkept_frame;
    Bytes delta; /* The latest frame, in the binary form. */
    Buffer journal;
} Hosted;

/* The configuration has passed match_config_check, and outlives the match. */
Hosted *hosted_create(const MatchConfig *config);
void hosted_destroy(Hosted *hosted);

static inline bool hosted_is_over(const Hosted *hosted)
{
    return hosted->phase == PHASE_FINISHED || hosted->phase == PHASE_ABORTED;
}

/* Runs one tick of a match that is not over. True when that made a frame, as the last one does. */
bool hosted_step(Hosted *hosted);

/* Obeys and journals a command, or says why it conflicts with the state of the match. While it is
 * paused, every clock of the round and all scoring stand still, and players move but do no harm.
 * An abort makes a last frame. */
bool hosted_command(Hosted *hosted, Command command, Fault *fault);
