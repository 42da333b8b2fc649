#include "content/simulation.h"

#include "content/run_json.h"

typedef struct {
    Millis at;
    Millis until;
    RangeVector position;
    float radius;
    int region;
} Spawn;

typedef struct {
    Millis at;
    Millis beat;
    int target_id;
    int region;
    RunEventType verdict; /* RUN_ACTIVATED until it has one. */
} Activation;

typedef struct {
    Buffer spawns; /* In the order of their ids. */
    Buffer activations;
    Buffer events; /* JSON */
    JsonWriter event_writer;
    int event_count;
} Record;

static int spawn_count(const Record *record)
{
    return (int)(record->spawns.size / sizeof(Spawn));
}

static int activation_count(const Record *record)
{
    return (int)(record->activations.size / sizeof(Activation));
}

static void note_verdict(Record *record, const RunEvent *event)
{
    Activation *activations = (Activation *)record->activations.data;
    for (int i = activation_count(record) - 1; i >= 0; i--) {
        if (activations[i].target_id == event->target.id &&
            activations[i].at == event->target.course.since) {
            activations[i].verdict = event->type;
            return;
        }
    }
}

static void note(Record *record, const Run *run, const RunEvent *event)
{
    const Target *target = &event->target;
    if (event->type == RUN_SPAWNED) {
        Spawn spawn = {event->at, run_duration(run), target->course.position,
                       course_radius(&target->course, event->at), target->region};
        buffer_append(&record->spawns, &spawn, sizeof spawn);
    } else if (event->type == RUN_ACTIVATED) {
        Activation activation = {event->at, target->beat, target->id, target->region, event->type};
        buffer_append(&record->activations, &activation, sizeof activation);
    } else if (event->type == RUN_DESTROYED && target->id <= spawn_count(record)) {
        ((Spawn *)record->spawns.data)[target->id - 1].until = event->at;
    } else if (event->type == RUN_HIT || event->type == RUN_MISSED) {
        note_verdict(record, event);
    }
}

static bool play(const Simulation *simulation, Run *run, int most_items, Record *record)
{
    PlayerModel *player = player_model_create(&simulation->player, simulation->seed, run);
    bool fits = true;
    for (bool goes_on = true; goes_on && fits;) {
        goes_on = player_model_step(player);
        RunEvents events = run_events(run);
        for (int i = 0; i < events.count; i++) {
            note(record, run, &events.items[i]);
            /* Tracking gives an event for every frame, which no preview needs. */
            if (simulation->lists_events && events.items[i].type != RUN_TRACKED) {
                run_write_event(&record->event_writer, NULL, run, &events.items[i]);
                record->event_count++;
            }
        }
        run_clear_events(run);
        int items = max_int(spawn_count(record), activation_count(record));
        fits = max_int(items, record->event_count) <= most_items;
    }
    player_model_destroy(player);
    return fits;
}

static void write_spawns(JsonWriter *writer, const Record *record)
{
    const Spawn *spawns = (const Spawn *)record->spawns.data;
    json_begin_array(writer, "spawns");
    for (int i = 0; i < spawn_count(record); i++) {
        json_begin_object(writer, NULL);
        json_write_int(writer, "id", i + 1);
        run_write_time(writer, "at", spawns[i].at);
        run_write_time(writer, "until", spawns[i].until);
        run_write_vector(writer, "position", spawns[i].position);
        json_write_float(writer, "radius", spawns[i].radius);
        run_write_region(writer, "region", spawns[i].region);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_activations(JsonWriter *writer, const Record *record)
{
    const Activation *activations = (const Activation *)record->activations.data;
    json_begin_array(writer, "activations");
    for (int i = 0; i < activation_count(record); i++) {
        json_begin_object(writer, NULL);
        json_write_int(writer, "target", activations[i].target_id);
        run_write_time(writer, "at", activations[i].at);
        run_write_time(writer, "beat", activations[i].beat);
        run_write_region(writer, "region", activations[i].region);
        if (activations[i].verdict == RUN_ACTIVATED) {
            json_write_null(writer, "hit");
        } else {
            json_write_bool(writer, "hit", activations[i].verdict == RUN_HIT);
        }
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_reply(JsonWriter *writer, const Simulation *simulation, const Run *run,
                        const Record *record)
{
    const Layout *layout = run_layout(run);
    json_begin_object(writer, NULL);
    json_write_int(writer, "seed", (int64_t)simulation->seed);
    run_write_time(writer, "seconds", run_duration(run));
    run_write_layout(writer, "layout", layout);
    run_write_bounds(writer, "starting_bounds", layout, layout_bounds(layout, run_mode(run), 0));
    run_write_stats(writer, "stats", run_stats(run));
    write_spawns(writer, record);
    write_activations(writer, record);
    run_write_table(writer, "q_values", run_table(run));
    if (simulation->lists_events) {
        json_write_raw(writer, "events", buffer_bytes(&record->events));
    }
    json_end_object(writer);
}

bool simulation_play(const Simulation *simulation, const ModeDocument *mode, int most_items,
                     JsonWriter *writer)
{
    Mode rules = mode->rules;
    rules.beat.tempo = simulation->tempo > 0 ? simulation->tempo : rules.beat.tempo;
    Run *run = run_create((RunDefinition){
        .mode = &rules,
        .seed = simulation->seed,
        .duration = millis_from_seconds(simulation->seconds),
        .beats = simulation->beats,
        .beat_count = simulation->beat_count,
        .steers = simulation->learning,
    });
    Record record = {.event_writer.buffer = &record.events};
    json_begin_array(&record.event_writer, NULL);
    bool fits = play(simulation, run, most_items, &record);
    json_end_array(&record.event_writer);
    if (fits) {
        write_reply(writer, simulation, run, &record);
    }
    buffer_free(&record.spawns);
    buffer_free(&record.activations);
    buffer_free(&record.events);
    run_destroy(run);
    return fits;
}
