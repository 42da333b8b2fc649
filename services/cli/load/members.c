#include "members.h"

#include <math.h>

#include "base/memory.h"
#include "matches.h"
#include "players.h"
#include "runtime/clock.h"
#include "spectators.h"
#include "trainees.h"

enum {
    MAX_UNDER_WAY = 256, /* Members of one job that wait for a reply or a first frame. */
    MAX_REPLY_BYTES = 4 << 20,
};

#define REST_SECONDS 1.0

static const MemberKind *const kinds[JOB_TYPE_COUNT] = {
    [JOB_MATCHES] = &match_kind,
    [JOB_SPECTATORS] = &spectator_kind,
    [JOB_PLAYERS] = &player_kind,
    [JOB_TRAINEES] = &trainee_kind,
};

static const MemberKind *kind_of(const Job *job)
{
    return kinds[job->script->type];
}

int members_capacity(const JobScript *script)
{
    return (int)ceil(ramp_peak(&script->ramp));
}

Member *members_at(const Job *job, int index)
{
    return (Member *)((char *)job->state + (size_t)index * kind_of(job)->size);
}

/* ---- One member ---- */

void member_arrive(Member *member)
{
    Job *job = member->job;
    double now = clock_steady();
    double stay = job->script->stay_seconds;
    member->state = MEMBER_PRESENT;
    member->leaves_at = stay > 0 ? now + stay * random_between(&job->random, 0.5f, 1.5f) : INFINITY;
    spread_add(&job->recent.join, now - member->due_at);
    job->present++;
    job->recent.peak = max_int(job->recent.peak, job->present);
}

void member_see_frame(Member *member)
{
    Job *job = member->job;
    double now = clock_steady();
    if (member->state == MEMBER_JOINING) {
        member_arrive(member);
    }
    if (member->frame_at > 0) {
        spread_add(&job->recent.gap, now - member->frame_at);
        member->longest_gap = fmax(member->longest_gap, now - member->frame_at);
    }
    job->recent.frames++;
    member->frame_at = now;
    member->deadline = now + job->trial->scenario->timeout_seconds;
}

void member_depart(Member *member)
{
    assert(!member->step);
    Job *job = member->job;
    /* A stall that never ended is a gap too. */
    double silence = clock_steady() - member->frame_at;
    if (member->frame_at > 0 && silence > member->longest_gap) {
        spread_add(&job->recent.gap, silence);
    }
    job->present -= member->state == MEMBER_PRESENT;
    member->state = MEMBER_LEAVING;
    kind_of(job)->leave(member);
}

static void count_error(Job *job, const char *cause, const char *example)
{
    job->recent.errors++;
    causes_add(&job->causes, cause, example);
}

void member_fail(Member *member, const char *cause, const char *example)
{
    count_error(member->job, cause, example);
    member->rests_until = clock_steady() + REST_SECONDS;
    member_depart(member);
}

void member_fail_call(Member *member, const char *what, const Answer *answer)
{
    Complaint complaint = complaint_about(what, answer);
    member_fail(member, complaint.text, complaint.example);
}

void member_end(Member *member, const char *reason)
{
    if (strcmp(reason, "finished") == 0 || strcmp(reason, "aborted") == 0) {
        member->job->recent.finished += strcmp(reason, "finished") == 0;
        member_depart(member);
    } else {
        char cause[96];
        snprintf(cause, sizeof cause, "The stream ended as \"%.64s\"", reason);
        member_fail(member, cause, "");
    }
}

void member_release(Member *member, const Answer *answer)
{
    /* What it would give back may have ended by itself. */
    if (answer && !answer_is_good(answer) && answer->status != 404 && answer->status != 409) {
        Complaint complaint = complaint_about("Leaving", answer);
        count_error(member->job, complaint.text, complaint.example);
    }
    member->state = MEMBER_IDLE;
    member->due_at = 0;
}

/* ---- Its calls ---- */

static void on_answer(void *context, const Answer *answer)
{
    Member *member = context;
    MemberStep *step = member->step;
    member->step = NULL;
    step(member, answer);
}

void member_call(Member *member, MemberCall call, const char *path_format, ...)
{
    Trial *trial = member->job->trial;
    Region region = {0};
    va_list arguments;
    va_start(arguments, path_format);
    const char *path = region_vformat(&region, path_format, arguments);
    va_end(arguments);
    HttpCall http = {
        .url = region_format(&region, "%s%s", trial->deployment->sites[call.service].url, path),
        .json = call.body,
        .bearer = call.token ? call.token : trial->deployment->key,
        .seconds = trial->scenario->timeout_seconds,
        .max_reply_bytes = MAX_REPLY_BYTES,
    };
    member->step = call.step;
    calls_send(trial->calls, call.method, http, on_answer, member);
    region_free(&region);
}

void member_create(Member *member, const char *token, MemberStep *step)
{
    Trial *trial = member->job->trial;
    Errand errand = {&member->job->script->call, trial->scenario->timeout_seconds, token, true};
    member->step = step;
    errand_send(trial, errand, on_answer, member);
}

void member_sign_up(Member *member, MemberStep *step)
{
    char body[48];
    snprintf(body, sizeof body, "{\"name\": \"Load %d\"}", member->index + 1);
    member_call(member, (MemberCall){SERVICE_MATCH, "POST", NULL, body, step}, "/v1/players");
}

bool member_take_token(Member *member, const Answer *answer, char token[MEMBER_TOKEN_SIZE])
{
    bool has_token = answer_read(answer, "token", token, MEMBER_TOKEN_SIZE);
    if (!has_token) {
        member_fail_call(member, "Making a guest", answer);
    }
    return has_token;
}

/* ---- The job ---- */

static void create(Job *job)
{
    int capacity = members_capacity(job->script);
    job->state = memory_alloc((size_t)capacity, kind_of(job)->size);
    for (int i = 0; i < capacity; i++) {
        *members_at(job, i) = (Member){.job = job, .index = i};
    }
}

static int count_wanted(const Job *job, double now)
{
    const Trial *trial = job->trial;
    if (trial->phase == TRIAL_PREPARING && kind_of(job)->is_scenery) {
        /* Just past the start, so that a ramp from nothing has its first match too. */
        return (int)ceil(ramp_level(&job->script->ramp, 1e-6));
    }
    bool is_loading = trial->phase == TRIAL_LOADING;
    return is_loading ? (int)ceil(ramp_level(&job->script->ramp, now - trial->started_at + 1e-6))
                      : 0;
}

static bool is_held_over(const Job *job)
{
    return kind_of(job)->is_scenery && job->trial->phase == TRIAL_WINDING_DOWN;
}

static bool is_under_way(const Member *member)
{
    return member->step || (member->state == MEMBER_JOINING && isfinite(member->deadline));
}

static void try_to_join(Member *member, double now)
{
    member->state = MEMBER_JOINING;
    member->frame_at = 0;
    member->longest_gap = 0;
    member->deadline = now + member->job->trial->scenario->timeout_seconds;
    if (kind_of(member->job)->join(member)) {
        member->attempts++;
    } else {
        member_release(member, NULL);
    }
}

static void tend(Member *member, bool is_wanted, double now)
{
    const Trial *trial = member->job->trial;
    bool is_present = member->state == MEMBER_PRESENT;
    /* One that waits in a queue or a lobby gets as long as any other to finish joining. */
    bool has_waited =
        trial->was_interrupted || now > member->due_at + trial->scenario->timeout_seconds;
    if (now > member->deadline) {
        member_fail(member,
                    is_present ? "No frame came within the time-out"
                               : "Joining took longer than the time-out",
                    "");
    } else if (is_present ? !is_wanted || now >= member->leaves_at
                          : !is_wanted && has_waited && !is_under_way(member)) {
        member_depart(member);
    } else if (kind_of(member->job)->pulse) {
        kind_of(member->job)->pulse(member, now);
    }
}

static void pulse(Job *job, double now)
{
    int capacity = members_capacity(job->script);
    int wanted = count_wanted(job, now);
    int under_way = 0;
    for (int i = 0; i < capacity; i++) {
        Member *member = members_at(job, i);
        if (member->state != MEMBER_IDLE && !member->step) {
            tend(member, i < wanted || is_held_over(job), now);
        }
        under_way += is_under_way(member);
    }
    for (int i = 0; i < capacity; i++) {
        Member *member = members_at(job, i);
        if (member->state != MEMBER_IDLE) {
            continue;
        }
        if (i >= wanted || now < member->rests_until) {
            member->due_at = 0;
            continue;
        }
        member->due_at = member->due_at > 0 ? member->due_at : now;
        if (under_way < MAX_UNDER_WAY) {
            try_to_join(member, now);
            under_way += is_under_way(member);
        }
    }
}

static bool is_busy(const Job *job)
{
    bool is_preparing = job->trial->phase == TRIAL_PREPARING;
    int count = is_preparing ? count_wanted(job, 0) : members_capacity(job->script);
    for (int i = 0; i < count && !is_held_over(job); i++) {
        const Member *member = members_at(job, i);
        if (is_preparing ? member->attempts == 0 || member->state == MEMBER_JOINING
                         : member->state != MEMBER_IDLE) {
            return true;
        }
    }
    return false;
}

static void destroy(Job *job)
{
    free(job->state);
}

const JobDriver members_driver = {create, pulse, is_busy, destroy};
