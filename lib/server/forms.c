#include "server/forms.h"

#include "wire/frame.h"
#include "json/frame.h"

void form_encode_frame(StreamForm form, const Snapshot *baseline, const Snapshot *frame,
                       Buffer *out)
{
    if (form == FORM_JSON) {
        json_frame_encode(baseline, frame, out);
    } else {
        frame_encode(baseline, frame, out);
    }
}

void form_send_keyframe(Stream *stream, Bytes keyframe)
{
    if (stream_form(stream) == FORM_BINARY) {
        stream_send(stream, keyframe);
        return;
    }
    FrameDecoder decoder = {0};
    Buffer message = {0};
    if (frame_decode(&decoder, keyframe)) {
        json_frame_encode(NULL, decoder.current, &message);
        stream_send(stream, buffer_bytes(&message));
    }
    buffer_free(&message);
    frame_decoder_free(&decoder);
}

void form_send_json(Stream *stream, Bytes json)
{
    Buffer message = {0};
    if (stream_form(stream) == FORM_BINARY) {
        buffer_append_byte(&message, MESSAGE_JSON);
    }
    buffer_append(&message, json.data, json.size);
    stream_send(stream, buffer_bytes(&message));
    buffer_free(&message);
}
