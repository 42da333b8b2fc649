#include "matches.h"

#include <math.h>

#include "base/text.h"
#include "runtime/clock.h"

#define LOOK_SECONDS 5.0

typedef struct {
    Member member;
    char id[MEMBER_ID_SIZE]; /* Kept until the next match has one. */
    bool is_live;
    bool has_finished;
    double looks_at;
} KeptMatch;

static KeptMatch *match_at(const Job *job, int index)
{
    return (KeptMatch *)members_at(job, index);
}

static bool is_joinable(const KeptMatch *match)
{
    return match->is_live && match->member.state == MEMBER_PRESENT;
}

const char *matches_live_id(const Job *job, int number)
{
    /* Mostly the first `present` are the live ones, and otherwise a neighbour stands in. */
    int capacity = members_capacity(job->script);
    for (int i = 0; job->present > 0 && i < capacity; i++) {
        const KeptMatch *match = match_at(job, (number % job->present + i) % capacity);
        if (is_joinable(match)) {
            return match->id;
        }
    }
    return NULL;
}

const char *matches_any_id(Job *job)
{
    const char *id = matches_live_id(job, random_below(&job->random, INT32_MAX));
    if (!id && members_capacity(job->script) > 0) {
        id = match_at(job, 0)->id;
    }
    return id && *id ? id : "none";
}

static void note_state(KeptMatch *match, const char *state)
{
    match->has_finished |= strcmp(state, "finished") == 0;
    match->is_live &= !match->has_finished && strcmp(state, "aborted") != 0;
}

void matches_note_end(const Job *job, const char *id, const char *reason)
{
    int capacity = members_capacity(job->script);
    for (int i = 0; i < capacity; i++) {
        if (strcmp(match_at(job, i)->id, id) == 0) {
            note_state(match_at(job, i), reason);
            return;
        }
    }
}

static void on_shown(Member *member, const Answer *answer)
{
    char state[16];
    if (answer_read(answer, "state", state, sizeof state)) {
        note_state((KeptMatch *)member, state);
    } else {
        member_fail_call(member, "Reading a match", answer);
    }
}

static void on_created(Member *member, const Answer *answer)
{
    KeptMatch *match = (KeptMatch *)member;
    char id[MEMBER_ID_SIZE];
    if (!answer_read(answer, "id", id, sizeof id)) {
        member_fail_call(member, "Creating a match", answer);
        return;
    }
    text_copy(match->id, sizeof match->id, id);
    match->is_live = true;
    match->has_finished = false;
    match->looks_at = clock_steady() + LOOK_SECONDS * (1 + random_unit(&member->job->random)) / 2;
    member->deadline = INFINITY;
    member_arrive(member);
    on_shown(member, answer); /* An instant match is over already. */
}

static bool join(Member *member)
{
    member_create(member, NULL, on_created);
    return true;
}

static void pulse(Member *member, double now)
{
    KeptMatch *match = (KeptMatch *)member;
    if (!match->is_live) {
        member_end(member, match->has_finished ? "finished" : "aborted");
    } else if (now >= match->looks_at) {
        match->looks_at = now + LOOK_SECONDS;
        member_call(member, (MemberCall){SERVICE_MATCH, "GET", .step = on_shown}, "/v1/matches/%s",
                    match->id);
    }
}

static void leave(Member *member)
{
    KeptMatch *match = (KeptMatch *)member;
    if (match->is_live) {
        match->is_live = false;
        member_call(member, (MemberCall){SERVICE_MATCH, "DELETE", .step = member_release},
                    "/v1/matches/%s", match->id);
    } else {
        member_release(member, NULL);
    }
}

const MemberKind match_kind = {sizeof(KeptMatch), true, join, pulse, leave};
