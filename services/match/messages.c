#include "messages.h"

void messages_send_directive(Stream *stream, Bytes directive)
{
    Buffer message = {0};
    if (stream_form(stream) == FORM_BINARY) {
        buffer_append_byte(&message, MESSAGE_JSON);
    }
    JsonWriter writer = {.buffer = &message};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", "directive");
    json_write_raw(&writer, "directive", directive);
    json_end_object(&writer);
    stream_send(stream, buffer_bytes(&message));
    buffer_free(&message);
}
