/* What the rest of the server asks of this folder, which makes a process one of several replicas.
 * None of it is called unless the server has a cluster.
 *
 * The database says who lives (membership.c) and who owns each room (leases.c, adoption.c). Peers
 * talk over NATS (peers.c, dialogue.c, bus.c). A request for another's room leaves by routing.c and
 * calls.c, and runs in visits.c. Its stream is a relay where the client is (relays.c), and a proxy
 * where the room is (proxies.c). */
#pragma once

#include "server/options.h"

typedef struct Cluster Cluster;

/* ---- cluster.c ---- */

bool cluster_check_settings(const ServerSettings *settings, Fault *fault);

/* Joins the others, once the store is open. It sets the server's cluster. */
bool cluster_start(Server *server, StoreDefinition store, Fault *fault);

/* Whether it has lost its leases, and not yet joined again. */
bool cluster_is_expelled(const Cluster *cluster);

/* Call it again and again while the server drains: whether a stop might still hand some room to a
 * replica that cannot carry it on. */
bool cluster_must_drain(Cluster *cluster);

/* Call it again and again once the rooms are closed and no job is left. It passes on the leases,
 * and gives true when that is done. */
bool cluster_leave(Cluster *cluster);

void cluster_stop(Cluster *cluster);
void cluster_write_metrics(const Cluster *cluster, Buffer *out);

/* ---- leases.c ---- */

void leases_take(Room *room);
void leases_release(Room *room);

/* Suspends a request that made a room, until every replica can find that. */
void leases_await(Request *request);

/* ---- routing.c ---- */

/* Has the route's handler run, here or on another replica. */
void routing_begin(Request *request);

/* ---- visits.c ---- */

/* For when the chain of a request with no connection has ended. */
void visit_finish(Request *request);

/* For reply_stream: the client's own stream, when the request only finds it its room again. */
Stream *visit_resumed_stream(Request *request);

/* For reply_stream, once the stream is in its room. */
void visit_accept_stream(Request *request, Stream *stream);

/* ---- proxies.c: what would go to a stream's client goes to its relay ---- */

void proxies_publish(Room *room);
void proxy_skip_frames(Stream *stream);
void proxy_allow_resuming(Stream *stream);
void proxy_send(Stream *stream, Bytes message);
void proxy_end(Stream *stream, const char *reason);

/* ---- relays.c ---- */

/* The stream has left its room, and is about to be freed. */
void relay_free(Stream *stream);
