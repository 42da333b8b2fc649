/* Reading matches: from the room while one is live, and otherwise from the store. */
#include "content/round_type.h"
#include "document.h"
#include "handlers.h"
#include "identity.h"
#include "lookup.h"
#include "match_room.h"
#include "stored_content.h"

/* ---- The list ---- */

static const JsonField name_item = ITEM_NAME();

static bool decode_round_type(const json_t *value, void *member, Region *region, Fault *fault)
{
    const char **name = member;
    const RoundType *type = json_decode_field(&name_item, value, member, region, fault)
                                ? round_type_read_name(*name, fault)
                                : NULL;
    *name = type ? type->name : NULL;
    return type != NULL;
}

static const JsonCodec round_type_codec = {.decode = decode_round_type};

static const JsonField filter_fields[] = {
    FIELD_FLAGS(MatchFilter, states, match_state_names, KEY("state")),
    FIELD_ENUM(MatchFilter, pace, pace_names, GIVEN(MatchFilter, has_pace)),
    FIELD_ENUM(MatchFilter, source, match_source_names, GIVEN(MatchFilter, has_source)),
    FIELD_CUSTOM(MatchFilter, round_type, &round_type_codec),
    FIELD_BOOL(MatchFilter, is_joinable, KEY("joinable"), GIVEN(MatchFilter, has_joinable)),
    FIELD_NAME(MatchFilter, level),
    FIELD_NAME(MatchFilter, player, LENGTH(1, MAX_PLAYER_ID_BYTES)),
};
static const JsonShape filter_shape = SHAPE(MatchFilter, filter_fields);

typedef struct {
    MatchFilter filter;
    Page page;
    const Row *rows;
} Listing;

/* A level that was deleted is still known by the matches that were played on it. */
static bool resolve_level(Request *request, Database *database, const char **name)
{
    const Content *builtin = catalog_find_builtin(CONTENT_LEVEL, *name);
    if (builtin) {
        *name = builtin->name;
    }
    Fault fault;
    return builtin || archive_list(database, &(MatchFilter){.level = *name}, INT64_MAX, 1) ||
           stored_content_find(database, CONTENT_LEVEL, *name, &fault) ||
           reply_bad_parameter(request, "level", fault.detail);
}

static void read_list(Request *request, Database *database, void *state)
{
    Listing *listing = state;
    if (listing->filter.level && !resolve_level(request, database, &listing->filter.level)) {
        return;
    }
    const Page *page = &listing->page;
    listing->rows = archive_list(database, &listing->filter, page->below, page->limit + 1);
}

static void reply_list(Request *request, void *state)
{
    Listing *listing = state;
    Page *page = &listing->page;
    uint32_t states = listing->filter.states;
    for (const Row *row = listing->rows; row; row = row->next) {
        if (!page_add(page, "%lld", (long long)row_int(row, "number"))) {
            break;
        }
        const Game *game = match_room_find_game(request_server(request), row_text(row, "id"));
        if (!game) {
            json_write_raw(page->writer, NULL, row_bytes(row, "summary"));
        } else if (states == 0 || mask_has(states, game_state(game))) {
            document_write_summary(page->writer, game);
        }
    }
    reply_page(page);
}

void list_matches(Request *request)
{
    Listing *listing = REQUEST_NEW(request, Listing);
    if (request_page(request, &filter_shape, &listing->filter, &listing->page)) {
        listing->filter.hides_private = !lookup_caller_is(request, listing->filter.player);
        request_read(request, read_list, reply_list, listing);
    }
}

/* ---- One match ---- */

static void reply_part(Request *request, Database *database, MatchPart part)
{
    StoredMatch stored;
    if (lookup_stored(request, database, part, &stored)) {
        json_write_raw(reply_json(request, 200), NULL, stored.part);
    }
}

static void read_document(Request *request, Database *database, void *state)
{
    (void)state;
    reply_part(request, database, PART_DOCUMENT);
}

void show_match(Request *request)
{
    if (!lookup_check_query(request)) {
        return;
    }
    const Game *game = lookup_live_game(request);
    if (!game) {
        request_read(request, read_document, NULL, NULL);
    } else if (lookup_check_admitted(request, game, NULL)) {
        document_write_match(reply_json(request, 200), game);
    }
}

static void read_setup(Request *request, Database *database, void *state)
{
    (void)state;
    reply_part(request, database, PART_SETUP);
}

void show_match_setup(Request *request)
{
    if (!lookup_check_query(request)) {
        return;
    }
    const Game *game = lookup_live_game(request);
    if (!game) {
        request_read(request, read_setup, NULL, NULL);
    } else if (lookup_check_admitted(request, game, NULL)) {
        setup_write(&game->setup, reply_bytes(request, 200, "application/json"));
    }
}
