/* A stream is one WebSocket, usually on a room. A client that falls behind misses frames and then
 * gets a keyframe of the present, so frames never queue. Only the loop's thread may call these.
 *
 *     static void watch_match(Request *request)
 *     {
 *         Room *room = request_room(request, &match_kind);
 *         if (room) {
 *             reply_stream(request, room);
 *         }
 *     }
 */
#pragma once

#include "server/room.h"

/* Answers an HTTP_STREAM route by accepting the WebSocket. With no room, send it what there is to
 * say and end it, all in the same step. With one, the stream lasts until the kind's `leave`. */
Stream *reply_stream(Request *request, Room *room);

StreamForm stream_form(const Stream *stream);
Caller stream_caller(const Stream *stream);

/* Sends one whole message in the stream's form, to it alone, in order and never skipped. A stream
 * that lets too many of these wait is ended as "too_slow". One sent in the same step as
 * reply_stream takes the place of the room's keyframe. */
void stream_send(Stream *stream, Bytes message);

/* For a stream that is to get only what stream_send sends, and none of its room's frames. Call it
 * in the same step as reply_stream. */
void stream_skip_frames(Stream *stream);

/* Says that its handler would send a new stream all that this one needs, so that it may keep its
 * socket when its room moves to another replica, though it was sent more than frames. */
void stream_allow_resuming(Stream *stream);

/* Sends the room's latest frame if the client lacks it, then the end message, and closes. */
void stream_end(Stream *stream, const char *reason);
