/* POST /v1/sessions: find the mode, read the song and what is kept of the trainee, open the room,
 * store the session, and reply. */
#include <sodium.h>

#include "base/memory.h"
#include "content/run_json.h"
#include "content/run_setup.h"
#include "handlers.h"
#include "mode_lookup.h"
#include "runtime/clock.h"
#include "server/idempotency.h"
#include "session_archive.h"
#include "session_room.h"
#include "stored_song.h"
#include "stored_stats.h"

typedef struct {
    const json_t *mode;
    ModeDifficulty difficulty;
    bool has_difficulty;
    const char *name;
    double seconds; /* 0 when absent, as is the tempo. */
    float tempo;
    const char *song;
    OnsetFilter onsets;
    bool has_onsets;
    bool learning;
    uint64_t seed;
    bool has_seed;
    double countdown;
    bool paused;
} Wish;

static bool check_wish(void *object, Region *region, Fault *fault)
{
    (void)region;
    const Wish *wish = object;
    if (wish->song && wish->tempo > 0) {
        return fault_set(fault, "/tempo", "A song has its own beats. Give a tempo or a song.");
    }
    return wish->song || !wish->has_onsets ||
           fault_set(fault, "/onsets", "Onsets are those of a song. Give one in \"song\".");
}

static const JsonField wish_fields[] = {
    FIELD_RAW(Wish, mode),
    FIELD_ENUM(Wish, difficulty, mode_difficulty_names, GIVEN(Wish, has_difficulty)),
    FIELD_NAME(Wish, name),
    FIELD_DOUBLE(Wish, seconds, RANGE(1, MODE_MAX_SECONDS)),
    FIELD_FLOAT(Wish, tempo, RANGE(MODE_LEAST_TEMPO, MODE_MOST_TEMPO)),
    FIELD_NAME(Wish, song),
    FIELD_OBJECT(Wish, onsets, &onset_filter_shape, GIVEN(Wish, has_onsets)),
    FIELD_BOOL(Wish, learning),
    FIELD_UINT64(Wish, seed, GIVEN(Wish, has_seed)),
    FIELD_DOUBLE(Wish, countdown, RANGE(0, 10)),
    FIELD_BOOL(Wish, paused),
};
static const JsonShape wish_shape = SHAPE(Wish, wish_fields, .check = check_wish);

typedef struct {
    Wish wish;
    ModeDocument mode;
    bool is_standard;
    RunDefinition run;
    QTable table;
    int64_t resets;

    char id[ID_SIZE];
    SessionRecord record; /* A copy for the store's thread, since the room's may change or go. */
    Buffer setup;
    bool is_stored;
} Creation;

static const char *mode_name(const Creation *creation)
{
    /* It may call itself anything, so it must not pass for the mode of that name. */
    return json_is_object(creation->wish.mode) ? "@inline" : creation->mode.name;
}

static bool refuse(Request *request, const char *pointer, const char *detail)
{
    Fault fault;
    fault_set(&fault, pointer, "%s", detail);
    return reply_fault(request, 422, &fault);
}

/* ---- Storing ---- */

static void clean_up(Request *request, void *state)
{
    Creation *creation = state;
    LiveSession *live = session_room_find(request_server(request), creation->id);
    if (live && !creation->is_stored) {
        room_close(live->room, "not_stored");
    }
    buffer_free(&creation->setup);
}

static void note_stored(Request *request, void *state)
{
    (void)request;
    Creation *creation = state;
    creation->is_stored = true;
}

static void store(Request *request, Database *database, void *state)
{
    const Creation *creation = state;
    session_archive_add(database, &creation->record);
    session_record_write(reply_created(request, "/v1/sessions/%s", creation->id),
                         &creation->record);
}

/* ---- Building ---- */

static void write_setup(const RunDefinition *run, Buffer *out)
{
    const Mode *mode = run->mode;
    Layout layout = layout_of(mode);
    JsonWriter writer = {.buffer = out};
    json_begin_object(&writer, NULL);
    run_write_layout(&writer, "layout", &layout);
    json_write_bool(&writer, "shoots", choices_have(mode->damage.types, DAMAGE_HIT));
    json_write_bool(&writer, "tracks", choices_have(mode->damage.types, DAMAGE_TRACKING));
    json_write_int(&writer, "health", mode->target.health);
    json_write_float(&writer, "window", mode->beat.window);
    if (run->beats) {
        json_begin_array(&writer, "beats");
        for (int i = 0; i < run->beat_count; i++) {
            run_write_time(&writer, NULL, run->beats[i]);
        }
        json_end_array(&writer);
    } else {
        json_write_null(&writer, "beats");
    }
    json_end_object(&writer);
}

static const char *onsets_as_json(const OnsetFilter *filter, Region *region)
{
    Buffer json = {0};
    json_encode(&(JsonWriter){.buffer = &json}, NULL, &onset_filter_shape, filter);
    const char *text = region_text(region, buffer_text(&json));
    buffer_free(&json);
    return text;
}

/* All of its text but the setup is in the region. */
static SessionRecord describe(const Creation *creation, Caller caller, Region *region)
{
    const Wish *wish = &creation->wish;
    SessionRecord record = {
        .id = region_text(region, creation->id),
        .trainee = region_text(region, trainee_of(caller)),
        .name = region_text(region, wish->name),
        .seed = (int64_t)creation->run.seed,
        .created_at = clock_unix_milliseconds(),
    };
    ScoreBoard *board = &record.board;
    *board = score_board_standard(&creation->mode, wish->learning);
    board->mode = region_text(region, mode_name(creation));
    board->standard = creation->is_standard;
    board->milliseconds = creation->run.duration;
    board->song = wish->song ? region_text(region, wish->song) : NULL;
    board->onsets = wish->has_onsets ? onsets_as_json(&wish->onsets, region) : NULL;
    score_board_identify(board, creation->run.mode, region);
    return record;
}

static void open_room(Request *request, void *state)
{
    Creation *creation = state;
    const Wish *wish = &creation->wish;
    Caller caller = request_caller(request);
    id_generate(creation->id);
    request_finally(request, clean_up, creation);
    write_setup(&creation->run, &creation->setup);

    LiveSession *live = NEW(LiveSession);
    live->resets = creation->resets;
    run_setup_write(&creation->run, &live->run_setup);
    buffer_append(&live->setup, creation->setup.data, creation->setup.size);
    live->record = describe(creation, caller, &live->region);
    live->record.setup = buffer_bytes(&live->setup);
    SessionDefinition definition = {
        .run = creation->run,
        .countdown = millis_from_seconds(wish->countdown),
        .starts_paused = wish->paused,
        .has_chosen_seed = wish->has_seed,
    };
    live->session = session_create(definition, session_room_wall());

    creation->record = describe(creation, caller, request_region(request));
    creation->record.created_at = live->record.created_at;
    creation->record.setup = buffer_bytes(&creation->setup);
    session_record_update(&creation->record, live->session);
    if (session_room_open(request, live)) {
        request_write_once(request, store, note_stored, creation);
    }
}

/* ---- Reading ---- */

static void read_song(Request *request, Database *database, Creation *creation)
{
    const Wish *wish = &creation->wish;
    Region *region = request_region(request);
    StoredSong song;
    Fault fault;
    if (!stored_song_read(database, request_caller(request), wish->song, region, &song, &fault)) {
        refuse(request, "/song", fault.detail);
        return;
    }
    RunDefinition *run = &creation->run;
    run->duration = wish->seconds > 0 ? run->duration : MODE_MAX_SECONDS * 1000;
    run->duration = min_int(run->duration, song.milliseconds);
    Moments beats = wish->has_onsets ? rhythm_choose_onsets(&song.rhythm, wish->onsets, region)
                                     : song.rhythm.beats;
    run->beats = beats.at;
    while (run->beat_count < beats.count && beats.at[run->beat_count] < run->duration) {
        run->beat_count++;
    }
    if (run->beat_count == 0 && wish->has_onsets) {
        refuse(request, "/onsets",
               "No onset in the time played passes. Lower the threshold, or add bands.");
    } else if (run->beat_count == 0) {
        refuse(request, "/song",
               "The song has no steady beat in the time played. Play to its \"onsets\" instead.");
    }
}

static void read_stored(Request *request, Database *database, void *state)
{
    Creation *creation = state;
    const char *trainee = trainee_of(request_caller(request));
    if (!creation->wish.name) {
        const Row *known =
            database_query(database, "SELECT name FROM trainees WHERE id = $1", sql_text(trainee));
        creation->wish.name = known ? row_text(known, "name") : "Guest";
    }
    const Row *learnt = database_query(
        database, "SELECT resets, q_table FROM trainee_learning WHERE trainee = $1 AND mode = $2",
        sql_text(trainee), sql_text(mode_name(creation)));
    if (learnt) {
        creation->resets = row_int(learnt, "resets");
        stored_table_decode(row_bytes(learnt, "q_table"), &creation->table);
    }
    if (creation->wish.song) {
        read_song(request, database, creation);
    }
}

/* The built-in modes of one family are named NAME_easy, NAME and NAME_hard. */
static bool choose_difficulty(Request *request, Creation *creation)
{
    ModeDocument *mode = &creation->mode;
    ModeDifficulty wanted = creation->wish.difficulty;
    if (!creation->wish.has_difficulty || wanted == mode->difficulty) {
        return true;
    }
    if (!mode_find_builtin(mode_name(creation))) {
        return refuse(request, "/difficulty",
                      "Only a built-in mode comes in several difficulties. Leave this out.");
    }
    const char *name = mode->difficulty == DIFFICULTY_NORMAL ? mode->name : mode->base;
    if (wanted != DIFFICULTY_NORMAL) {
        name = region_format(request_region(request), "%s_%s", name, mode_difficulty_names[wanted]);
    }
    *mode = *mode_find_builtin(name);
    return true;
}

static uint64_t random_seed(void)
{
    uint64_t bits;
    randombytes_buf(&bits, sizeof bits);
    return bits >> 11; /* JSON keeps 53 bits exact. */
}

static void define_run(Request *request, void *state)
{
    Creation *creation = state;
    const Wish *wish = &creation->wish;
    if (!choose_difficulty(request, creation)) {
        return;
    }
    Mode *rules = &creation->mode.rules;
    Millis usual_duration = millis_from_seconds(rules->seconds);
    float tempo = wish->tempo > 0 ? wish->tempo : rules->beat.tempo;
    creation->run = (RunDefinition){
        .mode = rules,
        .seed = wish->has_seed ? wish->seed : random_seed(),
        .duration = wish->seconds > 0 ? millis_from_seconds(wish->seconds) : usual_duration,
        .table = &creation->table,
        .steers = wish->learning,
    };
    creation->is_standard = !json_is_object(wish->mode) && !wish->song &&
                            tempo == rules->beat.tempo && creation->run.duration == usual_duration;
    rules->beat.tempo = tempo;
    Fault fault;
    if (mode_check(rules, &fault)) {
        request_read(request, read_stored, open_room, creation);
    } else {
        refuse(request, "/tempo", fault.detail);
    }
}

static void read_wish(Request *request, void *state)
{
    Creation *creation = state;
    if (request_body(request, &wish_shape, &creation->wish)) {
        mode_lookup(request, creation->wish.mode, &creation->mode, define_run, creation);
    }
}

void create_session(Request *request)
{
    request_unless_repeated(request, read_wish, REQUEST_NEW(request, Creation));
}
