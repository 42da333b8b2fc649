/* A desk's stream: its whole view whenever that changes, and commands with their results. */
#include "desk_queue.h"

#include "json/parse.h"

static JsonWriter begin_message(StreamForm form, const char *type, Buffer *out)
{
    if (form == FORM_BINARY) {
        buffer_append_byte(out, MESSAGE_JSON);
    }
    JsonWriter writer = {.buffer = out};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", type);
    return writer;
}

void desk_encode(Room *room, StreamForm form, Buffer *out)
{
    const Desk *desk = room_state(room);
    JsonWriter writer = begin_message(form, "keyframe", out);
    json_write_raw(&writer, desk->kind->room.name, buffer_bytes(&desk->view));
    json_end_object(&writer);
}

static void answer(Desk *desk, Job *job)
{
    (void)desk;
    if (!job->stream) {
        return;
    }
    Buffer message = {0};
    JsonWriter writer =
        begin_message(stream_form(job->stream), job->has_failed ? "problem" : "result", &message);
    json_write_value(&writer, "id", json_object_get(job->message, "id"));
    json_write_int(&writer, "status", job->call.status);
    if (job->has_failed) {
        json_write_text(&writer, "detail", job->call.fault.detail);
        json_write_text(&writer, "pointer", job->call.fault.pointer);
    } else {
        json_write_raw(&writer, "body", buffer_bytes(&job->result));
    }
    json_end_object(&writer);
    stream_send(job->stream, buffer_bytes(&message));
    buffer_free(&message);
}

typedef struct {
    const json_t *id;
    const char *command;
    int64_t resident;
    bool has_resident;
    const json_t *body;
} Message;

static const JsonField message_fields[] = {
    FIELD_RAW(Message, id),
    FIELD_NAME(Message, command, REQUIRED),
    FIELD_INT64(Message, resident, GIVEN(Message, has_resident)),
    FIELD_RAW(Message, body),
};
static const JsonShape message_shape = SHAPE(Message, message_fields);

/* Even a small message takes too much, when every desk may have a queue of them. */
static bool hold_message(const Desk *desk, Bytes text, Job *job)
{
    return !(desk->current && budget_is_spent(desk->server, BUDGET_BUFFERS)) &&
           budget_try_hold(desk->server, BUDGET_BUFFERS, &job->held_bytes, json_weight(text));
}

/* Gives the status of a refusal, or 0. */
static int read_message(const Desk *desk, Bytes text, Job *job)
{
    Fault *fault = &job->call.fault;
    Message message = {0};
    if (!hold_message(desk, text, job)) {
        fault_set(fault, "",
                  "The service has no memory to spare for this message (--max-buffered-bytes).");
        return 503;
    }
    job->message = json_parse(text, JSON_DEFAULT_DEPTH, fault);
    if (!job->message ||
        !json_decode(&message_shape, job->message, &message, &job->region, fault)) {
        return job->message ? 422 : 400;
    }
    job->command = desk_find_command(desk->kind, message.command, fault);
    if (!job->command) {
        fault_within(fault, "/command");
        return 422;
    }
    if (!desk_admits(desk, job->command->audience, stream_caller(job->stream))) {
        fault_set(
            fault, "",
            "This stream may not give that command. Connect with the ticket of the %s's owner.",
            desk->kind->room.name);
        return 403;
    }
    if (!message.body) {
        json_object_set_new(job->message, "body", json_object());
    }
    job->call.body = json_object_get(job->message, "body");
    if (message.has_resident) {
        job->call.subject = region_format(&job->region, "%lld", (long long)message.resident);
    }
    return 0;
}

void desk_receive(Room *room, Stream *stream, Bytes message)
{
    Desk *desk = room_state(room);
    Job job = {.stream = stream, .finish = answer};
    job.call.status = read_message(desk, message, &job);
    job.has_failed = job.call.status != 0;
    desk_submit(desk, job);
}

void desk_leave(Room *room, Stream *stream)
{
    Desk *desk = room_state(room);
    if (desk->current && desk->current->stream == stream) {
        desk->current->stream = NULL;
    }
    for (Job *job = TAILQ_FIRST(&desk->jobs); job; job = TAILQ_NEXT(job, link)) {
        job->stream = job->stream == stream ? NULL : job->stream;
    }
}
