/* A desk is a room that a game drives by commands: an encounter, a town or a map. Commands come by
 * REST or on the desk's stream, and run one at a time on workers, so none holds up the loop. A kind
 * that is stored is written before a change is answered, and is loaded again whenever it is asked
 * for, so its room is only a cache. */
#pragma once

#include "server/server.h"

/* One command, as its kind sees it on a worker. */
typedef struct {
    const json_t *body;
    const char *subject; /* What the route's {resident} names; NULL when it has none. */
    bool has_owner;      /* A player created the desk, so a player's limits hold, whoever calls. */
    Region *region;
    JsonWriter *reply;
    int status;          /* 200 unless set; a failure that leaves it so is a 422. */
    const char *created; /* With a 201, what to add to the desk's path for the Location. */
    bool has_changed;    /* Set it to have the state stored and shown. */
    bool must_undo;      /* Set it on failing halfway, to have a stored desk loaded again. */
    Fault fault;
} Call;

/* Who may give a command, beside the operator. */
typedef enum {
    AUDIENCE_OWNER,
    AUDIENCE_PLAYERS,
    AUDIENCE_ANYONE,
} Audience;

typedef struct {
    const char *name;
    bool (*run)(void *state,
                Call *call); /* On false it has made no change that the caller asked for. */
    Audience audience;
    Lane lane;
} Command;

typedef struct {
    RoomKind room; /* DESK_ROOM, with the name of one: "town". */
    const char *collection;
    const Command *commands; /* Ends with {0}. */

    void *(*create)(const json_t *document, Fault *fault);
    void (*destroy)(void *state);
    void (*show)(const void *state, JsonWriter *writer); /* Members of an object. */
    size_t (*size)(const void *state);                   /* In memory. */

    /* For a kind that is stored. */
    void (*save)(const void *state, JsonWriter *writer);
    void *(*load)(const json_t *saved, Fault *fault);

    /* For a kind that runs by itself. It comes before each command, and often while the desk is
     * watched. True when the state is worth storing. */
    bool (*catch_up)(void *state, const Call *call);
    bool (*is_far_behind)(const void *state); /* So that catching up is for a long worker. */

    /* For a kind that may have a name that its request does not give. */
    const char *(*name)(const void *state);
} DeskKind;

#define DESK_ROOM(noun, is_stored)                                                                 \
    {                                                                                              \
        .name = (noun), .tick = desk_tick, .encode_keyframe = desk_encode,                         \
        .encode_delta = desk_encode, .receive = desk_receive, .leave = desk_leave,                 \
        .close = desk_close, .opens_on_demand = (is_stored)                                        \
    }

void desk_tick(Room *room);
RoomEncoder desk_encode;
void desk_receive(Room *room, Stream *stream, Bytes message);
void desk_leave(Room *room, Stream *stream);
void desk_close(Room *room, const char *reason);

/* The routes of every kind. All but the first two take the desk from the route's {id}. */
void desk_create(Request *request, const DeskKind *kind);
void desk_list(Request *request, const DeskKind *kind);
void desk_show(Request *request, const DeskKind *kind);
void desk_delete(Request *request, const DeskKind *kind);
void desk_watch(Request *request, const DeskKind *kind);

typedef struct {
    const DeskKind *kind;
    const char *command;
    const char *id; /* NULL for the route's {id}. */
    const char *subject;
} DeskOrder;

/* Runs a command with the request's body, and replies with its result. */
void desk_command(Request *request, DeskOrder order);
