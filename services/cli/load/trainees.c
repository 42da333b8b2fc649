#include "trainees.h"

#include <math.h>
#include <stdlib.h>

#include "messages.h"
#include "runtime/clock.h"

enum {
    REMEMBERED_BATCHES = 256,
    BATCHES_TO_A_SHOT = 10,
};

#define BATCH_SECONDS 0.04

typedef struct {
    Member member;
    char token[MEMBER_TOKEN_SIZE];
    char session[MEMBER_ID_SIZE]; /* Empty once it is known to be over. */
    Socket socket;
    long sent;
    long acknowledged;
    double sends_at;
    double sent_at[REMEMBERED_BATCHES];
} LoadTrainee;

static void take_ack(LoadTrainee *trainee, const char *json)
{
    char text[24];
    message_read(json, "seq", text, sizeof text);
    long seq = strtol(text, NULL, 10);
    if (seq > trainee->acknowledged && seq <= trainee->sent) {
        trainee->acknowledged = seq;
        spread_add(&trainee->member.job->recent.latency,
                   clock_steady() - trainee->sent_at[seq % REMEMBERED_BATCHES]);
    }
}

static void on_message(void *owner, Bytes head, size_t size)
{
    LoadTrainee *trainee = owner;
    const char *json = message_take(&trainee->member, head, size);
    char text[SOCKET_HEAD_BYTES];
    if (!json) {
        return;
    }
    if (message_is(json, "ack")) {
        take_ack(trainee, json);
    } else if (message_is(json, "end")) {
        message_read(json, "reason", text, sizeof text);
        *trainee->session = strcmp(text, "finished") == 0 ? '\0' : *trainee->session;
        member_end(&trainee->member, text);
    } else if (message_is(json, "problem")) {
        message_read(json, "status", text, sizeof text);
        /* A batch that crossed the session's end gets 409. */
        if (strcmp(text, "409") != 0) {
            message_read(json, "detail", text, sizeof text);
            member_fail(&trainee->member, "A batch of input was refused", text);
        }
    }
}

static void on_lost(void *owner, const char *cause)
{
    member_fail(owner, cause, "");
}

static void on_session(Member *member, const Answer *answer)
{
    static const SocketEvents events = {on_message, on_lost};
    LoadTrainee *trainee = (LoadTrainee *)member;
    Trial *trial = member->job->trial;
    if (!answer_read(answer, "id", trainee->session, sizeof trainee->session)) {
        member_fail_call(member, "Creating a session", answer);
        return;
    }
    trainee->sent = 0;
    trainee->acknowledged = 0;
    trainee->sends_at = 0;
    char path[MEMBER_ID_SIZE + 32];
    snprintf(path, sizeof path, "/v1/sessions/%s/stream", trainee->session);
    SocketAddress address = {&trial->deployment->sites[SERVICE_TRAINER], path, trainee->token};
    socket_open(&trial->sockets, &trainee->socket, address, &events, trainee);
}

static void on_guest(Member *member, const Answer *answer)
{
    LoadTrainee *trainee = (LoadTrainee *)member;
    if (member_take_token(member, answer, trainee->token)) {
        member_create(member, trainee->token, on_session);
    }
}

static bool join(Member *member)
{
    const LoadTrainee *trainee = (LoadTrainee *)member;
    if (*trainee->token) {
        member_create(member, trainee->token, on_session);
    } else {
        member_sign_up(member, on_guest);
    }
    return true;
}

/* The aim sweeps the wall. With no `at`, each sample counts at the server's own time. */
static void pulse(Member *member, double now)
{
    LoadTrainee *trainee = (LoadTrainee *)member;
    if (member->state != MEMBER_PRESENT || now < trainee->sends_at ||
        trainee->sent - trainee->acknowledged == REMEMBERED_BATCHES) {
        return;
    }
    long seq = trainee->sent + 1;
    double turn = (double)seq * BATCH_SECONDS + member->index;
    char batch[192];
    snprintf(batch, sizeof batch,
             "{\"type\":\"input\",\"seq\":%ld,\"samples\":[{\"yaw\":%.2f,\"pitch\":%.2f,"
             "\"shot\":%s,\"beam\":true}]}",
             seq, 20 * sin(turn), 8 * sin(turn * 1.7), seq % BATCHES_TO_A_SHOT ? "false" : "true");
    if (socket_send(&trainee->socket, batch)) {
        trainee->sent_at[seq % REMEMBERED_BATCHES] = clock_steady();
        trainee->sends_at = fmax(trainee->sends_at, now - BATCH_SECONDS / 2) + BATCH_SECONDS;
        trainee->sent = seq;
    }
}

static void leave(Member *member)
{
    LoadTrainee *trainee = (LoadTrainee *)member;
    socket_close(&trainee->socket);
    if (*trainee->session) {
        MemberCall call = {SERVICE_TRAINER, "POST", trainee->token, "{}", member_release};
        member_call(member, call, "/v1/sessions/%s/end", trainee->session);
        *trainee->session = '\0';
    } else {
        member_release(member, NULL);
    }
}

const MemberKind trainee_kind = {sizeof(LoadTrainee), .join = join, .pulse = pulse, .leave = leave};
