/* What a service does so that several processes of it act as one. Without --nats there is one, and
 * nothing here has any effect.
 *
 * A room of a kind that the service's RoomRoutes name has one owner among the replicas. A request
 * for it runs on that owner, handler and all, and otherwise where it arrived. Rooms of other kinds
 * are each process's own.
 *
 * A replica that has lost its leases can write nothing, and closes its rooms as "moved": a kind
 * then only frees its state. After "shutdown", what the kind has stored goes to another replica. */
#pragma once

#include "server/room.h"

typedef struct {
    const char *path; /* The start of the patterns of some routes, as "/v1/matches/{id}". */
    const RoomKind *kind;
    /* The room that a request is for, or NULL for none. Without this, it is the route's {id}. */
    const char *(*id_of)(Request *request);
} RoomRoute;

bool server_is_replica(const Server *server);

typedef void RoomItemWriter(JsonWriter *writer, Request *request, Room *room);

/* Replies with a page of the rooms of a kind, newest first, whichever replicas have them. The
 * handler that calls this runs on each of those too. */
void reply_rooms(Request *request, const RoomKind *kind, RoomItemWriter *write);

/* For a replica's start, with each room that the store says is live. Unless it has an owner, some
 * replica adopts it. */
void room_offer(Server *server, const RoomKind *kind, const char *id);

/* Once for each call of the kind's `adopt`. With `try_again`, it is offered again a little later.
 */
void room_adoption_ended(Server *server, const RoomKind *kind, const char *id, bool try_again);
