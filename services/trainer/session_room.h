/* A live session as a room: it keeps the session on the wall's clock, streams it, and stores its
 * result before the last frame goes out. */
#pragma once

#include "session_record.h"

/* It outlives its room until the store has finished with it. */
typedef struct LiveSession {
    Session *session;
    SessionRecord record;
    Region region;    /* Holds the record's text. */
    Buffer setup;     /* The record's. */
    Buffer run_setup; /* For the replay. */
    int64_t resets;   /* Of the Q-table, when it was read. */

    /* The rest is the room's own. */
    Room *room; /* NULL once that has closed. */
    Store *store;
    const Snapshot *shown; /* The frame that was published last. */
    Stream **debuggers;
    int debugger_count;
    int64_t last_heard;
    bool is_concluding; /* The store's thread is reading the session. */
    bool is_concluded;
    size_t held_bytes; /* Its share of BUDGET_ROOMS. */
    int failures;
    Tick retry_in;
    struct LiveSession *next_unstored;
} LiveSession;

extern const RoomKind session_kind;

/* The clock that sessions run on, in milliseconds. */
int64_t session_room_wall(void);

/* Takes the session over, also when it replies with a problem and gives false. */
bool session_room_open(Request *request, LiveSession *live);

/* NULL when it has no room. One that has may be over, with its result on the way to the store. */
LiveSession *session_room_find(Server *server, const char *id);

/* Brings the session up to the present, and says whether it is still under way. */
bool session_room_catch_up(LiveSession *live);

void session_room_set_paused(LiveSession *live, bool paused);

/* A store job that is submitted after this sees the result, unless the store has failed. A session
 * that is over already needs no reason, and ignores one. */
void session_room_end(LiveSession *live, const char *abort_reason);

/* As session_messages_take_input. */
int session_room_take_input(LiveSession *live, const json_t *document, Buffer *ack, Fault *fault);

void session_room_add_debugger(LiveSession *live, Stream *stream);

/* For results that the store refused, and whose rooms have closed since. */
void session_room_retry_unstored(void);
void session_room_drop_unstored(void);
