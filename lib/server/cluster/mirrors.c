/* A mirror stands for a peer's room, so that its streams are served as any others are: they share
 * each delta, and one that falls behind gets a keyframe, which the owner is asked for. */
#include "base/memory.h"
#include "server/cluster/state.h"

typedef struct {
    Numbered numbered;
    Peer *peer;
    StreamForm form;
    bool wants_keyframe;
    Room room;
} Mirror;

static void ask_for_keyframe(Room *room, StreamForm form, Buffer *out)
{
    (void)form;
    (void)out;
    Mirror *mirror = room_state(room);
    if (!mirror->wants_keyframe) {
        mirror->wants_keyframe = true;
        peer_say_of(mirror->peer, SAY_WANT_KEYFRAME, mirror->numbered.number);
    }
}

static void leave(Room *room, Stream *stream)
{
    Mirror *mirror = room_state(room);
    relay_leave(stream);
    if (room_stream_count(room) == 0) {
        numbers_remove(&mirror->numbered);
        feed_free(room);
        free(mirror);
    }
}

static const RoomKind mirror_kind = {
    .name = "mirror",
    .encode_keyframe = ask_for_keyframe,
    .receive = relay_receive,
    .leave = leave,
};

static void move_to_frame(Mirror *mirror, uint64_t frame)
{
    Feed *feed = &mirror->room.feed;
    if (feed->frame != frame) {
        feed->frame = frame;
        feed->deltas[mirror->form].size = 0;
        feed->keyframes[mirror->form].size = 0;
    }
}

Room *mirror_open(Peer *peer, uint64_t audience, StreamForm form, uint64_t frame)
{
    Mirror *mirror = numbers_find(&peer->mirrors, audience);
    if (!mirror) {
        mirror = NEW(Mirror);
        *mirror = (Mirror){{audience}, peer, form};
        mirror->room = (Room){peer->cluster->server, &mirror_kind, mirror};
        TAILQ_INIT(&mirror->room.feed.streams);
        numbers_add(&peer->mirrors, &mirror->numbered);
    }
    move_to_frame(mirror, frame);
    return &mirror->room;
}

static void take_frame(Mirror *mirror, Buffer *kept, Message *message)
{
    move_to_frame(mirror, take_number(message));
    Bytes frame = take_bytes(message);
    stream_begin_message(kept);
    buffer_append(kept, frame.data, frame.size);
    feed_serve(&mirror->room);
}

void mirrors_hear_keyframe(Peer *peer, Message *message)
{
    Mirror *mirror = numbers_find(&peer->mirrors, take_number(message));
    if (mirror) {
        mirror->wants_keyframe = false;
        take_frame(mirror, &mirror->room.feed.keyframes[mirror->form], message);
    }
}

void mirrors_hear_delta(Peer *peer, Message *message)
{
    Mirror *mirror = numbers_find(&peer->mirrors, take_number(message));
    if (mirror) {
        take_frame(mirror, &mirror->room.feed.deltas[mirror->form], message);
    }
}
