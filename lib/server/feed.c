/* A room's frames on their way to its streams. A large audience is served in slices, one for each
 * turn of the loop, so that it makes no tick late. */
#include "server/state.h"

enum {
    STREAMS_IN_SLICE = 64
};

static void encode(Room *room, RoomEncoder *encoder, StreamForm form, Buffer *message)
{
    stream_begin_message(message);
    encoder(room, form, message);
}

Buffer *feed_keyframe(Room *room, StreamForm form)
{
    Buffer *message = &room->feed.keyframes[form];
    if (message->size == 0) {
        encode(room, room->kind->encode_keyframe, form, message);
        message->size = message->size > WEBSOCKET_HEADROOM ? message->size : 0;
    }
    return message;
}

bool feed_bring_up_to_date(Stream *stream)
{
    Room *room = stream->room;
    Feed *feed = &room->feed;
    if (stream->frame == feed->frame || stream->skips_frames) {
        return false;
    }
    uint64_t missed = stream->frame == 0 ? 0 : feed->frame - stream->frame - 1;
    Buffer *message = &feed->deltas[stream->form];
    if (stream->frame == 0 || missed > 0 || message->size == 0) {
        message = feed_keyframe(room, stream->form);
    }
    if (message->size == 0 || !stream_has_memory_for(stream, message->size)) {
        return false;
    }
    stream_send_message(stream, message);
    stream->frame = feed->frame;
    room->server->streams.sent_frames++;
    room->server->streams.skipped_frames += missed;
    return true;
}

void feed_offer(Stream *stream)
{
    if (stream->room && outlet_wants_frame(&stream->outlet) && feed_bring_up_to_date(stream)) {
        outlet_count_frame(&stream->outlet);
    }
}

static void stop_owing(Room *room)
{
    if (room->feed.is_owing) {
        TAILQ_REMOVE(&room->server->streams.owing, room, feed.owing_link);
        room->feed.is_owing = false;
    }
}

static void serve_next_room(uv_idle_t *handle);

static void serve_slice(Room *room)
{
    Feed *feed = &room->feed;
    for (int i = 0; i < STREAMS_IN_SLICE && feed->next_owed; i++) {
        Stream *stream = feed->next_owed;
        feed->next_owed = TAILQ_NEXT(stream, room_link);
        feed_offer(stream);
    }
    stop_owing(room);
    if (feed->next_owed) {
        Streams *streams = &room->server->streams;
        TAILQ_INSERT_TAIL(&streams->owing, room, feed.owing_link);
        feed->is_owing = true;
        uv_idle_start(&streams->fan_out, serve_next_room);
    }
}

static void serve_next_room(uv_idle_t *handle)
{
    Server *server = handle->data;
    Room *room = TAILQ_FIRST(&server->streams.owing);
    if (room) {
        serve_slice(room);
    } else {
        uv_idle_stop(handle);
    }
}

/* Those whom the last frame never reached go first, so that an overload starves nobody. */
static void start_with_the_owed(Feed *feed)
{
    while (feed->next_owed && TAILQ_FIRST(&feed->streams) != feed->next_owed) {
        Stream *served = TAILQ_FIRST(&feed->streams);
        TAILQ_REMOVE(&feed->streams, served, room_link);
        TAILQ_INSERT_TAIL(&feed->streams, served, room_link);
    }
    feed->next_owed = TAILQ_FIRST(&feed->streams);
}

void feed_serve(Room *room)
{
    start_with_the_owed(&room->feed);
    serve_slice(room);
}

void feed_release(Room *room)
{
    if (room->feed.is_held && !room->closed) {
        room->feed.is_held = false;
        feed_serve(room);
    }
}

void room_publish(Room *room)
{
    Feed *feed = &room->feed;
    if (room->closed) {
        return;
    }
    feed_release(room);
    feed->frame++;
    for (StreamForm form = 0; form < FORM_COUNT; form++) {
        feed->keyframes[form].size = 0;
        if (feed->listeners[form] > 0 && feed->frame > 1) {
            encode(room, room->kind->encode_delta, form, &feed->deltas[form]);
        }
    }
    if (!LIST_EMPTY(&feed->audiences)) {
        proxies_publish(room);
    }
    feed->is_held = true;
    if (!room->server->rooms.is_ticking) {
        feed_release(room);
    }
}

int room_stream_count(const Room *room)
{
    return room->feed.stream_count;
}

void feed_join(Room *room, Stream *stream)
{
    stream->room = room;
    room->feed.stream_count++;
    room->feed.listeners[stream->form] += !stream->skips_frames;
    TAILQ_INSERT_TAIL(&room->feed.streams, stream, room_link);
}

void stream_skip_frames(Stream *stream)
{
    if (stream->room && !stream->skips_frames) {
        stream->room->feed.listeners[stream->form]--;
        if (stream->proxy) {
            proxy_skip_frames(stream);
        }
    }
    stream->skips_frames = true;
}

void feed_leave(Stream *stream)
{
    Room *room = stream->room;
    Feed *feed = &room->feed;
    if (feed->next_owed == stream) {
        feed->next_owed = TAILQ_NEXT(stream, room_link);
    }
    TAILQ_REMOVE(&feed->streams, stream, room_link);
    feed->stream_count--;
    feed->listeners[stream->form] -= !stream->skips_frames;
    stream->room = NULL;
    if (room->kind->leave) {
        room->kind->leave(room, stream);
    }
}

void feed_free(Room *room)
{
    stop_owing(room);
    for (StreamForm form = 0; form < FORM_COUNT; form++) {
        buffer_free(&room->feed.deltas[form]);
        buffer_free(&room->feed.keyframes[form]);
    }
}
