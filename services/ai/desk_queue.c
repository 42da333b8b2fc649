/* A desk's jobs, one at a time: on a worker, then to the store if that changed something. */
#include "desk_queue.h"

#include "base/memory.h"
#include "base/text.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "json/names.h"
#include "json/parse.h"

enum {
    MAX_JOBS = 256,
    TICKS_PER_VIEW = 6,
    COPIES_OF_VIEW = 1 + 2 * FORM_COUNT, /* The desk's, and each form's keyframe and delta. */
};

#define LONGEST_SHORT_SECONDS 0.1

Desk *desk_new(const DeskKind *kind, Server *server, const char *id, const char *owner,
               int64_t created_at)
{
    Desk *desk = NEW(Desk);
    *desk = (Desk){.kind = kind, .server = server, .created_at = created_at};
    text_copy(desk->id, sizeof desk->id, id);
    desk->owner = owner ? memory_copy(owner, strlen(owner) + 1) : NULL;
    TAILQ_INIT(&desk->jobs);
    return desk;
}

static void unload(Desk *desk)
{
    if (desk->state) {
        desk->kind->destroy(desk->state);
    }
    desk->state = NULL;
}

void desk_free(Desk *desk)
{
    unload(desk);
    budget_hold(desk->server, BUDGET_ROOMS, &desk->held_bytes, 0);
    buffer_free(&desk->document);
    buffer_free(&desk->view);
    free(desk->owner);
    free(desk);
}

void desk_write_view(const Desk *desk, Buffer *output)
{
    JsonWriter writer = {.buffer = output};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "id", desk->id);
    json_write_text(&writer, "owner", desk->owner);
    json_write_time(&writer, "created_at", desk->created_at);
    desk->kind->show(desk->state, &writer);
    json_end_object(&writer);
}

bool desk_admits(const Desk *desk, Audience audience, Caller caller)
{
    if (caller.role == ROLE_OPERATOR || audience == AUDIENCE_ANYONE) {
        return true;
    }
    bool is_owner = desk->owner && strcmp(desk->owner, caller.subject) == 0;
    return caller.role == ROLE_PLAYER && (is_owner || audience == AUDIENCE_PLAYERS);
}

const Command *desk_find_command(const DeskKind *kind, const char *name, Fault *fault)
{
    int count = 0;
    while (kind->commands[count].name) {
        count++;
    }
    int index = json_find_name(NAME_LIST_OF(kind->commands, count, name), name, "command", fault);
    return index < 0 ? NULL : &kind->commands[index];
}

static void fail(Job *job, int status, const char *detail)
{
    job->has_failed = true;
    job->call.status = status;
    fault_set(&job->call.fault, "", "%s", detail);
}

static void finish(Desk *desk, Job *job)
{
    if (job->finish) {
        job->finish(desk, job);
    }
    json_decref(job->message);
    budget_hold(desk->server, BUDGET_BUFFERS, &job->held_bytes, 0);
    buffer_free(&job->result);
    buffer_free(&job->view);
    buffer_free(&job->saved);
    region_free(&job->region);
    free(job);
}

static Job *take_first(Desk *desk)
{
    Job *job = TAILQ_FIRST(&desk->jobs);
    TAILQ_REMOVE(&desk->jobs, job, link);
    desk->job_count--;
    return job;
}

static bool load(Desk *desk, Job *job)
{
    Fault fault;
    json_t *saved = json_parse(buffer_bytes(&desk->document), JSON_DEFAULT_DEPTH, &fault);
    desk->state = saved ? desk->kind->load(saved, &fault) : NULL;
    json_decref(saved);
    if (!desk->state) {
        fail(job, 500,
             region_format(&job->region, "This version cannot load the stored %s. At \"%s\": %s",
                           desk->kind->room.name, fault.pointer, fault.detail));
    }
    return desk->state != NULL;
}

static void count_memory(Desk *desk)
{
    size_t state = desk->state ? desk->kind->size(desk->state) : 0;
    budget_hold(desk->server, BUDGET_ROOMS, &desk->held_bytes,
                sizeof *desk + state + desk->document.size + COPIES_OF_VIEW * desk->view_bytes);
}

static void run_job(Desk *desk, Job *job)
{
    const DeskKind *kind = desk->kind;
    Call *call = &job->call;
    JsonWriter reply = {.buffer = &job->result};
    call->has_owner = desk->owner != NULL;
    call->region = &job->region;
    call->reply = &reply;
    call->status = 200;
    call->has_changed = kind->catch_up && kind->catch_up(desk->state, call);
    job->has_failed = job->command && !job->command->run(desk->state, call);
    call->status = job->has_failed && call->status == 200 ? 422 : call->status;
    call->reply = NULL;
    if (call->must_undo) {
        unload(desk);
        return;
    }

    if (call->has_changed && kind->save) {
        kind->save(desk->state, &(JsonWriter){.buffer = &job->saved});
    }
    if (!job->command || (job->wants_view && call->has_changed)) {
        desk_write_view(desk, &job->view);
    }
}

static void work(void *context)
{
    Desk *desk = context;
    Job *job = desk->current;
    /* A message that was refused still waits its turn, so that answers keep their order. */
    if (job->has_failed) {
        return;
    }
    if (budget_is_spent(desk->server, BUDGET_ROOMS)) {
        fail(job, 503, "Live rooms take all of their memory (--max-room-bytes). Delete one.");
    } else if (desk->state || load(desk, job)) {
        double start = clock_worked();
        run_job(desk, job);
        desk->is_slow = clock_worked() - start > LONGEST_SHORT_SECONDS;
    }
    if (job->wants_view && job->view.size > desk->view_bytes) {
        desk->view_bytes = job->view.size;
    }
    count_memory(desk);
}

static void start_next(Desk *desk);

static void conclude(Desk *desk)
{
    Job *job = desk->current;
    if (desk->room && job->wants_view && !job->has_failed && job->view.size > 0) {
        desk->view.size = 0;
        buffer_append(&desk->view, job->view.data, job->view.size);
        room_publish(desk->room);
    }
    finish(desk, job);
    desk->current = NULL;
    start_next(desk);
}

static bool write_state(Database *database, void *context)
{
    const Desk *desk = context;
    return database_run(database,
                        "UPDATE desks SET document = $3, revision = revision + 1 WHERE id = $1 AND "
                        "revision = $2",
                        sql_text(desk->id), sql_int(desk->revision),
                        sql_text_bytes(buffer_bytes(&desk->current->saved))) > 0;
}

/* A change that is not stored is undone, by loading again what is. */
static void after_write(void *context, const StoreOutcome *outcome)
{
    Desk *desk = context;
    Job *job = desk->current;
    if (outcome->status == STORE_OK) {
        Buffer old = desk->document;
        desk->document = job->saved;
        job->saved = old;
        desk->revision++;
    } else {
        log_warning("cannot store a change", LOG_TEXT(desk->kind->room.name, desk->id),
                    LOG_TEXT("cause", outcome->message));
        fail(job, 503, "The change could not be stored, and has not been made. Try again.");
        unload(desk);
    }
    /* It was deleted or changed behind this room, so the next request must read it afresh. */
    if (outcome->status == STORE_ROLLED_BACK && desk->room) {
        room_close(desk->room, "expired");
    }
    conclude(desk);
}

static void after_work(void *context)
{
    Desk *desk = context;
    if (desk->current->saved.size > 0) {
        store_submit(server_store(desk->server), STORE_MUST_KEEP, write_state, after_write, desk);
    } else {
        conclude(desk);
    }
}

static Lane lane_for(const Desk *desk, const Job *job)
{
    const DeskKind *kind = desk->kind;
    if (!desk->state || desk->is_slow || (kind->catch_up && kind->is_far_behind(desk->state))) {
        return LANE_LONG;
    }
    return job->command ? job->command->lane : LANE_SHORT;
}

static void start_next(Desk *desk)
{
    while (!desk->current && desk->job_count > 0) {
        Job *job = desk->current = take_first(desk);
        job->wants_view |= desk->room && room_stream_count(desk->room) > (job->stream != NULL);
        Lane lane = lane_for(desk, job);
        if (!desk->room ||
            !workers_submit(server_workers(desk->server), lane, work, after_work, desk)) {
            fail(job, 503,
                 desk->room ? "The workers are all busy." : "Its room closed first. Try again.");
            finish(desk, job);
            desk->current = NULL;
        }
    }
    if (!desk->room && !desk->current) {
        desk_free(desk);
    }
}

void desk_submit(Desk *desk, Job job)
{
    Job *queued = memory_copy(&job, sizeof job);
    if (desk->job_count == MAX_JOBS) {
        fail(queued, 503, "Too many commands are waiting. Wait for their results.");
        finish(desk, queued);
        return;
    }
    TAILQ_INSERT_TAIL(&desk->jobs, queued, link);
    desk->job_count++;
    start_next(desk);
}

void desk_tick(Room *room)
{
    Desk *desk = room_state(room);
    if (!desk->current && desk->held_bytes == 0) {
        count_memory(desk);
    }
    if (desk->kind->catch_up && ++desk->ticks % TICKS_PER_VIEW == 0 && !desk->current &&
        room_stream_count(room) > 0) {
        desk_submit(desk, (Job){0});
    }
}

void desk_close(Room *room, const char *reason)
{
    (void)reason;
    Desk *desk = room_state(room);
    desk->room = NULL;
    start_next(desk);
}
