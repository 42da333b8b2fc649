/* The insides of rooms and streams, and what the rest of the server asks of them. */
#pragma once

#include <sys/queue.h>

#include "server/metrics.h"
#include "server/outlet.h"
#include "server/stream.h"

enum {
    PHASE_COUNT = 8,
    ROOM_BUCKETS = 4096,
};

typedef TAILQ_HEAD(, Stream) StreamList;

/* A room's frames, and who is still owed the latest. Messages start with WEBSOCKET_HEADROOM. */
typedef struct {
    uint64_t frame; /* How many have been published. */
    Buffer deltas[FORM_COUNT];
    Buffer keyframes[FORM_COUNT]; /* Empty until somebody needs one. */
    int listeners[FORM_COUNT];    /* The streams that take frames. */
    int stream_count;
    LIST_HEAD(, Audience) audiences; /* At other replicas. */
    StreamList streams;
    Stream *next_owed; /* It and those after it have not been offered the latest frame. */
    TAILQ_ENTRY(Room) owing_link;
    bool is_owing;
    bool is_held; /* Its latest frame waits for the ticks that are under way. */
} Feed;

struct Room {
    Server *server;
    const RoomKind *kind;
    void *state;
    char id[ID_SIZE];
    char *owner;    /* A player's id, or NULL. */
    int64_t serial; /* When it opened, in microseconds since 1970, and unlike any other here. */
    double last_active;
    int64_t ticks;
    bool closed; /* It is freed on its next tick, so that no walk over rooms loses its place. */
    Feed feed;
    TAILQ_ENTRY(Room) link;
    TAILQ_ENTRY(Room) phase_link;
    LIST_ENTRY(Room) bucket_link;
};

struct Stream {
    Server *server;
    Room *room; /* NULL once it has ended. */
    StreamForm form;
    Role role;
    char *subject;
    uint32_t generation;
    Outlet outlet;
    uint64_t frame;  /* The one that the client holds, or 0. */
    bool is_joining; /* The request that accepted it has not ended. */
    bool skips_frames;
    bool is_too_slow;
    Buffer incoming;
    double incoming_full_at;
    size_t ignored_bytes;
    int64_t explained_bytes; /* Read from its socket: all until `audited_at`, and messages since. */
    double audited_at;
    struct Relay *relay; /* When its room is, or once was, at another replica. */
    struct Proxy *proxy; /* When its client is. */
    TAILQ_ENTRY(Stream) link;
    TAILQ_ENTRY(Stream) room_link;
};

typedef TAILQ_HEAD(, Room) RoomList;

/* Rooms that tick together. */
typedef struct {
    RoomList rooms;
    int count;
    double due;
} Phase;

/* Shares of the loop's time that go on ticks. */
typedef struct {
    double all;
    double young; /* The part that is of rooms which have just opened. */
} Load;

typedef struct {
    const RoomKind *kind;
    int count;
} KindCount;

typedef struct {
    RoomList all;
    LIST_HEAD(, Room) buckets[ROOM_BUCKETS];
    KindCount *kinds;
    size_t kind_count;
    int64_t last_serial;

    Phase phases[PHASE_COUNT];
    bool is_ticking;
    double next_due;
    uv_timer_t timer;
    Histogram lateness;
    uint64_t dropped_ticks;
    Load load; /* As it stood at `load_time`. */
    double load_time;
} Rooms;

typedef struct {
    WebSockets *sockets;
    StreamList all;
    int count;
    RoomList owing;
    uv_idle_t fan_out;
    uint64_t sent_frames;
    uint64_t skipped_frames;
    unsigned sweeps;
} Streams;

/* ---- room.c ---- */

void rooms_close_all(Server *server, const char *reason);

/* Frees a closed room. */
void room_release(Room *room);

/* ---- ticker.c ---- */

void ticker_start(Server *server);
void ticker_add(Room *room);

/* Runs the ticks that are due. Long stretches of other work call it, to keep ticks on time. */
void ticker_run_due(Server *server, double now);

/* The share of the last second or so that the loop spent in ticks, from 0 to 1. */
double ticker_load(const Server *server);

/* Whether that is past --max-tick-percent, so that more work would soon make ticks late. */
bool ticker_is_full(const Server *server);

/* Whether it would be, if the rooms that have just opened came to cost twice as much. */
bool ticker_will_be_full(const Server *server);

/* Every room must be closed. */
void ticker_stop(Server *server);

/* ---- feed.c ---- */

void feed_join(Room *room, Stream *stream);
void feed_leave(Stream *stream);

/* Offers the latest frame to every stream. */
void feed_serve(Room *room);

/* Serves a frame that was published in a tick, if there is one. */
void feed_release(Room *room);

/* Of the latest frame. Empty while a mirror waits for it. */
Buffer *feed_keyframe(Room *room, StreamForm form);

/* Sends the room's latest frame to a stream that lacks it, whether or not it is keeping up. False
 * when it sent none. */
bool feed_bring_up_to_date(Stream *stream);

/* As above, when the stream can take a frame now. */
void feed_offer(Stream *stream);

/* Every stream must have left. */
void feed_free(Room *room);

/* ---- stream.c ---- */

bool streams_start(Server *server, Fault *fault);

/* Call it once a second. */
void streams_sweep(Server *server);

void streams_end_all(Server *server, const char *reason);

/* Runs the loop to its end, so every other handle must be closing. */
void streams_stop(Server *server);

/* Empties a message but for its headroom. */
void stream_begin_message(Buffer *message);
void stream_send_message(Stream *stream, Buffer *message);

/* Checks the handshake of a request for a stream. False after replying. */
bool stream_check_handshake(Request *request);

StreamForm stream_form_asked(const Request *request);

/* For one that has no connection. */
void stream_free(Stream *stream);

/* Gives the stream its connection, or frees it when that is gone (a negative descriptor). */
void stream_connect(Stream *stream, Handshake handshake);
