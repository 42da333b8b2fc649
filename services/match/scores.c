/* The routes of the scores on a board. */
#include "boards.h"
#include "handlers.h"
#include "identity.h"
#include "ratings.h"
#include "runtime/clock.h"
#include "server/idempotency.h"
#include "server/ladder_page.h"
#include "server/syntax.h"

static void write_entry_members(JsonWriter *writer, Database *database, const LadderEntry *entry)
{
    ladder_write_entry_members(writer, entry);
    json_write_text(writer, "name", identity_read(database, entry->player).name);
}

static void write_entry(JsonWriter *writer, Database *database, const BoardView *view,
                        const LadderEntry *entry)
{
    json_begin_object(writer, NULL);
    write_entry_members(writer, database, entry);
    if (board_is_builtin(&view->board) && view->ladder.season == view->current_season) {
        json_begin_object(writer, "rating");
        ratings_write_standing_members(writer, &view->pool, entry->player);
        json_end_object(writer);
    }
    json_end_object(writer);
}

/* ---- Reading ---- */

static const JsonField choice_fields[] = {
    FIELD_NAME(BoardChoice, season),
    FIELD_IDENTIFIER(BoardChoice, pool),
    FIELD_BOOL(BoardChoice, with_bots, KEY("bots")),
};
static const JsonShape choice_shape = SHAPE(BoardChoice, choice_fields);

typedef struct {
    BoardChoice choice;
    const char *around;
    Page page;
} Listing;

static const JsonField listing_fields[] = {
    FIELD_MERGED(Listing, choice, &choice_shape),
    FIELD_NAME(Listing, around, LENGTH(1, MAX_PLAYER_ID_BYTES)),
};
static const JsonShape listing_shape = SHAPE(Listing, listing_fields);

static void read_entries(Request *request, Database *database, void *state)
{
    Listing *listing = state;
    BoardView view;
    if (!board_view(request, database, listing->choice, &view)) {
        return;
    }
    Ladder ladder = ladder_open(database, view.ladder);
    LadderEntries items;
    if (ladder_page_read(&listing->page, &ladder, listing->around, &items)) {
        for (int i = 0; i < items.count; i++) {
            write_entry(listing->page.writer, database, &view, &items.entries[i]);
        }
        reply_page(&listing->page);
    }
}

void list_entries(Request *request)
{
    Listing *listing = REQUEST_NEW(request, Listing);
    if (request_page(request, &listing_shape, listing, &listing->page)) {
        request_read(request, read_entries, NULL, listing);
    }
}

static void read_score(Request *request, Database *database, void *state)
{
    const BoardChoice *choice = state;
    BoardView view;
    if (!board_view(request, database, *choice, &view)) {
        return;
    }
    Ladder ladder = ladder_open(database, view.ladder);
    LadderEntry entry;
    if (ladder_require(request, &ladder, request_parameter(request, "player"), &entry)) {
        write_entry(reply_json(request, 200), database, &view, &entry);
    }
}

void show_score(Request *request)
{
    BoardChoice *choice = REQUEST_NEW(request, BoardChoice);
    if (request_query(request, &choice_shape, choice)) {
        request_read(request, read_score, NULL, choice);
    }
}

/* ---- Changing ---- */

typedef struct {
    const char *player;
    double score;
    BoardChoice choice;
} Posting;

static const JsonField posting_fields[] = {
    FIELD_NAME(Posting, player, REQUIRED, LENGTH(1, MAX_PLAYER_ID_BYTES)),
    FIELD_DOUBLE(Posting, score, REQUIRED),
    FIELD_NAME(Posting, choice.season),
};
static const JsonShape posting_shape = SHAPE(Posting, posting_fields);

static JsonWriter *reply_new_entry(Request *request, const BoardView *view, const char *player)
{
    Region *region = request_region(request);
    const char *query = "";
    if (view->board.reset != PERIOD_NEVER) {
        char date[DATE_SIZE];
        day_to_date((int)view->ladder.season, date);
        query = region_format(region, "?season=%s", date);
    }
    return reply_created(request, "/v1/leaderboards/%s/scores/%s%s", view->board.name,
                         syntax_escape(player, region), query);
}

static void write_posting(Request *request, Database *database, void *state)
{
    const Posting *posting = state;
    BoardView view;
    if (!board_view_to_change(request, database, posting->choice, &view)) {
        return;
    }
    Ladder ladder = ladder_lock(database, view.ladder);
    PostOutcome outcome = ladder_post(&ladder, posting->player, posting->score, view.board.keep,
                                      clock_unix_milliseconds());
    LadderEntry entry;
    if (outcome == POST_OVERFLOWED) {
        Fault fault;
        fault_set(&fault, "/score", "The player's sum would be too large for a number.");
        reply_fault(request, 422, &fault);
    } else if (ladder_require(request, &ladder, posting->player, &entry)) {
        JsonWriter *writer = outcome == POST_ADDED ? reply_new_entry(request, &view, entry.player)
                                                   : reply_json(request, 200);
        json_begin_object(writer, NULL);
        json_write_text(writer, "id", entry.player);
        write_entry_members(writer, database, &entry);
        board_write_season_id(writer, "season", &view.board, view.ladder.season);
        json_write_bool(writer, "changed", outcome != POST_UNCHANGED);
        json_end_object(writer);
    }
}

void post_score(Request *request)
{
    Posting *posting = REQUEST_NEW(request, Posting);
    posting->choice.is_in_body = true;
    if (request_body(request, &posting_shape, posting)) {
        request_write_once(request, write_posting, NULL, posting);
    }
}

static void write_removal(Request *request, Database *database, void *state)
{
    const BoardChoice *choice = state;
    BoardView view;
    if (!board_view_to_change(request, database, *choice, &view)) {
        return;
    }
    Ladder ladder = ladder_lock(database, view.ladder);
    LadderEntry entry;
    if (ladder_require(request, &ladder, request_parameter(request, "player"), &entry)) {
        ladder_remove(&ladder, entry.player);
        reply_empty(request);
    }
}

void delete_score(Request *request)
{
    BoardChoice *choice = REQUEST_NEW(request, BoardChoice);
    if (request_query(request, &choice_shape, choice)) {
        request_write(request, write_removal, NULL, choice);
    }
}
