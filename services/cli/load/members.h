/* A job that keeps a number of things going: matches, spectators, players or trainees. Each is a
 * member, which joins, is present, and leaves. This module decides when; its kind knows how.
 *
 * A member waits for one thing at a time. While that is a reply, it is left alone, so no answer
 * ever finds that its member has moved on. */
#pragma once

#include "errands.h"

enum {
    MEMBER_ID_SIZE = 72,
    MEMBER_TOKEN_SIZE = 512,
};

typedef enum {
    MEMBER_IDLE,
    MEMBER_JOINING,
    MEMBER_PRESENT,
    MEMBER_LEAVING,
} MemberState;

typedef struct Member Member;
typedef void MemberStep(Member *member, const Answer *answer);

/* The first member of each kind's own struct. */
struct Member {
    Job *job;
    int index;
    MemberState state;
    MemberStep *step; /* Set while it waits for a reply. */
    int attempts;     /* To join. */
    double due_at;    /* When it should have joined; 0 while nothing asks it to. */
    double rests_until;
    double leaves_at;
    double deadline; /* For the next frame. */
    double frame_at; /* 0 before the first. */
    double longest_gap;
};

typedef struct {
    size_t size;
    bool is_scenery; /* It is there before the load begins, and until the others have left. */
    /* False when there is nothing to join just now. Else member_arrive or member_depart follows. */
    bool (*join)(Member *member);
    /* While it is joining or present, and waits for no reply. May be NULL. */
    void (*pulse)(Member *member, double now);
    /* Hangs up, and gives back what it holds at the service. member_release follows. */
    void (*leave)(Member *member);
} MemberKind;

extern const JobDriver members_driver;

int members_capacity(const JobScript *script);
Member *members_at(const Job *job, int index);

/* It has got in. */
void member_arrive(Member *member);

/* A frame has come. Another must follow within the time-out. */
void member_see_frame(Member *member);

/* Has it leave. It may not be waiting for a reply. */
void member_depart(Member *member);

/* The same after an error, which is counted. It tries again after a rest. */
void member_fail(Member *member, const char *cause, const char *example);
void member_fail_call(Member *member, const char *what, const Answer *answer);

/* The same for the reason that ended its stream, which may or may not be an error. */
void member_end(Member *member, const char *reason);

/* It has left. As a step, it takes the answer to a last call, and counts a failure of that. */
void member_release(Member *member, const Answer *answer);

typedef struct {
    ServiceId service;
    const char *method;
    const char *token; /* NULL for the operator key. */
    const char *body;  /* May be NULL. */
    MemberStep *step;
} MemberCall;

void member_call(Member *member, MemberCall call, const char *path_format, ...) PRINTF_LIKE(3, 4);

/* Sends the job's own call, which creates a match or a session. */
void member_create(Member *member, const char *token, MemberStep *step);

/* Makes a guest. The step gets the answer, from which member_take_token reads, or fails. */
void member_sign_up(Member *member, MemberStep *step);
bool member_take_token(Member *member, const Answer *answer, char token[MEMBER_TOKEN_SIZE]);
