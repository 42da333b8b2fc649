/* The insides of a cluster, and what the files of this folder ask of each other. */
#pragma once

#include "server/cluster/bus.h"
#include "server/cluster/dialogue.h"
#include "server/state.h"

enum {
    NUMBER_BUCKETS = 1024,
    REMEMBERED_OWNERS = 8192,
};

/* The first number of a message. These never change, and one that is not known is ignored. A call
 * is numbered by the replica that makes it, and its stream goes by that number too. */
typedef enum {
    SAY_PING = 0,
    SAY_FAREWELL = 1, /* It has answered all that it will ever carry out. */

    /* To a room's owner. */
    SAY_REQUEST = 2,       /* call, Purpose, the request */
    SAY_FROM_CLIENT = 3,   /* call, bytes */
    SAY_LEFT = 4,          /* call */
    SAY_WANT_KEYFRAME = 5, /* audience */

    /* From it. */
    SAY_REPLY = 6,       /* call, the reply */
    SAY_NOT_HERE = 7,    /* call */
    SAY_ACCEPTED = 8,    /* call, audience or 0, frame: a stream, ahead of its reply */
    SAY_SKIP_FRAMES = 9, /* call */
    SAY_TO_CLIENT = 10,  /* call, bytes */
    SAY_END = 11,        /* call, reason */
    SAY_KEYFRAME = 12,   /* audience, frame, bytes */
    SAY_DELTA = 13,      /* audience, frame, bytes */
    SAY_MAY_RESUME = 14, /* call */

    SAY_EXPELLED = 15, /* To a replica whose row is gone. */
    SAY_COUNT,
} Saying;

typedef enum {
    PURPOSE_ROOM = 0, /* To be answered by the room's owner alone. */
    PURPOSE_WORK = 1, /* New work, which the sender no longer takes. */
    PURPOSE_LIST = 2, /* For the recipient's part of a list. */
} Purpose;

/* Something that a peer's messages name by a number. It is the first member of its struct. */
typedef struct Numbered {
    uint64_t number;
    LIST_ENTRY(Numbered) link;
} Numbered;

typedef struct {
    LIST_HEAD(, Numbered) buckets[NUMBER_BUCKETS];
} NumberTable;

typedef struct Peer {
    Cluster *cluster;
    char id[ID_SIZE];
    TAILQ_ENTRY(Peer) peers_link;

    /* What the database says. */
    uint64_t seen_in_beat; /* Of ours. */
    int64_t beats;
    double silent_seconds; /* For which we could see that `beats` stood still. */
    bool has_same_rules;
    bool is_leaving;

    /* The conversation, and all that ends with it. */
    Dialogue dialogue;
    uint64_t conversation; /* No other has this number, with any peer. */
    double last_heard;
    bool is_unreachable;
    bool has_left;
    NumberTable calls;
    NumberTable relays;
    NumberTable mirrors;
    NumberTable proxies;
    NumberTable audiences;
} Peer;

typedef struct {
    const RoomKind *kind;
    char id[ID_SIZE];
} RoomName;

typedef enum {
    STANDING_MEMBER,
    STANDING_IN_DOUBT, /* This process stood still, and may have been expelled meanwhile. */
    STANDING_EXPELLED,
    STANDING_GONE,
} Standing;

typedef struct {
    Store *store; /* Of its own, so that no queue of jobs delays a beat. */
    Standing standing;
    uint64_t beats;
    bool is_beating;
    bool has_database;     /* The last beat reached it. */
    bool has_given_notice; /* The last beat said that it is leaving. */
    bool is_expelling;
    bool is_told_of_expulsion;
    double last_awake;
    double doubted_at;
    double next_beat;
    double beat_began;
    double last_good_beat;
    double grace_until;
} Membership;

struct Cluster {
    Server *server;
    char id[ID_SIZE];
    const char *rules;
    uint64_t last_number;
    uv_timer_t pulse;
    uv_prepare_t before_waiting;

    Bus *bus;
    double next_ping;
    double next_complaint;
    TAILQ_HEAD(, Peer) peers;
    Buffer parcel;

    Membership membership;
    bool has_logged_drain;

    LIST_HEAD(, Hold) holds;
    int claims_pending; /* Jobs that may have taken leases of which the loop knows nothing yet. */
    bool needs_reconciling;
    bool is_seeking_orphans;
    int adoptions;

    TAILQ_HEAD(, Errand) waiting_errands;
    int errand_count;
    char last_worker[ID_SIZE];
    LIST_HEAD(, Search) searches;
    int search_count;
    char owners[REMEMBERED_OWNERS][ID_SIZE]; /* By a room's hash. Only ever a guess. */

    TAILQ_HEAD(, Visit) finished_visits;
    StreamList ended_proxies;

    uint64_t adopted_rooms;
    uint64_t expulsions;
    uint64_t gaps;
    uint64_t relayed_requests;
    uint64_t relayed_frames;
};

/* ---- numbers.c ---- */

void numbers_add(NumberTable *table, Numbered *item);
void numbers_remove(Numbered *item);

/* NULL when there is none. */
void *numbers_find(const NumberTable *table, uint64_t number);

/* Each call of `remove` must take its item out, and may take others. */
void numbers_clear(NumberTable *table, void (*remove)(void *item));

/* ---- peers.c ---- */

Peer *peer_find(const Cluster *cluster, const char *id);
Peer *peer_add(Cluster *cluster, const char *id);
void peer_remove(Peer *peer);

/* Whether to send it a request. One that the database has not shown yet may be no newcomer, but a
 * replica that has gone, whose last parcels came late. */
bool peer_is_dependable(const Peer *peer);

/* Of those that have not left, the one whose id comes next after this, or NULL. */
Peer *peer_after(const Cluster *cluster, const char *id);

/* Append the other parts at once. Nothing is sent, and nothing fails, before peers_flush. */
Buffer *peer_say(Peer *peer, Saying saying);

/* As peer_say, with the number of a call or an audience. */
Buffer *peer_say_of(Peer *peer, Saying saying, uint64_t number);

void peers_receive(void *context, Bytes bytes);
void peers_flush(Cluster *cluster);
void peers_pulse(Cluster *cluster, double now);
void peers_begin_again(Cluster *cluster);

/* ---- membership.c ---- */

bool membership_start(Cluster *cluster, StoreDefinition store, Fault *fault);
void membership_pulse(Cluster *cluster);
double membership_beat_seconds(const Cluster *cluster);

/* Whether this replica may answer for its rooms. */
bool membership_is_sure(Cluster *cluster);

void membership_hear_expelled(Peer *peer, Message *message);

/* ---- leases.c ---- */

RoomName room_name(const RoomKind *kind, const char *id);
bool room_names_equal(const RoomName *a, const RoomName *b);

/* Keeps a lease while there may be no room: for an adoption, or for requests that may open it. */
typedef struct Hold {
    RoomName name;
    int count;
    bool is_adoption;
    LIST_ENTRY(Hold) link;
} Hold;

Hold *hold_find(const Cluster *cluster, const RoomName *name);
Hold *hold_take(Cluster *cluster, const RoomName *name);

/* The last gives up the lease unless there is a room: for good, or else for another adoption. */
void hold_release(Cluster *cluster, Hold *hold, bool passes_on);

/* Sets the stored leases right, after a job on them has failed. */
void leases_reconcile(Cluster *cluster);

/* ---- adoption.c ---- */

void adoption_seek(Cluster *cluster);

/* ---- routing.c ---- */

/* False for a request that is for no room. */
bool routing_name_room(Request *request, RoomName *name);

/* Whether the handler may run here now. If so, the lease is kept until the request ends. */
bool routing_stay_here(Request *request, const RoomName *name);

/* Has the next replica after `last_asked` answer for its part of a list, and goes on to `then`,
 * where the request has that reply. False when all have been asked. */
bool routing_ask_next(Request *request, char last_asked[ID_SIZE], Step *then, void *state);

/* Tries again with the requests that wait. */
void routing_pulse(Cluster *cluster);

/* ---- searches.c ---- */

/* `is_live` says that the room has an owner, or waits for one. `owner` is NULL unless that is a
 * peer that this replica knows. */
typedef void SearchDone(Cluster *cluster, const RoomName *name, bool is_live, Peer *owner);

/* Asks the database who owns a room, and takes one that opens on demand. It does nothing while a
 * search for that room is under way, and calls nothing when the database fails. */
void search_begin(Cluster *cluster, const RoomName *name, SearchDone *done);

/* ---- calls.c ---- */

typedef enum {
    CALL_ANSWERED, /* The request has its reply. */
    CALL_NOT_HERE,
    CALL_CUT_OFF, /* The peer may or may not have acted on it. */
} CallOutcome;

typedef struct Call {
    Numbered numbered;
    Request *request;
    void (*done)(struct Call *call, CallOutcome outcome);
} Call;

/* False after replying that the request is too large. */
bool call_begin(Call *call, Peer *peer, Purpose purpose);

void calls_hear_reply(Peer *peer, Message *message);
void calls_hear_not_here(Peer *peer, Message *message);
void calls_cut_off(Peer *peer);

/* For a peer that has said farewell. */
void calls_take_back(Peer *peer);

/* ---- packing.c ---- */

void pack_request(Request *request, Buffer *out);

/* Fills a zeroed request, and finds its route. False when it has a problem for its reply. */
bool unpack_request(Request *request, Message *message);

void pack_reply(const Request *request, Buffer *out);
void unpack_reply(Request *request, Message *message);

/* ---- visits.c ---- */

/* A request that has no connection: a peer's, or one that finds a stream its room again. */
typedef struct Visit {
    Request request;
    Purpose purpose;
    char peer[ID_SIZE]; /* Empty when it is this replica's own. */
    uint64_t conversation;
    uint64_t call;
    bool is_misdirected;
    Stream *resumed; /* NULL once its client has gone. */
    TAILQ_ENTRY(Visit) link;
} Visit;

Visit *visit_create(Cluster *cluster);
void visit_run(Visit *visit, Message *packed);
void visits_hear_request(Peer *peer, Message *message);

/* Runs the handler for a peer, unless that has come to the wrong replica. */
void visit_answer(Visit *visit);

/* Sends the replies of those that have finished, and frees them. */
void visits_settle(Cluster *cluster);

/* ---- proxies.c ---- */

void proxy_open(Stream *stream, Peer *peer, uint64_t call);

/* For when its request has ended. */
void proxy_connect(Stream *stream, bool is_accepted);

void proxies_hear_client(Peer *peer, Message *message);
void proxies_hear_left(Peer *peer, Message *message);
void proxies_hear_want_keyframe(Peer *peer, Message *message);
void proxies_cut_off(Peer *peer);
void proxies_free_ended(Cluster *cluster);

/* ---- relays.c ---- */

void relays_hear_accepted(Peer *peer, Message *message);
void relays_hear_skip_frames(Peer *peer, Message *message);
void relays_hear_may_resume(Peer *peer, Message *message);
void relays_hear_message(Peer *peer, Message *message);
void relays_hear_end(Peer *peer, Message *message);
void relays_cut_off(Peer *peer);

/* These two are for a stream in a mirror. */
void relay_receive(Room *mirror, Stream *stream, Bytes message);
void relay_leave(Stream *stream);

/* For when the request that sought a stream's room again has ended. */
void relay_end_resumption(Visit *visit);

/* ---- mirrors.c ---- */

/* What stands here for a peer's room, in one form. It lasts until its last stream has left. */
Room *mirror_open(Peer *peer, uint64_t audience, StreamForm form, uint64_t frame);

void mirrors_hear_keyframe(Peer *peer, Message *message);
void mirrors_hear_delta(Peer *peer, Message *message);
