#include "trainer/session/session.h"

#include "base/memory.h"
#include "trainer/session/view.h"
#include "wire/reel.h"

const char *const session_state_names[SESSION_STATE_COUNT] = {
    [SESSION_RUNNING] = "running",
    [SESSION_PAUSED] = "paused",
    [SESSION_FINISHED] = "finished",
    [SESSION_ABORTED] = "aborted",
};

const char *const ranking_names[RANKED + 1] = {
    [UNRANKED_SLOW_CLOCK] = "slow_clock",           [UNRANKED_CHOSEN_SEED] = "chosen_seed",
    [UNRANKED_TOO_MANY_PAUSES] = "too_many_pauses", [UNRANKED_ENDED_EARLY] = "ended_early",
    [UNRANKED_NOT_PLAYED] = "not_played",
};

static void notice_event(void *context, const RunEvent *event)
{
    Session *session = context;
    if (event->type == RUN_ACTIVATED) {
        session->last_region = event->target.region;
    }
    session_view_add_event(session->film.draft, session_run(session), event);
}

Session *session_create(SessionDefinition definition, int64_t wall)
{
    Session *session = NEW(Session);
    session->state = definition.starts_paused ? SESSION_PAUSED : SESSION_RUNNING;
    session->countdown = definition.countdown;
    session->time = -definition.countdown;
    session->wall_at_zero = wall + definition.countdown;
    session->has_chosen_seed = definition.has_chosen_seed;
    session->aim.at = session->time;
    session->last_region = REGIONS / 2;
    session->referee = referee_start(definition.run);
    session->referee.listener = notice_event;
    session->referee.context = session;
    session->learnt = *run_table(session_run(session));
    film_init(&session->film, &session_view_schema);
    session_make_frame(session);
    return session;
}

void session_destroy(Session *session)
{
    if (session) {
        run_destroy(session->referee.run);
        buffer_free(&session->journal);
        buffer_free(&session->frames);
        film_free(&session->film);
        free(session);
    }
}

Ranking session_ranking(const Session *session)
{
    if (session->watch.is_slow) {
        return UNRANKED_SLOW_CLOCK;
    }
    if (session->has_chosen_seed) {
        return UNRANKED_CHOSEN_SEED;
    }
    if (session->pauses > SESSION_RANKED_PAUSES) {
        return UNRANKED_TOO_MANY_PAUSES;
    }
    if (session->state == SESSION_ABORTED) {
        return UNRANKED_ENDED_EARLY;
    }
    return session_is_over(session) && !session->was_played ? UNRANKED_NOT_PLAYED : RANKED;
}

static bool shows_a_change(const Film *film)
{
    for (int table = 0; table < session_view_schema.table_count; table++) {
        if (snapshot_table_differs(film->previous, film->latest, table)) {
            return true;
        }
    }
    return false;
}

void session_make_frame(Session *session)
{
    Film *film = &session->film;
    session_view_fill(film->draft, session);
    film_finish_frame(film, film->latest ? film->latest->tick + 1 : 0);
    session->keeps_no_more_frames |= session->frames.size >= SESSION_MAX_FRAME_BYTES;
    if (!session->keeps_no_more_frames && shows_a_change(film)) {
        reel_append_frame(&session->frames, film->previous, film->latest);
    }
}

static bool enter(Session *session, SessionEntryKind kind, Sample sample)
{
    SessionEntry entry = {kind, run_now(session_run(session)), sample};
    session_journal_append(&session->journal, &session->referee.last, &entry);
    return referee_apply(&session->referee, &entry);
}

static void end(Session *session, SessionState state)
{
    enter(session, ENTRY_FINISH, session->referee.last.sample);
    session->state = state;
    session_make_frame(session);
}

/* ---- The clock ---- */

void session_advance(Session *session, int64_t wall)
{
    if (session->state != SESSION_RUNNING) {
        return;
    }
    Millis last_call = run_duration(session_run(session)) + RUN_REWIND;
    int64_t time = wall - session->wall_at_zero;
    session->time = time < last_call ? (Millis)time : last_call;
    if (session->time >= 0) {
        referee_advance(&session->referee, session->time);
    }
    if (session->time == last_call) {
        end(session, SESSION_FINISHED);
    }
}

void session_pause(Session *session, int64_t wall)
{
    session_advance(session, wall);
    if (session->state == SESSION_RUNNING) {
        session->state = SESSION_PAUSED;
        session->pauses += session->time > 0;
    }
}

void session_resume(Session *session, int64_t wall)
{
    if (session->state == SESSION_PAUSED) {
        session->state = SESSION_RUNNING;
        session->wall_at_zero = wall - session->time;
        /* Otherwise the player could aim at leisure, and date the shot before the pause. */
        if (session->time > 0) {
            enter(session, ENTRY_RESUME, session->referee.last.sample);
        }
    }
    session_advance(session, wall);
}

void session_abort(Session *session, int64_t wall)
{
    session_advance(session, wall);
    if (!session_is_over(session)) {
        bool has_run_its_length = session->time >= run_duration(session_run(session));
        end(session, has_run_its_length ? SESSION_FINISHED : SESSION_ABORTED);
    }
}

/* ---- Input ---- */

/* Whether it was in time. One that was not is still entered, as the start of a beam. */
static bool judge_sample(Session *session, Sample sample, BatchReceipt *receipt)
{
    Millis duration = run_duration(session_run(session));
    if (sample.at >= duration) {
        sample.at = duration;
        sample.shot = false;
    }
    bool is_too_fast = sample.shot && sample.at < session->next_shot_at;
    sample.shot &= !is_too_fast;
    if (!enter(session, ENTRY_SAMPLE, sample)) {
        return false;
    }
    receipt->shots_too_fast += is_too_fast;
    if (sample.shot) {
        session->next_shot_at = sample.at + SESSION_SHOT_INTERVAL;
    }
    session->was_played = true;
    return true;
}

static void take_sample(Session *session, int64_t wall, Sample sample, BatchReceipt *receipt)
{
    if (sample.at == MILLIS_NEVER) {
        sample.at = session->time;
    }
    if (sample.at > session->time) {
        receipt->early++;
        return;
    }
    /* In a pause the run's clock stands still, so the rewind is counted on the wall's. */
    int64_t age = wall - session->wall_at_zero - sample.at;
    if (sample.at < session->aim.at || (session->state == SESSION_PAUSED && age > RUN_REWIND)) {
        receipt->late++;
        return;
    }
    session->aim = sample;
    bool is_before_play = sample.at < 0 || session->time == 0;
    if (is_before_play || judge_sample(session, sample, receipt)) {
        receipt->accepted++;
    } else {
        receipt->late++;
    }
}

static int samples_allowed(const Session *session)
{
    int64_t elapsed = session->time + session->countdown;
    return SESSION_SAMPLES_AT_FIRST + (int)(elapsed * SESSION_SAMPLES_A_SECOND / 1000);
}

BatchReceipt session_take_batch(Session *session, int64_t wall, SessionBatch batch)
{
    session_advance(session, wall);
    if (batch.seq <= session->seq) {
        return (BatchReceipt){.verdict = BATCH_REPEATED};
    }
    if (session_is_over(session)) {
        return (BatchReceipt){.verdict = BATCH_AFTER_THE_END};
    }
    if (session->samples + batch.count > samples_allowed(session)) {
        return (BatchReceipt){.verdict = BATCH_TOO_MANY_SAMPLES};
    }
    session->seq = batch.seq;
    session->samples += batch.count;

    BatchReceipt receipt = {.verdict = BATCH_JUDGED};
    Millis heard_until = session->aim.at;
    for (int i = 0; i < batch.count; i++) {
        take_sample(session, wall, batch.samples[i], &receipt);
    }
    if (receipt.accepted > 0) {
        session->learnt = *run_table(session_run(session));
    }
    if (session->state == SESSION_RUNNING && session->aim.at > heard_until) {
        clock_watch_note(&session->watch, session->time, session->aim.at);
    }
    if (session->aim.at >= run_duration(session_run(session))) {
        end(session, SESSION_FINISHED);
    }
    return receipt;
}
