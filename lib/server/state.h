/* The insides of a server and of a request, and what the files of this module ask of each other.
 * A request goes through http.c, then admit.c (origins.c, access.c), then steps.c, and back. */
#pragma once

#include <stdatomic.h>

#include "server/address.h"
#include "server/budget.h"
#include "server/cluster/cluster.h"
#include "server/live.h"
#include "server/options.h"
#include "server/rate.h"
#include "server/router.h"
#include "server/syntax.h"

enum {
    MAX_KEYS = 8,
    REQUEST_ID_SIZE = 65,
    LARGE_BODY_BYTES = 16 * 1024, /* What jansson parses in about a millisecond. */
    SPARE_CONNECTIONS = 256,      /* Accepted past the limit, to be told so. */
};

typedef struct {
    TokenSecret key_hashes[MAX_KEYS];
    int key_count;
    TokenSecret secret;
    Networks proxies;
    RateTable *rates;
} Guard;

typedef struct {
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_idle_t again;
    bool must_run_again;
    TAILQ_HEAD(, Connection) connections;
    int connection_count;
    int request_count;
    int large_documents;           /* Parsed bodies that are past BUDGET_SMALL_BYTES. */
    STAILQ_HEAD(, Waiter) waiters; /* For the memory of those. */
    uint64_t next_request_id;
} Http;

struct Server {
    const ServiceDefinition *service;
    ServerSettings settings;
    uv_loop_t loop;
    Workers *workers;
    Store *store;
    Guard guard;
    Router router;
    Endpoint viewer;    /* Counts the pages, */
    Endpoint unmatched; /* and the requests that found no route. */
    Http http;
    Rooms rooms;
    Streams streams;
    Buffer openapi;
    uint64_t *viewer_hashes; /* Of each file, for its ETag. */
    int waiting_requests;
    atomic_size_t used_bytes[BUDGET_COUNT];
    Cluster *cluster; /* NULL without --nats. */
    bool is_draining; /* From the signal on. It may let some rooms finish before it stops. */
    atomic_bool stopping;
};

typedef struct Header {
    struct Header *next;
    const char *name;
    const char *value;
} Header;

typedef struct {
    int status; /* 0 until there is a reply. */
    const char *content_type;
    Header *headers;
    Buffer body;
    Bytes fixed_body; /* In place of `body`: bytes that outlive every request. */
    JsonWriter writer;
    const char *detail; /* Of a problem, for the log. */
} Reply;

struct Request {
    Server *server;
    struct MHD_Connection *connection;
    struct Visit *visit; /* In place of a connection, with these two lists. */
    Header *headers;
    Header *arguments;
    Region region;
    char id[REQUEST_ID_SIZE];
    double started;
    const char *method;
    const char *raw_path;
    Path path;
    Endpoint *endpoint;
    Address address;
    Host host;
    const char *allowed_origin;
    Caller caller;

    Buffer body;
    size_t declared_bytes;
    size_t received_bytes;
    size_t reserved_bytes; /* For the reply. */
    size_t held_bytes;     /* Its share of BUDGET_BUFFERS, for the body and the reply. */
    json_t *document;
    size_t document_weight; /* Of the body so far. */
    size_t document_bytes;  /* A second share, which goes with the document. */

    bool is_in_step;   /* One on the loop. */
    bool is_waiting;   /* Its chain has a step to come. */
    bool is_suspended; /* As libmicrohttpd sees it. */
    bool awaits_lease; /* It has made a room, and used the store for nothing since. */
    struct CleanUp *clean_ups;
    const char *lasting_effect; /* Or NULL. */

    Reply reply;
    Handshake handshake;
    Stream *stream; /* Accepted, and still without its connection. */
};

/* ---- server.c ---- */

/* Whether any request, worker or write is still under way. */
bool server_has_jobs(const Server *server);

/* ---- request.c ---- */

/* False ends the walk. */
typedef bool PairVisitor(void *context, const char *name, const char *value);

void request_each_header(const Request *request, PairVisitor *visit, void *context);

/* The parameters of the query, as they were sent. */
void request_each_argument(const Request *request, PairVisitor *visit, void *context);

void request_release_body(Request *request);

/* Frees all but the reply's body, which then is its whole share. */
void request_keep_only_reply(Request *request);

/* Frees all that a finished request holds. */
void request_release(Request *request);

/* ---- listener.c ---- */

/* Gives the listening socket, or -1. It sets the port when that was 0. */
int listener_open(Server *server, Fault *fault);

/* Makes the process's limit on descriptors fit --max-connections, or else the other way round. */
void listener_reserve_descriptors(ServerSettings *settings);

/* ---- http.c ---- */

/* Takes over the listening socket. */
bool http_start(Server *server, int listener, Fault *fault);

/* Call it once a second. */
void http_sweep(Server *server);

/* Has waiters and connections seen to on the loop's next turn. */
void http_run_soon(Http *http);

/* Has a suspended request's reply sent. */
void http_resume(Request *request);

/* No request may be waiting. */
void http_stop(Server *server);

/* ---- admit.c ---- */

/* Judges a request by its headers. Afterwards it has an endpoint, and a reply if it is to go no
 * further. */
void admit_request(Request *request, bool over_connection_limit);

/* The same for a request that another replica has judged, with its whole body. */
void admit_passed_on(Request *request, Bytes body);

/* False after replying that the server is stopping, or has lost its leases. */
bool request_check_serving(Request *request);

/* Keeps a part of the body, or replies that it cannot. */
void admit_body_part(Request *request, Bytes part);

/* Makes one of its shares of BUDGET_BUFFERS that large. False after replying that `what` does not
 * fit. */
bool request_hold(Request *request, size_t *held, size_t bytes, const char *what);

/* Judges a parsed body: a change must not go ahead without a field that its caller thought would
 * narrow it. False after replying. */
bool admit_document(Request *request);

/* Puts a 503 in place of a reply for which there is no memory. */
void admit_reply(Request *request);

/* ---- origins.c ---- */

bool origins_check_settings(ServerSettings *settings, Fault *fault);

/* Checks Host and Origin, and answers a preflight. False after replying. */
bool origins_admit(Request *request);

/* The root of a service, as this request's sender should reach it. */
const char *origins_service_url(Request *request, ServiceId id);

/* ---- access.c and credentials.c ---- */

/* Reads the keys and the proxies. */
bool guard_load_keys(Guard *guard, const ServerSettings *settings, Fault *fault);

/* Needs the data folder. */
bool guard_load_secret(Guard *guard, ServerSettings *settings, Fault *fault);

/* Whether the caller is a player or the public, on a service that has a key. */
bool access_is_limited(const Request *request);

/* Finds out who calls, and applies the rate limit and the route's access. False after replying. */
bool access_admit(Request *request);

/* ---- steps.c ---- */

/* Parses the body, and runs the handler. */
void steps_begin(Request *request);

/* ---- document.c ---- */

/* Goes on to `then` once there is memory to parse the body, or replies that there is none. */
void document_admit(Request *request, Step *then);

/* Lets those go on for whom there is memory now, and refuses those whose time is up. */
void document_wake_waiters(Http *http);

void document_release(Request *request);

/* ---- stream.c ---- */

/* Whether a frame fits in the budget, should the client not take it at once. If not, the sweep
 * offers it again. */
bool stream_has_memory_for(Stream *stream, size_t size);

/* ---- reply.c ---- */

void reply_fixed(Request *request, const char *content_type, Bytes lasting);
bool reply_stopping(Request *request);
bool reply_unreadable(Request *request, const Fault *fault);

/* Changes the Retry-After of the 429 or the 503 that was made last. */
void reply_retry_after(Request *request, int seconds);

/* ---- query.c ---- */

typedef struct {
    const JsonShape *shape;
    void *object;
} QueryPart;

/* Each parameter goes to the part that has a field for it. */
bool query_decode(Request *request, const QueryPart *parts, size_t count);

/* A change must not go ahead without a parameter that its caller thought would narrow it. */
bool query_check_expected(Request *request);

/* ---- builtin.c, report.c and viewer.c ---- */

void builtin_add_routes(Router *router);
bool builtin_is_probe(const Route *route);
void report_metrics(Request *request);

extern const Route viewer_route;

/* Released with free. */
uint64_t *viewer_hash_files(void);
