/* Takes a request to the replica that should answer it. While there is none, because the owner is
 * silent or its room is being adopted, the request waits, for --relay-seconds at most. */
#include "base/hash.h"
#include "runtime/clock.h"
#include "server/cluster/state.h"

/* Requests that wait keep asking who owns their rooms. They take turns, or they would fill the
 * store's queue ahead of the very adoptions that they wait for. */
enum {
    REPEATED_SEARCHES_AT_ONCE = 32
};

typedef struct Errand {
    Call call;
    Purpose purpose;
    RoomName name;
    char last_asked[ID_SIZE];
    char last_in_turn[ID_SIZE]; /* When the peers are asked one after another. */
    double deadline;
    bool has_searched;
    Step *then; /* For a list, with its state and a place for `last_asked`. */
    void *state;
    char *last_answered;
    TAILQ_ENTRY(Errand) link;
} Errand;

typedef TAILQ_HEAD(, Errand) ErrandList;

static Cluster *cluster_of(const Errand *errand)
{
    return errand->call.request->server->cluster;
}

static bool only_reads(const Request *request)
{
    HttpMethod method = request->endpoint->route->method;
    return method == HTTP_GET || method == HTTP_STREAM;
}

static char *remembered_owner(Cluster *cluster, const RoomName *name)
{
    return cluster->owners[hash_text(HASH_START, name->id) % REMEMBERED_OWNERS];
}

static bool starts_with_segments(const char *path, const char *start)
{
    size_t size = strlen(start);
    return strncmp(path, start, size) == 0 && (path[size] == '\0' || path[size] == '/');
}

bool routing_name_room(Request *request, RoomName *name)
{
    const ServiceDefinition *service = request->server->service;
    for (size_t i = 0; i < service->room_route_count; i++) {
        const RoomRoute *route = &service->room_routes[i];
        if (starts_with_segments(request->endpoint->route->path, route->path)) {
            const char *id =
                route->id_of ? route->id_of(request) : request_parameter(request, "id");
            *name = room_name(route->kind, id ? id : "");
            return id && *id && strlen(id) < ID_SIZE;
        }
    }
    return false;
}

static void release_hold(Request *request, void *hold)
{
    hold_release(request->server->cluster, hold, false);
}

bool routing_stay_here(Request *request, const RoomName *name)
{
    Cluster *cluster = request->server->cluster;
    const Hold *hold = hold_find(cluster, name);
    bool is_here =
        hold ? !hold->is_adoption : room_find(cluster->server, name->kind, name->id) != NULL;
    if (!is_here || !membership_is_sure(cluster) || server_is_stopping(cluster->server)) {
        return false;
    }
    if (name->kind->opens_on_demand) {
        request_finally(request, release_hold, hold_take(cluster, name));
    }
    return true;
}

/* ---- One errand ---- */

static void call_handler(Request *request, void *state)
{
    (void)state;
    request->endpoint->route->handle(request);
}

static void finish(Errand *errand, Step *then)
{
    cluster_of(errand)->errand_count -= !errand->call.request->visit;
    if (errand->last_answered) {
        memcpy(errand->last_answered, errand->last_asked, ID_SIZE);
    }
    request_resume(errand->call.request, then, errand->state);
}

static void wait_a_little(Errand *errand)
{
    TAILQ_INSERT_TAIL(&cluster_of(errand)->waiting_errands, errand, link);
}

static void send_to(Errand *errand, Peer *peer)
{
    if (!peer || !peer_is_dependable(peer)) {
        wait_a_little(errand);
        return;
    }
    memcpy(errand->last_asked, peer->id, ID_SIZE);
    if (!call_begin(&errand->call, peer, errand->purpose)) {
        finish(errand, NULL);
    }
}

static void take_finding(Cluster *cluster, const RoomName *name, bool is_live, Peer *owner);

/* With the database away, only the owner itself can say that it is. */
static void ask_in_turn(Errand *errand)
{
    Peer *peer = peer_after(cluster_of(errand), errand->last_in_turn);
    while (peer && peer->is_unreachable) {
        peer = TAILQ_NEXT(peer, peers_link);
    }
    if (peer) {
        memcpy(errand->last_in_turn, peer->id, ID_SIZE);
        send_to(errand, peer);
    } else {
        reply_problem(errand->call.request, 503,
                      "The database is away, and no replica that can be reached has this %s.",
                      errand->name.kind->name);
        finish(errand, NULL);
    }
}

static void seek_owner(Errand *errand)
{
    Cluster *cluster = cluster_of(errand);
    const RoomName *name = &errand->name;
    assert(name->kind);
    Peer *guess = peer_find(cluster, remembered_owner(cluster, name));
    if (routing_stay_here(errand->call.request, name)) {
        finish(errand, call_handler);
    } else if (hold_find(cluster, name) || room_find(cluster->server, name->kind, name->id)) {
        wait_a_little(errand);
    } else if (guess && peer_is_dependable(guess)) {
        send_to(errand, guess);
    } else if (cluster->membership.has_database) {
        wait_a_little(errand);
        if (!errand->has_searched || cluster->search_count < REPEATED_SEARCHES_AT_ONCE) {
            errand->has_searched = true;
            search_begin(cluster, name, take_finding);
        }
    } else {
        ask_in_turn(errand);
    }
}

static Peer *choose_worker(Cluster *cluster, const char *after)
{
    Peer *peer = peer_after(cluster, after);
    while (peer && (peer->is_leaving || !peer_is_dependable(peer))) {
        peer = TAILQ_NEXT(peer, peers_link);
    }
    return peer || !*after ? peer : choose_worker(cluster, "");
}

static bool may_go_on(Errand *errand)
{
    Request *request = errand->call.request;
    Server *server = request->server;
    if (!request_check_serving(request)) {
        return false;
    }
    if (clock_steady() < errand->deadline) {
        return true;
    }
    return reply_over_limit(request, 503, &server->settings.relay_seconds,
                            "The replica that should answer this cannot be reached.");
}

static void go_on(Errand *errand)
{
    Cluster *cluster = cluster_of(errand);
    if (!may_go_on(errand)) {
        finish(errand, NULL);
    } else if (errand->purpose == PURPOSE_ROOM) {
        seek_owner(errand);
    } else if (errand->purpose == PURPOSE_WORK) {
        Peer *peer = choose_worker(cluster, cluster->last_worker);
        memcpy(cluster->last_worker, peer ? peer->id : cluster->id, ID_SIZE);
        send_to(errand, peer);
    } else if (peer_after(cluster, errand->last_answered)) {
        send_to(errand, peer_after(cluster, errand->last_answered));
    } else {
        reply_empty(errand->call.request);
        finish(errand, errand->then);
    }
}

static void take_outcome(Call *call, CallOutcome outcome)
{
    Errand *errand = (Errand *)call;
    Cluster *cluster = cluster_of(errand);
    char *owner = remembered_owner(cluster, &errand->name);
    if (outcome == CALL_ANSWERED) {
        memcpy(owner, errand->last_asked, ID_SIZE);
        finish(errand, errand->then);
        return;
    }
    /* A wrong guess is no reason to wait, but an owner that the database names may be busy. */
    bool was_guess =
        errand->purpose == PURPOSE_ROOM && (*owner || !cluster->membership.has_database);
    *owner = '\0';
    if (outcome == CALL_CUT_OFF && !only_reads(call->request)) {
        reply_problem(call->request, 503,
                      "The replica that had this request was cut off, and may or may not have "
                      "carried it out.");
        finish(errand, NULL);
    } else if (outcome == CALL_NOT_HERE && was_guess) {
        go_on(errand);
    } else {
        wait_a_little(errand);
    }
}

static void begin(Request *request, Errand plan)
{
    Cluster *cluster = request->server->cluster;
    const ServerSettings *settings = &request->server->settings;
    /* A stream that is being resumed has been let in already. */
    if (!request->visit && cluster->errand_count >= settings->max_relayed) {
        reply_over_limit(request, 503, &settings->max_relayed,
                         "Too many requests are waiting for other replicas.");
        return;
    }
    cluster->errand_count += !request->visit;
    Errand *errand = memcpy(REQUEST_NEW(request, Errand), &plan, sizeof plan);
    errand->call = (Call){.request = request, .done = take_outcome};
    errand->deadline = clock_steady() + settings->relay_seconds;
    request_suspend(request);
    go_on(errand);
}

/* ---- Those that wait ---- */

/* Takes out the errands for that room, or all of them. */
static void take_waiting(Cluster *cluster, const RoomName *name, ErrandList *taken)
{
    TAILQ_INIT(taken);
    for (Errand *errand = TAILQ_FIRST(&cluster->waiting_errands), *next; errand; errand = next) {
        next = TAILQ_NEXT(errand, link);
        if (!name || room_names_equal(&errand->name, name)) {
            TAILQ_REMOVE(&cluster->waiting_errands, errand, link);
            TAILQ_INSERT_TAIL(taken, errand, link);
        }
    }
}

static void take_finding(Cluster *cluster, const RoomName *name, bool is_live, Peer *owner)
{
    ErrandList errands;
    take_waiting(cluster, name, &errands);
    for (Errand *errand = TAILQ_FIRST(&errands), *next; errand; errand = next) {
        next = TAILQ_NEXT(errand, link);
        if (!may_go_on(errand)) {
            finish(errand, NULL);
        } else if (!is_live || routing_stay_here(errand->call.request, name)) {
            finish(errand, call_handler);
        } else {
            send_to(errand, owner);
        }
    }
}

void routing_pulse(Cluster *cluster)
{
    ErrandList errands;
    take_waiting(cluster, NULL, &errands);
    for (Errand *errand = TAILQ_FIRST(&errands), *next; errand; errand = next) {
        next = TAILQ_NEXT(errand, link);
        go_on(errand);
    }
}

/* ---- Setting out ---- */

void routing_begin(Request *request)
{
    if (request->visit && *request->visit->peer) {
        visit_answer(request->visit);
        return;
    }
    RoomName name;
    bool is_for_room = routing_name_room(request, &name);
    if (is_for_room && !routing_stay_here(request, &name)) {
        begin(request, (Errand){.purpose = PURPOSE_ROOM, .name = name});
    } else if (!is_for_room && request->server->is_draining && !only_reads(request)) {
        begin(request, (Errand){.purpose = PURPOSE_WORK});
    } else {
        call_handler(request, NULL);
    }
}

bool routing_ask_next(Request *request, char last_asked[ID_SIZE], Step *then, void *state)
{
    if (!peer_after(request->server->cluster, last_asked)) {
        return false;
    }
    Errand plan = {.purpose = PURPOSE_LIST, .then = then, .state = state};
    plan.last_answered = last_asked;
    memcpy(plan.last_asked, last_asked, ID_SIZE);
    begin(request, plan);
    return true;
}
