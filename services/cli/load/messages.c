#include "messages.h"

#include "server/room.h"

#define TYPE_FIRST "{\"type\":\""

bool message_is(const char *json, const char *type)
{
    size_t lead = strlen(TYPE_FIRST);
    size_t size = strlen(type);
    return strncmp(json, TYPE_FIRST, lead) == 0 && strncmp(json + lead, type, size) == 0 &&
           json[lead + size] == '"';
}

void message_read(const char *json, const char *key, char *text, size_t capacity)
{
    char label[32];
    int size = snprintf(label, sizeof label, "\"%s\":", key);
    const char *found = strstr(json, label);
    const char *value = found ? found + size : "";
    bool is_text = *value == '"';
    value += is_text;
    snprintf(text, capacity, "%.*s", (int)strcspn(value, is_text ? "\"" : ",}"), value);
}

const char *message_take(Member *member, Bytes head, size_t size)
{
    Tally *tally = &member->job->recent;
    const char *text = (const char *)head.data;
    bool is_keyframe = text[0] == MESSAGE_KEYFRAME || message_is(text, "keyframe");
    tally->bytes += size;
    if (!is_keyframe && text[0] != MESSAGE_DELTA && !message_is(text, "delta")) {
        return text + (text[0] == MESSAGE_END || text[0] == MESSAGE_JSON);
    }
    tally->skips += is_keyframe && member->frame_at > 0;
    member_see_frame(member);
    return NULL;
}
