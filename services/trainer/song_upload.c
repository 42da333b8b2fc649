/* Uploading a song: check the quota, analyse on a worker, and store. */
#include "content/song.h"
#include "handlers.h"
#include "options.h"
#include "runtime/clock.h"
#include "server/room.h"
#include "songs.h"
#include "stored_song.h"
#include "trainer/beats/analysis.h"

enum {
    PART_BYTES = 1024 * 1024
};

typedef struct {
    char id[ID_SIZE];
    const char *owner;
    const char *name;
    Song song;
    Buffer summary;
    Buffer rhythm;
} Upload;

static const JsonField query_fields[] = {
    FIELD_NAME(Upload, name, LENGTH(1, AUDIO_TITLE_SIZE - 1)),
};
static const JsonShape query_shape = SHAPE(Upload, query_fields);

/* Anyone can become a guest, so a quota for each player would not bound the disk by itself. */
static bool check_quota(Request *request, Database *database, const char *owner)
{
    if (!*owner) {
        return true;
    }
    const Row *counts =
        database_query(database,
                       "SELECT (SELECT COUNT(*) FROM songs WHERE owner = $1) AS own,"
                       " (SELECT COUNT(*) FROM songs WHERE owner > '') AS everyones",
                       sql_text(owner));
    if (!counts) {
        return false;
    }
    if (row_int(counts, "own") >= trainer_options.max_player_songs) {
        return reply_over_limit(request, 429, &trainer_options.max_player_songs,
                                "You have no room for another song. Delete one first.");
    }
    return row_int(counts, "everyones") < trainer_options.max_total_player_songs ||
           reply_over_limit(request, 503, &trainer_options.max_total_player_songs,
                            "The service has no room for more songs from players.");
}

/* ---- The summary ---- */

static void write_warning(JsonWriter *writer, const char *code, const char *detail)
{
    json_begin_object(writer, NULL);
    json_write_text(writer, "code", code);
    json_write_text(writer, "detail", detail);
    json_end_object(writer);
}

static void write_warnings(JsonWriter *writer, const Song *song, Region *region)
{
    json_begin_array(writer, "warnings");
    if (song->audio.is_cut_off) {
        write_warning(writer, "cut_off",
                      region_format(region,
                                    "The file is cut off or damaged. The %g seconds that could be "
                                    "decoded were analysed.",
                                    song->milliseconds / 1000.0));
    }
    if (song->audio.holds_more) {
        write_warning(writer, "partly_read",
                      region_format(region,
                                    "Only the first %g seconds were analysed. The file is damaged "
                                    "there, or is several joined end to end. Export it again from "
                                    "an audio editor.",
                                    song->milliseconds / 1000.0));
    }
    if (song->audio.bad_samples > 0) {
        write_warning(writer, "bad_samples",
                      region_format(region,
                                    "Samples that are NaN, infinite or far out of range were read "
                                    "as silence: %lld in all.",
                                    (long long)song->audio.bad_samples));
    }
    if (song->rhythm.beats.count == 0) {
        write_warning(writer, "no_beat",
                      "No steady beat was found. Play to the song's onsets, or to a fixed tempo.");
    }
    json_end_array(writer);
}

static void write_summary(Request *request, Upload *upload)
{
    const Song *song = &upload->song;
    JsonWriter writer = {.buffer = &upload->summary};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "id", upload->id);
    json_write_text(&writer, "name", upload->name);
    json_write_text(&writer, "owner", *upload->owner ? upload->owner : NULL);
    json_write_time(&writer, "created_at", clock_unix_milliseconds());
    json_write_text(&writer, "media_type", song->audio.media_type);
    json_write_int(&writer, "bytes", (int64_t)request_bytes(request).size);
    json_write_double(&writer, "seconds", song->milliseconds / 1000.0);
    if (song->rhythm.beats.count > 0) {
        json_write_double(&writer, "tempo", rhythm_tempo(&song->rhythm));
    } else {
        json_write_null(&writer, "tempo");
    }
    json_write_int(&writer, "analysis_version", ANALYSIS_VERSION);
    write_warnings(&writer, song, request_region(request));
    json_end_object(&writer);
}

/* ---- The steps, last first ---- */

static void write_song(Request *request, Database *database, void *state)
{
    Upload *upload = state;
    if (!check_quota(request, database, upload->owner)) {
        return;
    }
    Bytes file = request_bytes(request);
    const char *summary = buffer_text(&upload->summary);
    database_run(database,
                 "INSERT INTO songs (id, owner, name, media_type, bytes, milliseconds,"
                 " analysis_version, summary, rhythm) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
                 sql_text(upload->id), sql_text(upload->owner), sql_text(upload->name),
                 sql_text(upload->song.audio.media_type), sql_int((int64_t)file.size),
                 sql_int(upload->song.milliseconds), sql_int(ANALYSIS_VERSION), sql_text(summary),
                 sql_blob(buffer_bytes(&upload->rhythm)));
    for (size_t start = 0; start < file.size; start += PART_BYTES) {
        size_t left = file.size - start;
        Bytes part = {file.data + start, left < PART_BYTES ? left : PART_BYTES};
        database_run(database, "INSERT INTO song_parts (song_id, start, audio) VALUES ($1, $2, $3)",
                     sql_text(upload->id), sql_int((int64_t)start), sql_blob(part));
    }
    songs_write(reply_created(request, "/v1/songs/%s", upload->id), summary,
                upload->song.rhythm.beats);
}

static void store_song(Request *request, void *upload)
{
    request_write(request, write_song, NULL, upload);
}

static bool is_stopping(const void *server)
{
    return server_is_stopping(server);
}

static void analyse(Request *request, void *state)
{
    Upload *upload = state;
    SongLimits limits = {trainer_options.max_song_seconds, is_stopping, request_server(request)};
    Fault fault;
    switch (
        song_read(request_bytes(request), limits, &upload->song, request_region(request), &fault)) {
    case SONG_UNUSABLE:
        reply_problem(request, 422, "%s", fault.detail);
        break;
    case SONG_TOO_LONG:
        reply_over_limit(request, 422, &trainer_options.max_song_seconds,
                         "The song lasts too many seconds.");
        break;
    case SONG_STOPPED:
        reply_problem(request, 503, "The service is stopping. Upload the song again.");
        break;
    case SONG_READ:
        if (!upload->name) {
            upload->name = *upload->song.audio.title ? upload->song.audio.title : "Untitled";
        }
        write_summary(request, upload);
        rhythm_encode(&upload->song.rhythm, &upload->rhythm);
        break;
    }
}

static void start_analysing(Request *request, void *upload)
{
    request_work(request, LANE_LONG, analyse, store_song, upload);
}

/* This spares the analysis of a song that has no room. The check that counts is write_song's. */
static void read_quota(Request *request, Database *database, void *state)
{
    const Upload *upload = state;
    check_quota(request, database, upload->owner);
}

static void free_upload(Request *request, void *state)
{
    (void)request;
    Upload *upload = state;
    buffer_free(&upload->summary);
    buffer_free(&upload->rhythm);
}

void upload_song(Request *request)
{
    Upload *upload = REQUEST_NEW(request, Upload);
    if (request_query(request, &query_shape, upload)) {
        id_generate(upload->id);
        upload->owner = stored_song_owner(request_caller(request));
        request_finally(request, free_upload, upload);
        request_read(request, read_quota, start_analysing, upload);
    }
}
