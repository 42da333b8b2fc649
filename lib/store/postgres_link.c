#include "store/postgres_link.h"

#include <errno.h>
#include <math.h>
#include <poll.h>

#include "base/memory.h"
#include "base/text.h"
#include "runtime/clock.h"
#include "store/driver.h"

/* libpq ends the password at the first @ or /, and would print the rest as a host or a port. */
static bool is_well_formed(const char *url)
{
    const char *rest = strchr(url, ':') + 1;
    if (!text_starts_with(rest, "//")) {
        return false;
    }
    const char *at = strrchr(rest, '@');
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool is_sound = options && (!at || at == strpbrk(rest + 2, "@/?"));
    for (const PQconninfoOption *option = options; is_sound && option->keyword; option++) {
        if (option->val && strcmp(option->keyword, "port") == 0) {
            is_sound = strspn(option->val, "0123456789,") == strlen(option->val);
        }
    }
    PQconninfoFree(options);
    return is_sound;
}

bool postgres_link_init(PostgresLink *link, const char *url, int patience_seconds,
                        StoreOutcome *outcome)
{
    if (!is_well_formed(url)) {
        return store_fail(outcome, STORE_FAILED,
                          "The database's URL is malformed, or has an unknown parameter. Write "
                          "postgres://USER:PASSWORD@HOST:PORT/NAME, and in the password %%40 for "
                          "@, %%2F for /, %%3F for ? and %%25 for %%.");
    }
    *link = (PostgresLink){.url = memory_copy(url, strlen(url) + 1),
                           .patience_seconds = patience_seconds};
    return true;
}

void postgres_link_hang_up(PostgresLink *link)
{
    PQfinish(link->handle);
    link->handle = NULL;
}

void postgres_link_free(PostgresLink *link)
{
    postgres_link_hang_up(link);
    free(link->url);
}

/* libpq's first line has the cause, and the others are guesses. */
static bool go_down(PostgresLink *link, const char *cause, StoreOutcome *outcome)
{
    store_fail(outcome, STORE_AWAY, "Cannot reach PostgreSQL: %.*s.", (int)strcspn(cause, "\n"),
               cause);
    postgres_link_hang_up(link);
    return false;
}

/* ---- Connecting ---- */

/* The URL overrides those before it. */
static const char *const keywords[] = {
    "connect_timeout",
    "tcp_user_timeout",
    "keepalives_idle",
    "keepalives_interval",
    "target_session_attrs",
    "fallback_application_name",
    "dbname",
    "client_encoding",
    NULL,
};

typedef struct {
    const char *values[COUNT_OF(keywords)];
} Parameters;

static Parameters parameters_of(const PostgresLink *link, Region *region)
{
    const char *patience = region_format(region, "%d", link->patience_seconds);
    const char *unacknowledged = region_format(region, "%d", link->patience_seconds * 3000);
    return (Parameters){
        {patience, unacknowledged, patience, patience, "read-write", "fracas", link->url, "UTF8"}};
}

static void ignore_notice(void *context, const char *message)
{
    (void)context;
    (void)message;
}

bool postgres_link_connect(PostgresLink *link, StoreOutcome *outcome)
{
    postgres_link_hang_up(link);
    Region region = {0};
    Parameters parameters = parameters_of(link, &region);
    link->handle = PQconnectdbParams(keywords, parameters.values, true);
    link->was_silent = false;
    region_free(&region);
    if (PQstatus(link->handle) != CONNECTION_OK || PQsetnonblocking(link->handle, true) != 0) {
        return go_down(link, PQerrorMessage(link->handle), outcome);
    }
    PQsetNoticeProcessor(link->handle, ignore_notice, NULL);
    return true;
}

static bool server_answers(const PostgresLink *link)
{
    Region region = {0};
    Parameters parameters = parameters_of(link, &region);
    PGPing answer = PQpingParams(keywords, parameters.values, true);
    region_free(&region);
    return answer != PQPING_NO_RESPONSE;
}

/* ---- Waiting ---- */

static bool is_ready(const PostgresLink *link, short events, int seconds)
{
    struct pollfd socket = {PQsocket(link->handle), events};
    int count = 0;
    do {
        count = poll(&socket, 1, seconds * 1000);
    } while (count < 0 && errno == EINTR);
    return count != 0;
}

/* Until a result can be taken without blocking. */
static bool wait_for_result(PostgresLink *link, double deadline, StoreOutcome *outcome)
{
    int unsent = PQflush(link->handle);
    while (unsent > 0 || (unsent == 0 && PQisBusy(link->handle))) {
        short events = unsent ? POLLIN | POLLOUT : POLLIN;
        if (!is_ready(link, events, link->patience_seconds) &&
            (clock_steady() > deadline || !server_answers(link)) && !is_ready(link, events, 0)) {
            link->was_silent = true;
            return go_down(link, "the server does not answer within --database-seconds", outcome);
        }
        unsent = PQconsumeInput(link->handle) ? PQflush(link->handle) : -1;
    }
    return unsent == 0 || go_down(link, PQerrorMessage(link->handle), outcome);
}

/* Only the primary message is used, since the detail may quote a row. */
static void explain(PostgresLink *link, const PGresult *error, StoreOutcome *outcome)
{
    const char *state = PQresultErrorField(error, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(error, PG_DIAG_MESSAGE_PRIMARY);
    const char *severity = PQresultErrorField(error, PG_DIAG_SEVERITY_NONLOCALIZED);
    text_copy(link->state, sizeof link->state, state ? state : "");
    if (!state || !message || !severity) {
        go_down(link, PQresultErrorMessage(error), outcome);
    } else if (strcmp(severity, "ERROR") != 0 || !link->handle) {
        go_down(link, message, outcome);
    } else if (strcmp(state, "23505") == 0) {
        store_fail(outcome, STORE_CONFLICT, "%s.", message);
    } else if (strcmp(state, "53100") == 0) {
        store_fail(outcome, STORE_DISK_FULL, "PostgreSQL's disk is full: %s.", message);
    } else {
        store_fail(outcome, STORE_FAILED, "PostgreSQL failed: %s.", message);
    }
}

static bool is_error(const PGresult *result)
{
    return result && PQresultStatus(result) == PGRES_FATAL_ERROR;
}

PGresult *postgres_link_await(PostgresLink *link, int was_sent, StoreOutcome *outcome)
{
    link->state[0] = '\0';
    if (!was_sent) {
        go_down(link, link->handle ? PQerrorMessage(link->handle) : "the connection was lost",
                outcome);
        return NULL;
    }
    /* The server's own limit comes first, and keeps the connection. */
    int limit = link->patience_seconds * (PATIENCES_PER_STATEMENT + 1);
    double deadline = link->is_unhurried ? INFINITY : clock_steady() + limit;
    PGresult *kept = NULL;
    PGresult *next = NULL;
    while (wait_for_result(link, deadline, outcome) && (next = PQgetResult(link->handle))) {
        PQclear(is_error(kept) ? next : kept);
        kept = is_error(kept) ? kept : next;
    }
    if (is_error(kept)) {
        explain(link, kept, outcome);
    }
    if (is_error(kept) || !link->handle) {
        PQclear(kept);
        return NULL;
    }
    return kept;
}

/* The rows of the last statement, or -1. */
static PRINTF_LIKE(3, 0) int count_rows(PostgresLink *link, StoreOutcome *outcome,
                                        const char *format, va_list arguments)
{
    Region region = {0};
    const char *sql = region_vformat(&region, format, arguments);
    PGresult *result = postgres_link_await(link, PQsendQuery(link->handle, sql), outcome);
    int count = result ? PQntuples(result) : -1;
    PQclear(result);
    region_free(&region);
    return count;
}

bool postgres_link_run(PostgresLink *link, StoreOutcome *outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = count_rows(link, outcome, format, arguments);
    va_end(arguments);
    return count >= 0;
}

bool postgres_link_finds(PostgresLink *link, StoreOutcome *outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = count_rows(link, outcome, format, arguments);
    va_end(arguments);
    return count > 0;
}
