#include "play_notices.h"

#include "arena/arena.h"
#include "json/writer.h"

/* Each notice has its seat added to its key. */
enum {
    KEY_PRESENT = 0x100,
    KEY_SPAWN = 0x200,
};

static JsonWriter begin_notice(Buffer *body, const char *type, int seat)
{
    JsonWriter writer = {.buffer = body};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", type);
    json_write_int(&writer, "seat", seat);
    return writer;
}

static void post(PlayHost *host, int key, JsonWriter *writer)
{
    json_end_object(writer);
    play_host_post(host, (uint16_t)key, buffer_bytes(writer->buffer));
    buffer_free(writer->buffer);
}

static void post_spawn(PlayHost *host, const Hosted *hosted, int seat)
{
    Buffer body = {0};
    JsonWriter writer = begin_notice(&body, "spawn", seat);
    json_write_int(&writer, "tick", hosted->tick);
    json_write_float(&writer, "x", hosted->arena->bodies[seat].position.x);
    json_write_float(&writer, "y", hosted->arena->bodies[seat].position.y);
    post(host, KEY_SPAWN + seat, &writer);
}

void play_notice_spawns(PlayHost *host, SpawnWatch *watch, const Hosted *hosted)
{
    Mask living = hosted->arena ? hosted->arena->living : 0;
    Mask lasting = watch->rounds_opened == hosted->match.rounds_opened ? watch->living & living : 0;
    Mask gone = watch->living & ~living;
    Mask spawned = living & ~lasting;
    FOR_EACH_IN_MASK (seat, gone) {
        play_host_withdraw(host, (uint16_t)(KEY_SPAWN + seat));
    }
    FOR_EACH_IN_MASK (seat, spawned) {
        post_spawn(host, hosted, seat);
    }
    *watch = (SpawnWatch){living, hosted->match.rounds_opened};
}

void play_notice_presence(PlayHost *host, int seat, bool is_present)
{
    if (is_present) {
        Buffer body = {0};
        JsonWriter writer = begin_notice(&body, "present", seat);
        post(host, KEY_PRESENT + seat, &writer);
    } else {
        play_host_withdraw(host, (uint16_t)(KEY_PRESENT + seat));
    }
}
