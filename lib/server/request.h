/* What a handler works with. It reads the request, and then replies or hands on to a job:
 *
 *     static void play(Request *request, void *plan)   // on a worker
 *     static void save(Request *request, void *plan)   // on the loop again
 *
 *     static void create_match(Request *request)
 *     {
 *         Plan *plan = REQUEST_NEW(request, Plan);
 *         if (request_body(request, &plan_shape, plan)) {
 *             request_work(request, LANE_LONG, play, save, plan);
 *         }
 *     }
 *
 * One step of such a chain has the request at a time, so any step may read it, allocate from it
 * and reply, on whatever thread. A reply is sent when the chain ends, and a later one replaces an
 * earlier. A problem ends the chain. Nothing else does: it runs on when the client disconnects.
 *
 * A function here that returns false has replied with the problem already. */
#pragma once

#include "runtime/workers.h"
#include "server/token.h"
#include "store/store.h"
#include "json/fields.h"

typedef struct Server Server;
typedef struct Request Request;

/* ---- Reading ---- */

Server *request_server(const Request *request);
Caller request_caller(const Request *request);

/* Lasts until the reply has gone, as does all text that a request hands out. */
Region *request_region(Request *request);
#define REQUEST_NEW(request, Type) REGION_NEW(request_region(request), Type)

/* The decoded text of a {parameter} that the route has. */
const char *request_parameter(const Request *request, const char *name);

/* Checks and reads {parameters} by a table of text, for a route that stores them. */
bool request_path(Request *request, const JsonShape *shape, void *object);

/* NULL when it was not sent. */
const char *request_header(const Request *request, const char *name);

/* Decodes the body as json_decode does; an empty one is {}. It has been parsed already, on a
 * worker if it is large. Call this on a worker too, for a shape that is expected to be large. */
bool request_body(Request *request, const JsonShape *shape, void *object);

/* The parsed body, for a reader that takes no shape. An empty one is {}. */
const json_t *request_document(Request *request);

/* The body as it came. */
Bytes request_bytes(const Request *request);

/* Decodes the query by a table of scalars, and of flags or arrays, which are written "a,b". */
bool request_query(Request *request, const JsonShape *shape, void *object);

/* A bearer token that is good at all three services for that long. */
const char *request_sign_token(Request *request, Caller holder, double seconds);

/* ---- Replying ---- */

/* Write one value with the writer. */
JsonWriter *reply_json(Request *request, int status);

/* As reply_json, with 201 and a Location. */
JsonWriter *reply_created(Request *request, const char *path_format, ...) PRINTF_LIKE(2, 3);

/* 200, with the object as json_encode writes it. */
void reply_object(Request *request, const JsonShape *shape, const void *object);

/* 204. */
void reply_empty(Request *request);

/* Append the body to the buffer. */
Buffer *reply_bytes(Request *request, int status, const char *content_type);

/* Every reply counts against the bytes that may be buffered. This counts one in advance, for a
 * route that should not even build it when it does not fit. Only a step on the loop may call this.
 */
bool request_reserve_reply(Request *request, size_t bytes);

/* As reply_bytes, with 200, for a browser to save under that name. */
Buffer *reply_download(Request *request, const char *content_type, const char *file_name);

/* Adds a header to the reply that was made last. */
void reply_header(Request *request, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);

/* These return false, so that a failed check reads `return reply_problem(...)`. A 429 and a 503
 * get a Retry-After. */
bool reply_problem(Request *request, int status, const char *format, ...) PRINTF_LIKE(3, 4);

/* A problem that points into the body. The status is usually 422. */
bool reply_fault(Request *request, int status, const Fault *fault);

/* The same with one more member, for a number that a client acts on. */
bool reply_fault_with(Request *request, int status, const Fault *fault, const char *key,
                      int64_t number);

/* A 422 for a parameter of the query or the path. The name may be NULL. */
bool reply_bad_parameter(Request *request, const char *name, const char *detail);

/* A problem that goes on to name the setting whose value `limit` points at, and to give it. */
bool reply_over_limit(Request *request, int status, const int *limit, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* ---- Jobs. Only a step on the loop may start one, as the last thing that it does ---- */

typedef void Step(Request *request, void *state);

/* Runs `work` on a worker, and `then`, unless it is NULL, on the loop. A full queue is a 503. */
void request_work(Request *request, Lane lane, Step *work, Step *then, void *state);

/* Runs on the store's thread. Its rows last until the end of the step after it. */
typedef void StoreStep(Request *request, Database *database, void *state);

/* As request_work, on the store. A failure of the database replaces any reply with a 503, and a
 * repeated unique key with a 409. */
void request_read(Request *request, StoreStep *read, Step *then, void *state);

/* As request_read, in a transaction that a problem rolls back. `then` runs once it is on disk. */
void request_write(Request *request, StoreStep *write, Step *then, void *state);

/* For a request that has done something which a failure of the store will not undo. A 503 from
 * its later jobs then has these sentences, which must last, in place of "Nothing was stored." */
void request_note_effect(Request *request, const char *sentences);

/* For any other wait: the request stays valid until a later event on the loop resumes it, once,
 * with its next step. Whoever suspends it bounds the wait, also when the server stops. */
void request_suspend(Request *request);
void request_resume(Request *request, Step *then, void *state);

/* Runs `clean_up` on the loop when the chain ends, however it ends; the latest runs first. Any
 * step may call this. */
void request_finally(Request *request, Step *clean_up, void *state);

/* Whether the reply is a problem. */
bool request_failed(const Request *request);
