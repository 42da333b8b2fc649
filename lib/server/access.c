/* Who calls, how often, and whether they may. */
#include "server/access.h"

#include <math.h>
#include <microhttpd.h>
#include <sodium.h>
#include <strings.h>

#include "runtime/clock.h"
#include "server/revocations.h"
#include "server/state.h"

static bool is_operator_key(const Guard *guard, const char *text)
{
    TokenSecret hash = token_secret_from((Bytes){(const uint8_t *)text, strlen(text)});
    bool found = false;
    for (int i = 0; i < guard->key_count; i++) {
        found |= sodium_memcmp(hash.bytes, guard->key_hashes[i].bytes, sizeof hash.bytes) == 0;
    }
    return found;
}

static TokenVerdict check_token(Request *request, TokenUse use, const char *token)
{
    return token_check(&request->server->guard.secret, use, token, clock_unix_milliseconds(),
                       &request->caller, &request->region);
}

/* Each of these sets the caller, or gives the reason why it cannot. */

static const char *read_authorization(Request *request, const char *header)
{
    const char *scheme = "Bearer ";
    if (strncasecmp(header, scheme, strlen(scheme)) != 0) {
        return "Send the key or the token as \"Authorization: Bearer ...\".";
    }
    const char *token = header + strlen(scheme);
    token += strspn(token, " ");
    if (is_operator_key(&request->server->guard, token)) {
        request->caller.role = ROLE_OPERATOR;
        return NULL;
    }
    switch (check_token(request, TOKEN_BEARER, token)) {
    case TOKEN_GOOD:
        return NULL;
    case TOKEN_EXPIRED:
        return "The token has expired.";
    default:
        return server_has_key(request->server)
                   ? "This is neither the operator key nor a token that this service signed."
                   : "This is not a token that this service signed. The service has no operator "
                     "key, so the operator sends no Authorization header.";
    }
}

static const char *read_ticket(Request *request, const char *ticket)
{
    switch (check_token(request, TOKEN_TICKET, ticket)) {
    case TOKEN_GOOD:
        return NULL;
    case TOKEN_EXPIRED:
        return "The ticket has expired. Get another from POST /stream-tickets.";
    default:
        return "This is not a ticket. Get one from POST /stream-tickets.";
    }
}

static const char *identify(Request *request)
{
    const char *header = request_header(request, "Authorization");
    const char *ticket =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, "ticket");
    if (ticket && request->endpoint->route->method == HTTP_STREAM) {
        return read_ticket(request, ticket);
    }
    if (header) {
        return read_authorization(request, header);
    }
    if (!server_has_key(request->server)) {
        request->caller.role = ROLE_OPERATOR;
    }
    return NULL;
}

bool access_is_limited(const Request *request)
{
    Role role = request->caller.role;
    return server_has_key(request->server) && role != ROLE_OPERATOR && role != ROLE_REPORTER;
}

/* One IPv6 subscriber has a whole /64. */
static Bytes subscriber_of(const Request *request)
{
    return (Bytes){request->address.bytes, address_is_ipv4(request->address) ? 16 : 8};
}

static bool check_rate(Request *request)
{
    Server *server = request->server;
    Caller caller = request->caller;
    if (!access_is_limited(request)) {
        return true;
    }
    Bytes name = subscriber_of(request);
    if (caller.role == ROLE_PLAYER) {
        const char *text = region_format(&request->region, "the player %s", caller.subject);
        name = (Bytes){(const uint8_t *)text, strlen(text)};
    }
    Rate rate = {server->settings.request_rate, server->settings.request_burst};
    return rate_take(rate_table_bucket(server->guard.rates, name), rate, request->started) ||
           reply_over_limit(request, 429, &server->settings.request_rate,
                            "You are making too many requests a second.");
}

bool access_check_hourly(Request *request, const int *per_hour, const char *what)
{
    if (!access_is_limited(request)) {
        return true;
    }
    Bytes subscriber = subscriber_of(request);
    Buffer name = {0};
    buffer_printf(&name, "the %s of ", what);
    buffer_append(&name, subscriber.data, subscriber.size);
    double *full_at = rate_table_bucket(request->server->guard.rates, buffer_bytes(&name));
    buffer_free(&name);

    Rate rate = {*per_hour / 3600.0, *per_hour};
    double now = clock_steady();
    if (rate_take(full_at, rate, now)) {
        return true;
    }
    reply_over_limit(request, 429, per_hour, "Your address has asked for too many %s.", what);
    reply_retry_after(request, (int)ceil(rate_wait(*full_at, rate, now)));
    return false;
}

static bool may_use_route(const Request *request)
{
    Caller caller = request->caller;
    if (caller.role == ROLE_OPERATOR) {
        return true;
    }
    switch (request->endpoint->route->access) {
    case ACCESS_PUBLIC:
        return true;
    case ACCESS_SIGNED_IN:
        return caller.role != ROLE_PUBLIC;
    case ACCESS_PLAYER:
        return caller.role == ROLE_PLAYER;
    case ACCESS_REPORTER:
        return caller.role == ROLE_REPORTER &&
               strcmp(caller.subject, request_parameter(request, "id")) == 0;
    default:
        return !server_has_key(request->server);
    }
}

static bool refuse_role(Request *request)
{
    static const char *const needs[] = {
        [ACCESS_SIGNED_IN] = "a token or the operator key",
        [ACCESS_PLAYER] = "a player's token or the operator key",
        [ACCESS_REPORTER] = "this match's reporter token or the operator key",
        [ACCESS_OPERATOR] = "the operator key",
    };
    const Route *route = request->endpoint->route;
    if (request->caller.role != ROLE_PUBLIC) {
        return reply_problem(request, 403, "This route needs %s, and this %s token will not do.",
                             needs[route->access], role_name(request->caller.role));
    }
    return reply_problem(request, 401, "This route needs %s, as \"Authorization: Bearer ...\"%s.",
                         needs[route->access],
                         route->method == HTTP_STREAM ? " or through a ticket" : "");
}

bool access_admit(Request *request)
{
    /* A page is the same for everyone, and a browser sends it a proxy's credentials unasked. */
    if (builtin_is_probe(request->endpoint->route) || request->endpoint->route == &viewer_route) {
        return true;
    }
    const char *refusal = identify(request);
    if (!check_rate(request)) {
        return false;
    }
    if (refusal) {
        return reply_problem(request, 401, "%s", refusal);
    }
    return request_check_not_revoked(request) && (may_use_route(request) || refuse_role(request));
}
