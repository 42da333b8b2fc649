/* Playing over WebSocket, where each message is one packet. A browser cannot read the status of a
 * refused handshake, so a refusal that it must act on is an accepted stream that ends at once. */
#include "lookup.h"
#include "match_room.h"
#include "play.h"

static void send_packet(void *stream, Bytes packet)
{
    stream_send(stream, packet);
}

static void end_stream(void *stream, PlayPeer *peer, const char *reason)
{
    play_peer_destroy(peer);
    stream_end(stream, reason);
}

static const Transport websocket = {send_packet, end_stream};

static void refuse(Request *request, const char *reason)
{
    stream_end(reply_stream(request, NULL), reason);
}

typedef struct {
    bool is_found;
    StoredMatch stored;
} Past;

static void read_match(Request *request, Database *database, void *state)
{
    Past *past = state;
    const char *id = request_parameter(request, "id");
    past->is_found = archive_find(database, id, PART_FRAME, &past->stored) &&
                     (!past->stored.invitation ||
                      archive_has_player(database, id, request_caller(request).subject));
}

static void refuse_as_over(Request *request, void *state)
{
    const Past *past = state;
    if (!past->is_found) {
        refuse(request, "no_seat");
    } else if (lookup_check_concluded(request, &past->stored)) {
        refuse(request, match_state_names[past->stored.state]);
    }
}

static void accept_player(Request *request, Room *room, const char *player)
{
    Stream *stream = reply_stream(request, room);
    stream_skip_frames(stream);
    if (stream_form(stream) == FORM_BINARY) {
        play_join(match_room_play(room), player, &websocket, stream);
    } else {
        stream_end(stream, "needs_binary_form");
    }
}

void play_over_websocket(Request *request)
{
    PlayHandshake handshake;
    if (!request_query(request, &play_handshake_shape, &handshake)) {
        return;
    }
    const char *player = request_caller(request).subject;
    Room *room = match_room_find(request_server(request), request_parameter(request, "id"));
    if (handshake.version != PLAY_VERSION) {
        refuse(request, "unsupported_version");
    } else if (!room) {
        request_read(request, read_match, refuse_as_over, REQUEST_NEW(request, Past));
    } else if (play_seat_of(match_room_play(room), player) == NOBODY) {
        refuse(request, "no_seat");
    } else {
        accept_player(request, room, player);
    }
}
