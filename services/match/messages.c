#include "messages.h"

void messages_send_json(Stream *stream, Bytes json)
{
    Buffer message = {0};
    if (stream_form(stream) == FORM_BINARY) {
        buffer_append_byte(&message, MESSAGE_JSON);
    }
    buffer_append(&message, json.data, json.size);
    stream_send(stream, buffer_bytes(&message));
    buffer_free(&message);
}

void messages_send_directive(Stream *stream, Bytes directive)
{
    Buffer message = {0};
    JsonWriter writer = {.buffer = &message};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", "directive");
    json_write_raw(&writer, "directive", directive);
    json_end_object(&writer);
    messages_send_json(stream, buffer_bytes(&message));
    buffer_free(&message);
}
