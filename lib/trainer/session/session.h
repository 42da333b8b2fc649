/* A run as a person plays it over a network: a clock that can be paused, batches of input that are
 * checked and journalled, and frames to show.
 *
 * The host supplies `wall`, in milliseconds of any clock that is never set back. The session's own
 * time is that less its pauses, so no rounding of ticks can move it against a song. */
#pragma once

#include "trainer/session/clock_watch.h"
#include "trainer/session/referee.h"
#include "wire/film.h"

enum {
    SESSION_MAX_BATCH = 200,
    SESSION_SAMPLES_AT_FIRST = 1000,
    SESSION_SAMPLES_A_SECOND = 500,
    SESSION_SHOT_INTERVAL = 50,
    SESSION_RANKED_PAUSES = 3,
    SESSION_MAX_FRAME_BYTES = 32 << 20,
};

typedef enum {
    SESSION_RUNNING,
    SESSION_PAUSED,
    SESSION_FINISHED,
    SESSION_ABORTED,
    SESSION_STATE_COUNT,
} SessionState;

/* Where several hold, the first is given. */
typedef enum {
    UNRANKED_SLOW_CLOCK,
    UNRANKED_CHOSEN_SEED,
    UNRANKED_TOO_MANY_PAUSES,
    UNRANKED_ENDED_EARLY,
    UNRANKED_NOT_PLAYED,
    RANKED,
} Ranking;

extern const char *const session_state_names[SESSION_STATE_COUNT];
extern const char *const ranking_names[RANKED + 1]; /* NULL for RANKED. */

typedef struct {
    RunDefinition run;
    Millis countdown;
    bool starts_paused;
    bool has_chosen_seed;
} SessionDefinition;

/* The host reads these, and changes them only through the functions below. */
typedef struct {
    SessionState state;
    Millis time; /* Negative in the countdown, and up to RUN_REWIND past the run's end. */
    int64_t wall_at_zero;
    Millis countdown;
    int pauses;
    bool has_chosen_seed;

    int64_t seq;
    int samples;
    bool was_played;
    Sample aim; /* The newest, which the next may not precede. */
    Millis next_shot_at;
    ClockWatch watch;

    Referee referee;
    Buffer journal;
    QTable learnt;   /* As of the last input: misses after the player has gone teach nothing. */
    int last_region; /* Of the target that was activated last. */
    Film film;
    Buffer frames;             /* For the replay. */
    bool keeps_no_more_frames; /* Its owner may set this, for good. */
} Session;

/* It has its first frame already. */
Session *session_create(SessionDefinition definition, int64_t wall);
void session_destroy(Session *session);

/* Each of these first brings the session up to `wall`, which may finish it. None changes a session
 * that is over. */
void session_advance(Session *session, int64_t wall);
void session_pause(Session *session, int64_t wall);
void session_resume(Session *session, int64_t wall);
void session_abort(Session *session, int64_t wall);

typedef struct {
    int64_t seq;
    const Sample *samples; /* An `at` of MILLIS_NEVER means the present. */
    int count;
} SessionBatch;

typedef enum {
    BATCH_JUDGED,
    BATCH_REPEATED,
    BATCH_TOO_MANY_SAMPLES,
    BATCH_AFTER_THE_END,
} BatchVerdict;

typedef struct {
    BatchVerdict verdict;
    int accepted;
    int late;
    int early;
    int shots_too_fast;
} BatchReceipt;

/* Only a batch that is judged changes anything. */
BatchReceipt session_take_batch(Session *session, int64_t wall, SessionBatch batch);

/* Makes the film's next frame. The last is made as the session ends, so this is for a live one. */
void session_make_frame(Session *session);

Ranking session_ranking(const Session *session);

static inline bool session_is_over(const Session *session)
{
    return session->state == SESSION_FINISHED || session->state == SESSION_ABORTED;
}

static inline const Run *session_run(const Session *session)
{
    return session->referee.run;
}
