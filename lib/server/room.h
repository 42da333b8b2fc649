/* Everything live is a room: an id, a kind's own state, ticks, and an audience of streams. Rooms
 * belong to the loop's thread and need no locks.
 *
 * A kind keeps its latest frame and calls room_publish when there is a new one. The server then
 * asks it for the delta, once for each form that has listeners, and shares those bytes. It asks
 * for a keyframe of that same frame when a joiner or a straggler needs one, which may be ticks
 * later, and again once for each form. */
#pragma once

#include "server/request.h"

typedef struct Room Room;
typedef struct Stream Stream;

typedef enum {
    FORM_JSON,   /* fracas.json.v1: text. A keyframe has "type": "keyframe". */
    FORM_BINARY, /* fracas.binary.v1: the first byte is a MessageTag. */
    FORM_COUNT,
} StreamForm;

typedef enum {
    MESSAGE_KEYFRAME = 1,
    MESSAGE_DELTA = 2,
    MESSAGE_END = 3,
    MESSAGE_JSON = 4, /* Any other message, as in the JSON form. */
} MessageTag;

/* Appends one whole message, with its tag in the binary form. `out` is not empty beforehand. */
typedef void RoomEncoder(Room *room, StreamForm form, Buffer *out);

/* Any function may be NULL, though a kind that publishes needs both encoders. */
typedef struct {
    const char *name; /* As "match", for problems and metrics. */
    const int *limit; /* The value of a setting that caps this kind. NULL shares --max-rooms. */
    bool never_idle;  /* Otherwise it closes as "expired" once nobody watches it or asks for it. */

    void (*tick)(Room *room); /* TICKS_PER_SECOND times a second. */
    RoomEncoder *encode_keyframe;
    RoomEncoder *encode_delta; /* From the frame published before. */
    void (*receive)(Room *room, Stream *stream, Bytes message);
    void (*leave)(Room *room, Stream *stream);     /* The last use of that stream. */
    void (*close)(Room *room, const char *reason); /* Saves and frees the state. */

    /* The rest matters only among replicas; see server/replicas.h. */

    /* This replica has been given a room whose owner died or stopped. Load it, create it with
     * `is_restored` unless it is over, and then call room_adoption_ended. */
    void (*adopt)(Server *server, const char *id);
    /* When nobody has the room that a request names, the handler may create it with that id. */
    bool opens_on_demand;
    /* Whether a replica under other rules could not carry on from where the room is. */
    bool (*needs_same_rules)(const Room *room);
} RoomKind;

typedef struct {
    const RoomKind *kind;
    void *state;
    const char *id;   /* From id_generate. NULL for a new one. */
    bool is_restored; /* It was admitted before a restart, so the cap does not refuse it. */
} RoomDefinition;

enum {
    ID_SIZE = 17
};

/* 80 random bits, as 16 lower-case letters and digits. Any thread may call it. */
void id_generate(char id[ID_SIZE]);

/* NULL when the kind is at its cap, ticks have no time to spare, or the server is stopping. The
 * state is then still yours. */
Room *room_create(Server *server, RoomDefinition definition);

/* As room_create, with the caller as the owner and within a player's quota. It replies on NULL. */
Room *request_create_room(Request *request, RoomDefinition definition);

/* False after replying that ticks have no time to spare for one more. */
bool request_check_spectator_fits(Request *request);

/* NULL when there is none. Keep the id across a job, never the pointer: a room may close. */
Room *room_find(Server *server, const RoomKind *kind, const char *id);

/* The room that the route's {id} names, which counts as activity. NULL after replying 404. */
Room *request_room(Request *request, const RoomKind *kind);

/* As request_room, and replies 403 unless the caller is its owner or the operator. */
Room *request_own_room(Request *request, const RoomKind *kind);

/* The rooms of a kind, newest first. Any of them may be closed along the way. */
Room *room_first(Server *server, const RoomKind *kind);
Room *room_next(Room *room);

/* Keeps it from expiring as idle. */
void room_note_activity(Room *room);

/* Whether the caller is its owner or the operator. */
bool room_obeys(const Room *room, Caller caller);

const char *room_id(const Room *room);
void *room_state(const Room *room);
Server *room_server(const Room *room);
int room_stream_count(const Room *room);

/* A joiner gets nothing before the first frame, so publish one at creation. */
void room_publish(Room *room);

/* Gives each stream the latest frame and an end with this reason, and then calls the kind's
 * `close`. Any of the kind's functions but the encoders may call it. When the server stops, it
 * closes every room as "shutdown". */
void room_close(Room *room, const char *reason);
