#include "content/kit_preview_reply.h"

#include "gameplay/inspect.h"
#include "json/writer.h"

static const char *const event_names[] = {
    [GAMEPLAY_ABILITY_ACTIVATED] = "ability_activated",
    [GAMEPLAY_ABILITY_CANCELLED] = "ability_cancelled",
    [GAMEPLAY_ABILITY_REFUSED] = "ability_refused",
    [GAMEPLAY_ACTION] = "action",
    [GAMEPLAY_EFFECT_APPLIED] = "effect_applied",
    [GAMEPLAY_EFFECT_REFUSED] = "effect_refused",
    [GAMEPLAY_EFFECT_ENDED] = "effect_ended",
    [GAMEPLAY_DAMAGE] = "damage",
    [GAMEPLAY_DEATH] = "death",
    [GAMEPLAY_LEVEL] = "level",
    [GAMEPLAY_CUE_STARTED] = "cue_started",
    [GAMEPLAY_CUE_ENDED] = "cue_ended",
};

/* Samples are taken in order of time and told in the order asked for, so each has its own text. */
typedef struct {
    const double *sample_seconds;
    Buffer *samples;
    JsonWriter timeline;
} Reply;

static void write_source(JsonWriter *writer, int source)
{
    if (source != GAMEPLAY_NOBODY) {
        json_write_text(writer, "source", preview_actor_names[source]);
    }
}

static void write_particulars(JsonWriter *writer, const GameplayEvent *event)
{
    switch (event->type) {
    case GAMEPLAY_ABILITY_ACTIVATED:
    case GAMEPLAY_ABILITY_CANCELLED:
    case GAMEPLAY_ABILITY_REFUSED:
        json_write_text(writer, "ability", event->ability->name);
        break;
    case GAMEPLAY_ACTION:
        json_write_text(writer, "action", action_type_names[event->deed.action->type]);
        break;
    case GAMEPLAY_EFFECT_APPLIED:
    case GAMEPLAY_EFFECT_REFUSED:
    case GAMEPLAY_EFFECT_ENDED:
        json_write_text(writer, "effect", event->effect->name);
        if (event->stacks > 0) {
            json_write_int(writer, "stacks", event->stacks);
        }
        break;
    case GAMEPLAY_DAMAGE:
        json_write_double(writer, "amount", event->damage.health);
        json_write_double(writer, "absorbed", event->damage.absorbed);
        break;
    case GAMEPLAY_LEVEL:
        json_write_int(writer, "level", event->level);
        break;
    case GAMEPLAY_CUE_STARTED:
    case GAMEPLAY_CUE_ENDED:
        json_write_text(writer, "cue", event->play.cue->name);
        break;
    case GAMEPLAY_DEATH:
        break;
    }
}

static void write_event(void *context, Tick at, const GameplayEvent *event)
{
    JsonWriter *writer = &((Reply *)context)->timeline;
    json_begin_object(writer, NULL);
    json_write_seconds(writer, "at", at);
    json_write_text(writer, "type", event_names[event->type]);
    json_write_text(writer, "actor", preview_actor_names[event->actor]);
    write_source(writer, event->instigator);
    write_particulars(writer, event);
    if (event->refusal != REFUSAL_NONE) {
        json_write_text(writer, "reason", refusal_names[event->refusal]);
    }
    json_end_object(writer);
}

static void write_tags(JsonWriter *writer, const Gameplay *world, int actor)
{
    TagView tags[INSPECT_MAX_TAGS];
    int count = inspect_tags(world, actor, tags);
    json_begin_object(writer, "tags");
    for (int i = 0; i < count; i++) {
        json_write_int(writer, tags[i].name, tags[i].count);
    }
    json_end_object(writer);
}

static void write_effects(JsonWriter *writer, const Gameplay *world, int actor)
{
    EffectView effects[GAMEPLAY_MAX_EFFECTS];
    int count = inspect_effects(world, actor, effects);
    json_begin_array(writer, "effects");
    for (int i = 0; i < count; i++) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "name", effects[i].effect->name);
        write_source(writer, effects[i].source);
        json_write_int(writer, "stacks", effects[i].stacks);
        json_write_seconds(writer, "until", effects[i].ends);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_actor(JsonWriter *writer, const Gameplay *world, int actor)
{
    const Kit *kit = gameplay_kit(world, actor);
    json_begin_object(writer, "attributes");
    for (int i = 0; i < kit->attribute_count; i++) {
        AttributeView attribute = inspect_attribute(world, actor, i);
        json_write_double(writer, attribute.name, attribute.current);
    }
    json_end_object(writer);
    write_tags(writer, world, actor);
    write_effects(writer, world, actor);
    json_begin_object(writer, "cooldowns");
    for (int i = 0; i < kit->ability_count; i++) {
        Tick left = inspect_ability(world, actor, i).ready - gameplay_now(world);
        if (left > 0 && kit->abilities[i].cooldown > 0) {
            json_write_seconds(writer, kit->abilities[i].name, left);
        }
    }
    json_end_object(writer);
    json_write_bool(writer, "alive", gameplay_alive(world, actor));
    json_write_int(writer, "level", gameplay_level(world, actor));
    json_write_double(writer, "experience", gameplay_experience(world, actor));
}

static void write_sample(void *context, int index, const Gameplay *world)
{
    Reply *reply = context;
    JsonWriter writer = {.buffer = &reply->samples[index]};
    json_begin_object(&writer, NULL);
    json_write_double(&writer, "at", reply->sample_seconds[index]);
    write_actor(&writer, world, PREVIEW_SELF);
    json_begin_object(&writer, "other");
    write_actor(&writer, world, PREVIEW_OTHER);
    json_end_object(&writer);
    json_end_object(&writer);
}

static void write_whole(JsonWriter *writer, const Reply *parts, int sample_count,
                        const Gameplay *world)
{
    json_begin_object(writer, NULL);
    json_begin_array(writer, "samples");
    for (int i = 0; i < sample_count; i++) {
        json_write_raw(writer, NULL, buffer_bytes(&parts->samples[i]));
    }
    json_end_array(writer);
    json_write_raw(writer, "timeline", buffer_bytes(parts->timeline.buffer));
    json_write_int(writer, "overloads", (int64_t)gameplay_overloads(world));
    json_end_object(writer);
}

bool kit_preview_write_reply(const PreviewScript *script, const double *sample_seconds,
                             Region *region, Buffer *reply, Fault *fault)
{
    Buffer timeline = {0};
    Reply parts = {
        .sample_seconds = sample_seconds,
        .samples = REGION_ARRAY(region, Buffer, script->sample_count),
        .timeline.buffer = &timeline,
    };
    PreviewObserver observer = {&parts, write_event, write_sample};
    json_begin_array(&parts.timeline, NULL);
    const Gameplay *world = preview_run(script, &observer, region, fault);
    json_end_array(&parts.timeline);
    if (world) {
        write_whole(&(JsonWriter){.buffer = reply}, &parts, script->sample_count, world);
    }
    for (int i = 0; i < script->sample_count; i++) {
        buffer_free(&parts.samples[i]);
    }
    buffer_free(&timeline);
    return world != NULL;
}
