/* Reading and deleting songs. */
#include "songs.h"

#include "handlers.h"
#include "stored_song.h"

static bool find_song(Request *request, Database *database, StoredSong *song)
{
    Fault fault;
    return stored_song_read(database, request_caller(request), request_parameter(request, "id"),
                            request_region(request), song, &fault) ||
           reply_problem(request, 404, "%s", fault.detail);
}

static void write_moments(JsonWriter *writer, const char *key, Moments moments)
{
    json_begin_array(writer, key);
    for (int i = 0; i < moments.count; i++) {
        json_write_double(writer, NULL, moments.at[i] / 1000.0);
    }
    json_end_array(writer);
}

void songs_write(JsonWriter *writer, const char *summary, Moments beats)
{
    Bytes left_open = {(const uint8_t *)summary, strlen(summary) - 1};
    json_write_raw(writer, NULL, left_open);
    write_moments(writer, "beats", beats);
    json_end_object(writer);
}

static void read_list(Request *request, Database *database, void *state)
{
    Page *page = state;
    Caller caller = request_caller(request);
    SqlValue before = sql_int(page->below);
    SqlValue limit = sql_int(page->limit + 1);
    const Row *rows = caller.role == ROLE_OPERATOR
                          ? database_query(database,
                                           "SELECT number, summary FROM songs WHERE number < $1"
                                           " ORDER BY number DESC LIMIT $2",
                                           before, limit)
                          : database_query(database,
                                           "SELECT number, summary FROM songs WHERE number < $1"
                                           " AND owner IN ('', $3) ORDER BY number DESC LIMIT $2",
                                           before, limit, sql_text(stored_song_owner(caller)));
    for (const Row *row = rows; row && page_add(page, "%lld", (long long)row_int(row, "number"));
         row = row->next) {
        json_write_raw(page->writer, NULL, row_bytes(row, "summary"));
    }
    reply_page(page);
}

void list_songs(Request *request)
{
    Page *page = REQUEST_NEW(request, Page);
    if (request_page(request, NULL, NULL, page)) {
        request_read(request, read_list, NULL, page);
    }
}

static void read_song(Request *request, Database *database, void *state)
{
    (void)state;
    StoredSong song;
    if (find_song(request, database, &song)) {
        songs_write(reply_json(request, 200), song.summary, song.rhythm.beats);
    }
}

void show_song(Request *request)
{
    request_read(request, read_song, NULL, NULL);
}

static void write_deletion(Request *request, Database *database, void *state)
{
    (void)state;
    StoredSong song;
    if (!find_song(request, database, &song)) {
        return;
    }
    if (!song.is_private && request_caller(request).role != ROLE_OPERATOR) {
        reply_problem(request, 403, "This song is the operator's. A player may delete their own.");
        return;
    }
    SqlValue id = sql_text(request_parameter(request, "id"));
    database_run(database, "DELETE FROM song_parts WHERE song_id = $1", id);
    database_run(database, "DELETE FROM songs WHERE id = $1", id);
    reply_empty(request);
}

void delete_song(Request *request)
{
    request_write(request, write_deletion, NULL, NULL);
}

/* ---- Onsets ---- */

typedef struct {
    OnsetFilter filter;
    StoredSong song;
} OnsetQuery;

static void read_rhythm(Request *request, Database *database, void *state)
{
    OnsetQuery *query = state;
    find_song(request, database, &query->song);
}

static void reply_onsets(Request *request, void *state)
{
    const OnsetQuery *query = state;
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_encode_members(writer, &onset_filter_shape, &query->filter);
    write_moments(
        writer, "onsets",
        rhythm_choose_onsets(&query->song.rhythm, query->filter, request_region(request)));
    json_end_object(writer);
}

static void start_choosing(Request *request, void *query)
{
    request_work(request, LANE_SHORT, reply_onsets, NULL, query);
}

void choose_onsets(Request *request)
{
    OnsetQuery *query = REQUEST_NEW(request, OnsetQuery);
    if (request_query(request, &onset_filter_shape, &query->filter)) {
        request_read(request, read_rhythm, start_choosing, query);
    }
}

/* ---- The audio, a part in each job ---- */

typedef struct {
    StoredSong song;
    Buffer *body;
} Download;

static void read_part(Request *request, Database *database, void *state)
{
    Download *download = state;
    const Row *row = database_query(
        database, "SELECT audio FROM song_parts WHERE song_id = $1 AND start = $2",
        sql_text(request_parameter(request, "id")), sql_int((int64_t)download->body->size));
    if (row) {
        Bytes part = row_bytes(row, "audio");
        buffer_append(download->body, part.data, part.size);
    } else {
        reply_problem(request, 404, "The song has just been deleted.");
    }
}

static void continue_download(Request *request, void *state)
{
    Download *download = state;
    if (download->body->size < download->song.bytes) {
        request_read(request, read_part, continue_download, download);
    }
}

static void start_download(Request *request, void *state)
{
    Download *download = state;
    if (request_reserve_reply(request, download->song.bytes)) {
        download->body = reply_bytes(request, 200, download->song.media_type);
        buffer_reserve(download->body, download->song.bytes);
        continue_download(request, download);
    }
}

static void read_download(Request *request, Database *database, void *state)
{
    Download *download = state;
    find_song(request, database, &download->song);
}

void download_song(Request *request)
{
    request_read(request, read_download, start_download, REQUEST_NEW(request, Download));
}
