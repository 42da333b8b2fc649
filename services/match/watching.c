/* Watching a match, and the directives that a game server has missed: as a list, and ahead of a
 * stream that it resumes. */
#include <inttypes.h>

#include "event_log.h"
#include "handlers.h"
#include "lookup.h"
#include "match_room.h"
#include "server/forms.h"
#include "turns.h"

typedef struct {
    int64_t after;
    bool has_after;
    const char *invitation; /* Accepted here, and checked by lookup.h. */
} Resumption;

static const JsonField resumption_fields[] = {
    FIELD_INT64(Resumption, after, AT_LEAST(0), GIVEN(Resumption, has_after)),
    FIELD_TEXT(Resumption, invitation),
};
static const JsonShape resumption_shape = SHAPE(Resumption, resumption_fields);

/* ---- The list ---- */

typedef struct {
    Resumption resumption;
    Page page;
} Listing;

static void read_list(Request *request, Database *database, void *state)
{
    Listing *listing = state;
    Page *page = &listing->page;
    LogEnd end;
    if (!lookup_reported(request, database, &end)) {
        return;
    }
    int64_t after = page->after ? page->after_number : listing->resumption.after;
    const Row *row =
        event_log_directives(database, request_parameter(request, "id"), after, page->limit + 1);
    for (; row && page_add(page, "%" PRId64, row_int(row, "number")); row = row->next) {
        json_write_raw(page->writer, NULL, row_bytes(row, "document"));
    }
    reply_page(page);
}

void list_directives(Request *request)
{
    Listing *listing = REQUEST_NEW(request, Listing);
    if (request_page(request, &resumption_shape, &listing->resumption, &listing->page)) {
        request_read(request, read_list, NULL, listing);
    }
}

/* ---- The stream ---- */

typedef struct {
    Resumption resumption;
    StoredMatch stored;
    const Row *missed;
} Watching;

static void read_past(Request *request, Database *database, void *state)
{
    Watching *watching = state;
    int64_t after = watching->resumption.after;
    LogEnd end;
    if (!lookup_stored(request, database, PART_FRAME, &watching->stored) ||
        !watching->resumption.has_after || !lookup_reported(request, database, &end)) {
        return;
    }
    if (after > end.last_directive) {
        reply_problem(request, 409,
                      "The last directive is %" PRId64 ", so there is none to resume after %" PRId64
                      ".",
                      end.last_directive, after);
    } else if (end.last_directive - after > MAX_DIRECTIVES_AT_ONCE) {
        reply_problem(request, 409,
                      "A stream catches up on %d directives at most. Read the match's /directives "
                      "first, and resume from there.",
                      MAX_DIRECTIVES_AT_ONCE);
    } else {
        watching->missed = event_log_directives(database, request_parameter(request, "id"), after,
                                                MAX_DIRECTIVES_AT_ONCE);
    }
}

static void open_stream(Request *request, void *state)
{
    const Watching *watching = state;
    Room *room = match_room_find(request_server(request), request_parameter(request, "id"));
    if (!room && !lookup_check_concluded(request, &watching->stored)) {
        return;
    }
    Stream *stream = reply_stream(request, room);
    if (room) {
        match_room_follow(room, stream);
    } else {
        form_send_keyframe(stream, watching->stored.part);
    }
    for (const Row *row = watching->missed; row; row = row->next) {
        match_room_send_directive(stream, row_bytes(row, "document"));
    }
    if (!room) {
        stream_end(stream, match_state_names[watching->stored.state]);
    }
}

static void read_past_then_open(Request *request, void *state)
{
    request_read(request, read_past, open_stream, state);
}

void watch_match(Request *request)
{
    Watching *watching = REQUEST_NEW(request, Watching);
    if (!request_query(request, &resumption_shape, &watching->resumption)) {
        return;
    }
    Room *room = match_room_find(request_server(request), request_parameter(request, "id"));
    if (watching->resumption.has_after) {
        /* With no batch under way, each directive is either stored or still to come. */
        turns_take(request, read_past_then_open, watching);
    } else if (!room) {
        read_past_then_open(request, watching);
    } else if (lookup_check_admitted(request, match_room_game(room), NULL) &&
               request_check_spectator_fits(request)) {
        match_room_watch(room, reply_stream(request, room));
    }
}
