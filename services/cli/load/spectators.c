#include "spectators.h"

#include "base/text.h"
#include "matches.h"
#include "messages.h"
#include "runtime/clock.h"

/* A fixed path may name something that is over, whose stream ends as soon as it opens. */
#define REOPEN_SECONDS 1.0

typedef struct {
    Member member;
    char match[MEMBER_ID_SIZE];
    Socket socket;
} Spectator;

static void on_message(void *owner, Bytes head, size_t size)
{
    Spectator *spectator = owner;
    const Job *job = spectator->member.job;
    const char *json = message_take(&spectator->member, head, size);
    if (!json || !message_is(json, "end")) {
        return;
    }
    char reason[32];
    message_read(json, "reason", reason, sizeof reason);
    if (job->script->matches) {
        matches_note_end(&job->trial->jobs[job->script->matches_job], spectator->match, reason);
    } else {
        spectator->member.rests_until = clock_steady() + REOPEN_SECONDS;
    }
    member_end(&spectator->member, reason);
}

static void on_lost(void *owner, const char *cause)
{
    member_fail(owner, cause, "");
}

static bool join(Member *member)
{
    static const SocketEvents events = {on_message, on_lost};
    Spectator *spectator = (Spectator *)member;
    const JobScript *script = member->job->script;
    Trial *trial = member->job->trial;
    Buffer path = {0};
    if (script->matches) {
        const char *id = matches_live_id(&trial->jobs[script->matches_job], member->index);
        if (!id) {
            return false;
        }
        text_copy(spectator->match, sizeof spectator->match, id);
        buffer_printf(&path, "/v1/matches/%s/stream", id);
    } else {
        errand_fill(trial, script->call.path_template, &path);
    }
    SocketAddress address = {&trial->deployment->sites[script->call.service], buffer_text(&path),
                             trial->deployment->key, script->is_json};
    socket_open(&trial->sockets, &spectator->socket, address, &events, spectator);
    buffer_free(&path);
    return true;
}

static void leave(Member *member)
{
    socket_close(&((Spectator *)member)->socket);
    member_release(member, NULL);
}

const MemberKind spectator_kind = {sizeof(Spectator), .join = join, .leave = leave};
