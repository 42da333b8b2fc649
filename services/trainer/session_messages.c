#include "session_messages.h"

#include "content/run_json.h"

typedef struct {
    double at;
    bool has_at;
    double yaw;
    double pitch;
    bool shot;
    bool beam;
} GivenSample;

typedef struct {
    int type;
    int64_t seq;
    GivenSample samples[SESSION_MAX_BATCH];
    int count;
} GivenBatch;

static const JsonField sample_fields[] = {
    FIELD_DOUBLE(GivenSample, at, RANGE(-10, MODE_MAX_SECONDS + 100), GIVEN(GivenSample, has_at)),
    FIELD_DOUBLE(GivenSample, yaw, RANGE(-360, 360), REQUIRED),
    FIELD_DOUBLE(GivenSample, pitch, RANGE(-90, 90), REQUIRED),
    FIELD_BOOL(GivenSample, shot),
    FIELD_BOOL(GivenSample, beam),
};
static const JsonShape sample_shape = SHAPE(GivenSample, sample_fields);

static Sample sample_of(const GivenSample *given)
{
    return (Sample){
        .at = given->has_at ? millis_from_seconds(given->at) : MILLIS_NEVER,
        .yaw = round_to_int(given->yaw * SAMPLE_UNITS_A_DEGREE),
        .pitch = round_to_int(given->pitch * SAMPLE_UNITS_A_DEGREE),
        .shot = given->shot,
        .beam = given->beam,
    };
}

static bool check_order(void *object, Region *region, Fault *fault)
{
    (void)region;
    const GivenBatch *batch = object;
    for (int i = 1; i < batch->count; i++) {
        if (sample_of(&batch->samples[i]).at < sample_of(&batch->samples[i - 1]).at) {
            fault_set(fault, "", "This is earlier than the sample before it. Send them in order.");
            return fault_within(fault, "/samples/%d/at", i);
        }
    }
    return true;
}

static const char *const type_names[] = {"input"};

static const JsonField batch_fields[] = {
    FIELD_ENUM(GivenBatch, type, type_names),
    FIELD_INT64(GivenBatch, seq, AT_LEAST(1), REQUIRED),
    FIELD_ARRAY(GivenBatch, samples, count, ITEM_OBJECT(GivenSample, &sample_shape), REQUIRED,
                COUNT(0, SESSION_MAX_BATCH)),
};
static const JsonShape batch_shape = SHAPE(GivenBatch, batch_fields, .check = check_order);

static JsonWriter begin_message(Buffer *message, const char *type)
{
    JsonWriter writer = {.buffer = message};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", type);
    return writer;
}

static void write_ack(const Session *session, int64_t seq, BatchReceipt receipt, Buffer *message)
{
    JsonWriter writer = begin_message(message, "ack");
    json_write_int(&writer, "seq", seq);
    json_write_bool(&writer, "repeated", receipt.verdict == BATCH_REPEATED);
    run_write_time(&writer, "time", session->time);
    json_write_int(&writer, "accepted", receipt.accepted);
    json_write_int(&writer, "late", receipt.late);
    json_write_int(&writer, "early", receipt.early);
    json_write_int(&writer, "shots_too_fast", receipt.shots_too_fast);
    json_write_int(&writer, "score", run_stats(session_run(session))->score);
    json_end_object(&writer);
}

int session_messages_take_input(Session *session, int64_t wall, const json_t *document, Buffer *ack,
                                Fault *fault)
{
    GivenBatch given = {0};
    Region region = {0};
    bool decoded = json_decode(&batch_shape, document, &given, &region, fault);
    region_free(&region);
    if (!decoded) {
        return 422;
    }
    Sample samples[SESSION_MAX_BATCH];
    for (int i = 0; i < given.count; i++) {
        samples[i] = sample_of(&given.samples[i]);
    }
    BatchReceipt receipt =
        session_take_batch(session, wall, (SessionBatch){given.seq, samples, given.count});
    if (receipt.verdict == BATCH_AFTER_THE_END) {
        fault_set(fault, "", "This session takes no more input.");
        return 409;
    }
    if (receipt.verdict == BATCH_TOO_MANY_SAMPLES) {
        fault_set(fault, "/samples", "A session takes %d samples a second. Send fewer.",
                  SESSION_SAMPLES_A_SECOND);
        return 429;
    }
    write_ack(session, given.seq, receipt, ack);
    return 0;
}

static void write_areas(JsonWriter *writer, const Run *run)
{
    static const char letters[] = {
        [AREA_FREE] = '.',   [AREA_ACTIVATED] = 'A', [AREA_DEACTIVATED] = 'D',
        [AREA_RECENT] = 'R', [AREA_COVERED] = 'C',   [AREA_UNUSED] = '_',
    };
    const Layout *layout = run_layout(run);
    AreaState states[AREA_ROWS][AREA_COLUMNS];
    run_area_states(run, states);
    json_begin_array(writer, "areas");
    for (int row = 0; row < layout->rows; row++) {
        char line[AREA_COLUMNS + 1] = {0};
        for (int column = 0; column < layout->columns; column++) {
            line[column] = letters[states[row][column]];
        }
        json_write_text(writer, NULL, line);
    }
    json_end_array(writer);
}

void session_messages_write_debug(const Session *session, Buffer *message)
{
    const Run *run = session_run(session);
    JsonWriter writer = begin_message(message, "debug");
    run_write_time(&writer, "time", session->time);
    write_areas(&writer, run);
    run_write_bounds(&writer, "bounds", run_layout(run), run_bounds(run));
    json_write_int(&writer, "region", session->last_region);
    json_begin_array(&writer, "values");
    for (int next = 0; next < REGIONS; next++) {
        json_write_float(&writer, NULL, run_table(run)->values[session->last_region][next]);
    }
    json_end_array(&writer);
    json_end_object(&writer);
}
