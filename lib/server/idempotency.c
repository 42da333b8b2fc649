#include "server/idempotency.h"

#include <sodium.h>

#include "runtime/clock.h"
#include "server/state.h"

enum {
    MAX_KEY_BYTES = 255,
    SWEPT_PER_KEY = 8, /* More than one, so that expired keys go faster than new ones come. */
};

typedef struct {
    uint8_t bytes[crypto_generichash_BYTES];
} Digest;

typedef struct {
    const char *key;
    StoreStep *write;
    Step *then;
    void *state;

    Digest id;
    Digest fingerprint;
    bool is_repeat;
} Attempt;

static SqlValue sql_digest(const Digest *digest)
{
    return sql_blob((Bytes){digest->bytes, sizeof digest->bytes});
}

/* With its terminator, so that no two lists of texts hash alike. */
static void add_text(crypto_generichash_state *hash, const char *text)
{
    crypto_generichash_update(hash, (const uint8_t *)text, strlen(text) + 1);
}

static int add_json(const char *part, size_t size, void *hash)
{
    return crypto_generichash_update(hash, (const uint8_t *)part, size);
}

static void identify(Request *request, Attempt *attempt)
{
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, NULL, 0, sizeof(Digest));
    add_text(&hash, attempt->key);
    add_text(&hash, role_name(request->caller.role));
    add_text(&hash, request->caller.subject);
    add_text(&hash, request->method);
    for (int i = 0; i < request->path.count; i++) {
        add_text(&hash, request->path.segments[i]);
    }
    crypto_generichash_final(&hash, attempt->id.bytes, sizeof(Digest));

    /* A retry may have been serialised afresh, with other spacing and its members reordered. */
    crypto_generichash_init(&hash, NULL, 0, sizeof(Digest));
    json_dump_callback(request_document(request), add_json, &hash,
                       JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    crypto_generichash_final(&hash, attempt->fingerprint.bytes, sizeof(Digest));
}

static void reply_if_known(Request *request, Database *database, Attempt *attempt, int64_t now)
{
    const Row *row = database_query(database,
                                    "SELECT fingerprint, status, location, body"
                                    " FROM idempotency_keys WHERE id = $1 AND expires_at > $2",
                                    sql_digest(&attempt->id), sql_int(now));
    if (!row) {
        return;
    }
    attempt->is_repeat = true;
    if (!bytes_equal(row_bytes(row, "fingerprint"), sql_digest(&attempt->fingerprint).bytes)) {
        reply_problem(request, 422,
                      "This Idempotency-Key was used with another body. Give each new request a "
                      "key of its own.");
        return;
    }
    Bytes body = row_bytes(row, "body");
    buffer_append(reply_bytes(request, (int)row_int(row, "status"), "application/json"), body.data,
                  body.size);
    if (!row_is_null(row, "location")) {
        reply_header(request, "Location", "%s", row_text(row, "location"));
    }
    reply_header(request, "Idempotent-Replayed", "true");
}

/* Another transaction that has claimed the key makes this wait for its end. */
static bool claim(Request *request, Database *database, const Attempt *attempt, int64_t now)
{
    int64_t expires_at = now + request->server->settings.idempotency_seconds * INT64_C(1000);
    return database_run(database,
                        "INSERT INTO idempotency_keys (id, fingerprint, expires_at)"
                        " VALUES ($1, $2, $3) ON CONFLICT (id)"
                        " DO UPDATE SET fingerprint = $2, expires_at = $3"
                        " WHERE idempotency_keys.expires_at <= $4",
                        sql_digest(&attempt->id), sql_digest(&attempt->fingerprint),
                        sql_int(expires_at), sql_int(now)) > 0;
}

int64_t idempotency_forget_expired(Database *database, int most)
{
    return database_run(database,
                        "DELETE FROM idempotency_keys WHERE expires_at <= $1 AND id IN"
                        " (SELECT id FROM idempotency_keys WHERE expires_at <= $1 LIMIT $2)",
                        sql_int(clock_unix_milliseconds()), sql_int(most));
}

static void keep_reply(Request *request, Database *database, const Attempt *attempt)
{
    const Reply *reply = &request->reply;
    const Header *location = reply->headers;
    while (location && strcmp(location->name, "Location") != 0) {
        location = location->next;
    }
    database_run(database,
                 "UPDATE idempotency_keys SET status = $2, location = $3, body = $4 WHERE id = $1",
                 sql_digest(&attempt->id), sql_int(reply->status),
                 sql_text(location ? location->value : NULL), sql_blob(buffer_bytes(&reply->body)));
    idempotency_forget_expired(database, SWEPT_PER_KEY);
}

static void write_once(Request *request, Database *database, void *state)
{
    Attempt *attempt = state;
    int64_t now = clock_unix_milliseconds();
    identify(request, attempt);
    if (claim(request, database, attempt, now)) {
        attempt->write(request, database, attempt->state);
        keep_reply(request, database, attempt);
    } else {
        attempt->is_repeat = true;
        reply_if_known(request, database, attempt, now);
    }
}

static void look_up(Request *request, Database *database, void *attempt)
{
    identify(request, attempt);
    reply_if_known(request, database, attempt, clock_unix_milliseconds());
}

static void carry_on(Request *request, void *state)
{
    const Attempt *attempt = state;
    if (!attempt->is_repeat && attempt->then) {
        attempt->then(request, attempt->state);
    }
}

/* NULL after replying. */
static Attempt *begin_attempt(Request *request, Attempt attempt)
{
    if (*attempt.key == '\0' || strlen(attempt.key) > MAX_KEY_BYTES) {
        reply_problem(request, 400, "An Idempotency-Key has 1 to %d bytes.", MAX_KEY_BYTES);
        return NULL;
    }
    return memcpy(REQUEST_NEW(request, Attempt), &attempt, sizeof attempt);
}

void request_write_once(Request *request, StoreStep *write, Step *then, void *state)
{
    const char *key = request_header(request, "Idempotency-Key");
    if (!key) {
        request_write(request, write, then, state);
        return;
    }
    Attempt *attempt = begin_attempt(request, (Attempt){key, write, then, state});
    if (attempt) {
        request_write(request, write_once, carry_on, attempt);
    }
}

void request_unless_repeated(Request *request, Step *then, void *state)
{
    const char *key = request_header(request, "Idempotency-Key");
    if (!key) {
        then(request, state);
        return;
    }
    Attempt *attempt = begin_attempt(request, (Attempt){key, NULL, then, state});
    if (attempt) {
        request_read(request, look_up, carry_on, attempt);
    }
}
