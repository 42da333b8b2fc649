#include "server/forms.h"

#include "wire/frame.h"
#include "json/frame.h"
#include "json/writer.h"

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

void form_send_problem(Stream *stream, int status, const Fault *fault)
{
    Buffer message = {0};
    JsonWriter writer = {.buffer = &message};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", "problem");
    json_write_int(&writer, "status", status);
    json_write_text(&writer, "detail", fault->detail);
    json_write_text(&writer, "pointer", fault->pointer);
    json_end_object(&writer);
    form_send_json(stream, buffer_bytes(&message));
    buffer_free(&message);
}
