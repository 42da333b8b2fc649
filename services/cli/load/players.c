#include "players.h"

#include <math.h>

#include "base/text.h"
#include "matches.h"
#include "runtime/clock.h"

enum {
    REMEMBERED_INPUTS = 512, /* An older one is timed from the oldest of these. */
    TICKS_ON_A_COURSE = 20,  /* On average. */
};

#define POLL_SECONDS 0.5

typedef struct {
    Member member;
    char token[MEMBER_TOKEN_SIZE];
    char match[MEMBER_ID_SIZE]; /* Empty while it has no seat. */
    char asked_match[MEMBER_ID_SIZE];
    bool is_queued;
    double polls_at;

    Client *client;
    Controls controls;
    uint32_t pushed;
    uint32_t applied;
    double pushed_at[REMEMBERED_INPUTS];
} LoadPlayer;

static const Job *matches_of(const Member *member)
{
    return &member->job->trial->jobs[member->job->script->matches_job];
}

static MemberCall call_of(const LoadPlayer *player, const char *method, MemberStep *step)
{
    return (MemberCall){SERVICE_MATCH, method, player->token, NULL, step};
}

/* ---- Playing ---- */

static Controls steer(void *context, const PlayClient *state)
{
    (void)state;
    LoadPlayer *player = context;
    Random *random = &player->member.job->random;
    Controls *controls = &player->controls;
    if (random_below(random, TICKS_ON_A_COURSE) == 0) {
        controls->move_x = (int8_t)((random_below(random, 3) - 1) * CONTROLS_FULL_MOVE);
        controls->move_y = (int8_t)((random_below(random, 3) - 1) * CONTROLS_FULL_MOVE);
        controls->buttons = (uint8_t)random_below(random, 16);
    }
    controls->aim += random_below(random, CONTROLS_FULL_TURN / 32);
    player->pushed_at[++player->pushed % REMEMBERED_INPUTS] = clock_steady();
    return *controls;
}

static void on_frame(void *context, const PlayClient *state)
{
    LoadPlayer *player = context;
    Member *member = &player->member;
    /* In a lobby no input is applied, and no frame is due. */
    if (member->frame_at == 0) {
        player->applied = player->pushed;
    }
    if (member->frame_at == 0 && !state->has_own) {
        return;
    }
    member_see_frame(member);
    double now = clock_steady();
    while (player->applied < state->applied && player->applied < player->pushed) {
        uint32_t number = ++player->applied;
        number = player->pushed - number < REMEMBERED_INPUTS ? number : player->pushed + 1;
        spread_add(&member->job->recent.latency,
                   now - player->pushed_at[number % REMEMBERED_INPUTS]);
    }
}

static void on_end(void *context, const char *reason, const char *detail)
{
    LoadPlayer *player = context;
    Member *member = &player->member;
    player->client = NULL;
    if (member->job->script->matches) {
        matches_note_end(matches_of(member), player->match, reason);
    }
    if (*detail) {
        member_fail(member, "Playing was refused or broken off", detail);
    } else {
        member_end(member, reason);
    }
}

static void play(LoadPlayer *player)
{
    Job *job = player->member.job;
    ClientDefinition definition = {
        .url = job->trial->deployment->sites[SERVICE_MATCH].url,
        .match = player->match,
        .token = player->token,
        .uses_udp = job->script->uses_udp,
        .steer = steer,
        .on_frame = on_frame,
        .on_end = on_end,
        .context = player,
    };
    player->controls = CONTROLS_IDLE;
    player->pushed = 0;
    player->applied = 0;
    player->member.deadline = INFINITY; /* A lobby may last, and the client has time-outs. */
    Fault fault;
    player->client = client_open(job->trial->clients, definition, &fault);
    if (!player->client) {
        member_fail(&player->member, "Playing could not begin", fault.detail);
    }
}

/* ---- Finding a seat ---- */

static void on_seat(Member *member, const Answer *answer)
{
    LoadPlayer *player = (LoadPlayer *)member;
    if (answer_is_good(answer)) {
        text_copy(player->match, sizeof player->match, player->asked_match);
        play(player);
    } else if (answer->status == 409) {
        /* Full or over. The next attempt is at another match. */
        member->job->recent.turned_away++;
        member->rests_until = clock_steady() + POLL_SECONDS;
        member_depart(member);
    } else {
        member_fail_call(member, "Taking a seat", answer);
    }
}

static void on_queue_status(Member *member, const Answer *answer)
{
    LoadPlayer *player = (LoadPlayer *)member;
    char state[16];
    char reason[32];
    if (!answer_read(answer, "state", state, sizeof state)) {
        member_fail_call(member, "Queueing", answer);
        return;
    }
    player->is_queued = strcmp(state, "idle") != 0;
    player->polls_at = clock_steady() + POLL_SECONDS;
    member->deadline = INFINITY; /* The queue decides how long the wait is. */
    if (answer_read(answer, "match.id", player->match, sizeof player->match)) {
        player->is_queued = false;
        play(player);
    } else if (!player->is_queued) {
        answer_read(answer, "reason", reason, sizeof reason);
        member_fail(member, "Dropped from the queue", reason);
    }
}

static void find_seat(LoadPlayer *player)
{
    Member *member = &player->member;
    const char *queue = member->job->script->queue;
    if (queue) {
        member_call(member, call_of(player, "POST", on_queue_status), "/v1/queues/%s/entries",
                    queue);
    } else {
        MemberCall call = call_of(player, "POST", on_seat);
        call.body = "{\"ready\": true}";
        member_call(member, call, "/v1/matches/%s/seats", player->asked_match);
    }
}

static void on_guest(Member *member, const Answer *answer)
{
    LoadPlayer *player = (LoadPlayer *)member;
    if (member_take_token(member, answer, player->token)) {
        find_seat(player);
    }
}

static bool join(Member *member)
{
    LoadPlayer *player = (LoadPlayer *)member;
    if (member->job->script->matches) {
        const char *id = matches_live_id(matches_of(member), member->index + member->attempts);
        if (!id) {
            return false;
        }
        text_copy(player->asked_match, sizeof player->asked_match, id);
    }
    if (*player->token) {
        find_seat(player);
    } else {
        member_sign_up(member, on_guest);
    }
    return true;
}

static void pulse(Member *member, double now)
{
    LoadPlayer *player = (LoadPlayer *)member;
    if (player->is_queued && now >= player->polls_at) {
        member_call(member, call_of(player, "GET", on_queue_status), "/v1/queues/me");
    }
}

static void leave(Member *member)
{
    LoadPlayer *player = (LoadPlayer *)member;
    if (player->client) {
        client_close(player->client);
    }
    MemberCall call = call_of(player, "DELETE", member_release);
    if (*player->match) {
        member_call(member, call, "/v1/matches/%s/seats/mine", player->match);
    } else if (player->is_queued) {
        member_call(member, call, "/v1/queues/me");
    } else {
        member_release(member, NULL);
    }
    player->client = NULL;
    player->is_queued = false;
    *player->match = '\0';
}

const MemberKind player_kind = {sizeof(LoadPlayer), .join = join, .pulse = pulse, .leave = leave};
