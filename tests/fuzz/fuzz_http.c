/* All of a request that is ours to parse: its path, query and cursor, headers, token and body. */
#include <sodium.h>

#include "fuzz.h"
#include "server/state.h"

static bool is_inside(Span part, const char *text)
{
    return part.start >= text && part.start + part.size <= text + strlen(text);
}

/* ---- Paths ---- */

static const Route routes[] = {
    {HTTP_GET, "/"},
    {HTTP_GET, "/v1/matches"},
    {HTTP_POST, "/v1/matches"},
    {HTTP_GET, "/v1/matches/{id}"},
    {HTTP_DELETE, "/v1/matches/{id}"},
    {HTTP_GET, "/v1/matches/latest"},
    {HTTP_STREAM, "/v1/matches/{id}/stream"},
    {HTTP_PUT, "/v1/queues/{name}/matches/{id}/a/b/c"},
};

/* Written again, the path must have the same segments, which must fit the route that was found. */
static void check_endpoint(Trial *trial, const Endpoint *endpoint, const Path *path)
{
    const char *text = "";
    for (int i = 0; i < path->count; i++) {
        const char *wanted = endpoint->pattern.segments[i];
        REQUIRE(wanted[0] == '{' || strcmp(wanted, path->segments[i]) == 0);
        text = region_format(&trial->region, "%s/%s", text,
                             syntax_escape(path->segments[i], &trial->region));
    }
    Path again;
    REQUIRE(path_parse(text, &again, &trial->region) && again.count == path->count);
    for (int i = 0; i < path->count; i++) {
        REQUIRE(strcmp(again.segments[i], path->segments[i]) == 0);
    }
    const char *id = endpoint_parameter(endpoint, path, "id");
    REQUIRE(!id || (*id && syntax_is_text(bytes_of(id))));
}

static bool read_path(Trial *trial)
{
    Path path;
    if (!path_parse(trial_text(trial, 0), &path, &trial->region)) {
        return false;
    }
    Router router = {0};
    router_add(&router, routes, COUNT_OF(routes));
    const char *method = trial_text(trial, 1);
    const Endpoint *endpoint = router_find(&router, method, &path);
    const char *allowed = router_allowed_methods(&router, &path, &trial->region);
    if (endpoint) {
        REQUIRE(syntax_list_holds(allowed, method));
        check_endpoint(trial, endpoint, &path);
    }
    REQUIRE(router_nearest_path(&router, &path, &trial->region));
    router_free(&router);
    return endpoint != NULL;
}

static void sow_paths(Seeds *seeds)
{
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        seed_bytes(seeds, bytes_of(routes[i].path));
        seed_bytes(seeds, bytes_of(http_method_name(routes[i].method)));
        seed_finish(seeds);
    }
    seed_bytes(seeds, bytes_of("/v1/%6Datches/caf%C3%A9%2F1"));
    seed_bytes(seeds, bytes_of("HEAD"));
    seed_finish(seeds);
}

/* ---- Queries. Each part is one parameter, as name=value ---- */

typedef struct {
    bool open;
    int64_t after;
    double near;
    Tick since;
    char owner[16];
    const char *pool;
    int state;
    unsigned states;
    int *seats;
    int seat_count;
} Filter;

static const char *const state_names[] = {"lobby", "running", "finished"};

static const JsonField filter_fields[] = {
    FIELD_BOOL(Filter, open),
    FIELD_INT64(Filter, after),
    FIELD_DOUBLE(Filter, near, RANGE(-1, 1)),
    FIELD_SECONDS(Filter, since),
    FIELD_NAME(Filter, owner),
    FIELD_IDENTIFIER(Filter, pool),
    FIELD_ENUM(Filter, state, state_names),
    FIELD_FLAGS(Filter, states, state_names),
    FIELD_ARRAY(Filter, seats, seat_count, ITEM_INT(RANGE(0, 63)), COUNT(0, 4)),
};
static const JsonShape filter_shape = SHAPE(Filter, filter_fields);

/* Answers with a list whose items all have that key, and gives the reply's JSON. */
static const json_t *list_items(Trial *trial, Header *arguments, const char *key,
                                const char **after)
{
    Endpoint endpoint = {.route = &routes[1]};
    Request request = {.arguments = arguments, .endpoint = &endpoint};
    Filter filter = {0};
    Page page;
    if (request_page(&request, &filter_shape, &filter, &page)) {
        REQUIRE(page.limit >= 1 && filter.seat_count <= 4 && fabs(filter.near) <= 1);
        REQUIRE(!page.after || syntax_is_text(bytes_of(page.after)));
        *after = page.after ? region_text(&trial->region, page.after) : NULL;
        while (page_add(&page, "%s", key)) {
            json_write_null(page.writer, NULL);
        }
        reply_page(&page);
    } else {
        REQUIRE(request_failed(&request) && request.reply.detail[0] != '\0');
    }
    const json_t *reply = trial_parse(trial, buffer_bytes(&request.reply.body));
    buffer_free(&request.reply.body);
    region_free(&request.region);
    return reply;
}

static bool read_query(Trial *trial)
{
    Header *arguments = NULL;
    for (int part = 0; part < trial->input.count; part++) {
        char *value = region_text(&trial->region, trial_text(trial, part));
        const char *name = strsep(&value, "=");
        Header *argument = REGION_NEW(&trial->region, Header);
        *argument = (Header){arguments, name, value ? value : ""};
        arguments = argument;
    }
    REQUIRE(arguments);
    const char *key = syntax_is_text(bytes_of(arguments->value)) ? arguments->value : "1";
    const char *after = NULL;
    const char *next =
        json_string_value(json_object_get(list_items(trial, arguments, key, &after), "next"));
    /* A cursor, of up to the 4,096 bytes that any text may have, must lead back to its key. */
    if (next && strlen(next) <= 4096) {
        list_items(trial, &(Header){NULL, "cursor", next}, key, &after);
        REQUIRE(after && strcmp(after, key) == 0);
    }
    return next != NULL;
}

static void sow_queries(Seeds *seeds)
{
    static const char *const parameters[] = {
        "limit=2",     "open=true",   "after=-12",   "near=0.5",   "since=1e2",
        "owner=A%20b", "pool=duel.2", "state=Lobby", "seats=1,63", "states=lobby,%20running",
    };
    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        seed_bytes(seeds, bytes_of(parameters[i]));
    }
    seed_finish(seeds);

    Trial trial = {.documents = json_array()};
    const char *after;
    const json_t *next = json_object_get(list_items(&trial, NULL, "41 p1", &after), "next");
    seed_bytes(seeds, bytes_of(region_format(&trial.region, "cursor=%s", json_string_value(next))));
    seed_finish(seeds);
    json_decref(trial.documents);
    region_free(&trial.region);
}

/* ---- Headers: an origin, X-Forwarded-For, and the setting that lists the proxies ---- */

static bool read_headers(Trial *trial)
{
    const char *url = trial_text(trial, 0);
    Span origin;
    Host host;
    bool has_origin = syntax_origin(span_of(url), &origin, &host);
    if (has_origin) {
        REQUIRE(is_inside(origin, url) && is_inside(host.name, url));
        REQUIRE(host.port >= 0 && host.port <= UINT16_MAX);
        REQUIRE(strcspn(url, " \t\r\n\"\\<>") >= origin.size);
    }
    const char *list = trial_text(trial, 1);
    Span item;
    for (const char *rest = list; syntax_next_item(&rest, &item);) {
        REQUIRE(is_inside(item, list) && !memchr(item.start, ',', item.size));
    }

    Networks proxies = {0};
    const char *setting = trial_text(trial, 2);
    bool has_proxies = networks_parse(setting, &proxies, &trial->fault);
    /* A refusal quotes the setting, so it is text only if that was. */
    if (!(syntax_is_text(bytes_of(setting)) ? trial_accepts(trial, has_proxies) : has_proxies)) {
        return false;
    }
    Address peer;
    REQUIRE(address_parse("10.0.0.1", strlen("10.0.0.1"), &peer));
    Address client = address_of_client(peer, list, &proxies);
    REQUIRE(proxies.count > 0 || memcmp(&client, &peer, sizeof peer) == 0);
    char text[ADDRESS_TEXT_SIZE];
    address_format(client, text);
    Address again;
    REQUIRE(address_parse(text, strlen(text), &again) &&
            memcmp(&again, &client, sizeof again) == 0);
    return has_origin;
}

static void sow_headers(Seeds *seeds)
{
    static const char *const urls[] = {"https://game.example:8443/play", "http://[::1]:80"};
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        seed_bytes(seeds, bytes_of(urls[i]));
        seed_bytes(seeds, bytes_of("192.0.2.7, [2001:db8::1], 10.1.2.3"));
        seed_bytes(seeds, bytes_of("10.0.0.0/8, 2001:db8::/33, ::1"));
        seed_finish(seeds);
    }
}

/* ---- Tokens: one as it is sent, and what lies under the signature of another ---- */

static const TokenSecret secret = {"the secret of the fuzzer"};

static bool check_token(Trial *trial, const char *token, Caller *caller)
{
    if (token_check(&secret, TOKEN_BEARER, token, 0, caller, &trial->region) != TOKEN_GOOD) {
        return false;
    }
    REQUIRE(caller->role <= ROLE_OPERATOR && strlen(caller->subject) < SUBJECT_SIZE);
    Caller other;
    REQUIRE(token_check(&secret, TOKEN_TICKET, token, 0, &other, &trial->region) == TOKEN_BAD);
    REQUIRE(token_check(&(TokenSecret){0}, TOKEN_BEARER, token, 0, &other, &trial->region) ==
            TOKEN_BAD);
    const char *again = token_sign(&secret, TOKEN_BEARER, *caller, 1, &trial->region);
    REQUIRE(token_check(&secret, TOKEN_BEARER, again, 0, &other, &trial->region) == TOKEN_GOOD);
    REQUIRE(other.role == caller->role && other.generation == caller->generation);
    REQUIRE(strcmp(other.subject, caller->subject) == 0);
    return true;
}

static const char *genuine_token(Region *region)
{
    return token_sign(&secret, TOKEN_BEARER, (Caller){ROLE_PLAYER, "p1", 3}, 1000, region);
}

static bool read_token(Trial *trial)
{
    const char *token = trial_text(trial, 0);
    Caller caller;
    bool is_good = check_token(trial, token, &caller);
    REQUIRE(is_good == (strcmp(token, genuine_token(&trial->region)) == 0));

    Bytes claims = trial->input.parts[trial->input.count - 1];
    size_t size = claims.size + crypto_auth_BYTES;
    uint8_t *bytes = memcpy(region_alloc(&trial->region, size, 1), claims.data, claims.size);
    crypto_auth(bytes + claims.size, bytes, claims.size, secret.bytes);
    char *text = sodium_bin2base64(region_alloc(&trial->region, size, 2), 2 * size, bytes, size,
                                   sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return check_token(trial, region_format(&trial->region, "f1.%s", text), &caller) && is_good;
}

static void sow_tokens(Seeds *seeds)
{
    static const uint8_t claims[] = {
        TOKEN_BEARER, ROLE_REPORTER, 9, 0, 0, 0, 0, 0, 0, 0, 'm', 0, 1, 0, 0, 0};
    Region region = {0};
    seed_bytes(seeds, bytes_of(genuine_token(&region)));
    seed_bytes(seeds, (Bytes){claims, sizeof claims});
    seed_finish(seeds);
    region_free(&region);
}

/* ---- Any JSON. What the writer makes of it must read back as the same ---- */

/* As json_equal, but 1.0 is 1. */
static bool is_same_json(const json_t *a, const json_t *b)
{
    if (json_is_number(a) && json_is_number(b)) {
        return json_number_value(a) == json_number_value(b);
    }
    bool is_same = json_typeof(a) == json_typeof(b) && json_array_size(a) == json_array_size(b) &&
                   json_object_size(a) == json_object_size(b) &&
                   (!json_is_string(a) || json_equal(a, b));
    for (size_t i = 0; is_same && i < json_array_size(a); i++) {
        is_same = is_same_json(json_array_get(a, i), json_array_get(b, i));
    }
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)a, key, member) {
        const json_t *other = json_object_get(b, key);
        is_same = is_same && other && is_same_json(member, other);
    }
    return is_same;
}

static bool read_json(Trial *trial)
{
    json_write_text(trial_writer(trial), NULL, trial_text(trial, 0));
    trial_written(trial);
    const json_t *document = trial_document(trial, 0);
    if (!document) {
        return false;
    }
    json_write_value(trial_writer(trial), NULL, document);
    REQUIRE(is_same_json(document, trial_written(trial)));
    return true;
}

static void sow_json(Seeds *seeds)
{
    static const uint8_t utf16[] = {0xFF, 0xFE, '"', 0, 0x3D, 0xD8, 0x37, 0xDC, '"', 0};
    seed_json(seeds, "\xEF\xBB\xBF{'a': [1, -0.25e-7, true, null], 'b\\u00e9\\n': {'c': '\\\\'}}");
    seed_finish(seeds);
    seed_json(seeds, "12345678901234567890123");
    seed_finish(seeds);
    seed_bytes(seeds, (Bytes){utf16, sizeof utf16});
    seed_finish(seeds);
}

const Reader http_readers[] = {
    {"path", read_path, sow_paths},         {"query", read_query, sow_queries},
    {"headers", read_headers, sow_headers}, {"token", read_token, sow_tokens},
    {"json", read_json, sow_json},          {0},
};
