#include "content/kit_preview.h"

#include "content/kit.h"
#include "content/kit_preview_reply.h"
#include "json/fields.h"

/* With no samples to say how long to run, a preview goes on this long after its last step. */
enum {
    AFTERMATH_SECONDS = 10
};

typedef struct {
    PreviewStep step;
    bool has_source;
    bool has_experience;
    bool has_damage;
    bool spawn;
    const char *names[STEP_PICKUP + 1];
} StepInput;

static const JsonField step_fields[] = {
    FIELD_SECONDS(StepInput, step.at, RANGE(0, PREVIEW_MAX_SECONDS)),
    FIELD_ENUM(StepInput, step.actor, preview_actor_names, DEFAULT(PREVIEW_SELF)),
    FIELD_ENUM(StepInput, step.source, preview_actor_names, GIVEN(StepInput, has_source)),
    FIELD_NAME(StepInput, names[STEP_APPLY], KEY("apply")),
    FIELD_NAME(StepInput, names[STEP_REMOVE], KEY("remove")),
    FIELD_NAME(StepInput, names[STEP_ACTIVATE], KEY("activate")),
    FIELD_NAME(StepInput, names[STEP_CANCEL], KEY("cancel")),
    FIELD_NAME(StepInput, names[STEP_PICKUP], KEY("pickup")),
    FIELD_DOUBLE(StepInput, step.amount, KEY("experience"), RANGE(0, KIT_MAX_VALUE),
                 GIVEN(StepInput, has_experience)),
    FIELD_DOUBLE(StepInput, step.amount, KEY("damage"), RANGE(0, KIT_MAX_VALUE),
                 GIVEN(StepInput, has_damage)),
    FIELD_BOOL(StepInput, spawn),
};
static const JsonShape step_shape = SHAPE(StepInput, step_fields);

/* The verbs that name a part of the kit. */
static const struct {
    const char *key;
    KitPart part;
} naming_verbs[] = {
    [STEP_APPLY] = {"apply", KIT_EFFECT},        [STEP_REMOVE] = {"remove", KIT_EFFECT},
    [STEP_ACTIVATE] = {"activate", KIT_ABILITY}, [STEP_CANCEL] = {"cancel", KIT_ABILITY},
    [STEP_PICKUP] = {"pickup", KIT_PICKUP},
};

static Mask verbs_given(const StepInput *input)
{
    Mask verbs = (Mask)input->has_experience << STEP_EXPERIENCE |
                 (Mask)input->has_damage << STEP_DAMAGE | (Mask)input->spawn << STEP_SPAWN;
    for (int verb = 0; verb <= STEP_PICKUP; verb++) {
        verbs |= input->names[verb] ? mask_of(verb) : 0;
    }
    return verbs;
}

static bool decode_step(const json_t *value, void *member, Region *region, Fault *fault)
{
    StepInput input = {.step.source = GAMEPLAY_NOBODY};
    if (!json_decode(&step_shape, value, &input, region, fault)) {
        return false;
    }
    Mask verbs = verbs_given(&input);
    if (mask_count(verbs) != 1) {
        return fault_set(fault, "",
                         "A step has exactly one of apply, remove, activate, cancel, pickup, "
                         "experience, damage and spawn.");
    }
    PreviewStep *step = member;
    *step = input.step;
    step->verb = mask_first(verbs);
    step->part.name = step->verb <= STEP_PICKUP ? input.names[step->verb] : NULL;
    if (input.has_source && step->verb != STEP_APPLY && step->verb != STEP_DAMAGE) {
        return fault_set(fault, "/source", "Only apply and damage have a source.");
    }
    return true;
}

static const JsonCodec step_codec = {.decode = decode_step};

typedef struct {
    Kit kit;
    const char *kit_name;
    PreviewScript script;
    bool has_length;
    double *sample_seconds;
} Request;

static const JsonField request_fields[] = {
    FIELD_MERGED(Request, kit, &kit_shape),
    FIELD_NAME(Request, kit_name, KEY("kit")),
    FIELD_UINT64(Request, script.seed),
    FIELD_SECONDS(Request, script.length, KEY("seconds"), RANGE(0, PREVIEW_MAX_SECONDS),
                  GIVEN(Request, has_length)),
    FIELD_ARRAY(Request, script.steps, script.step_count, ITEM_CUSTOM(PreviewStep, &step_codec),
                KEY("script"), COUNT(0, PREVIEW_MAX_STEPS)),
    FIELD_ARRAY(Request, sample_seconds, script.sample_count,
                ITEM_DOUBLE(RANGE(0, PREVIEW_MAX_SECONDS)), KEY("sample"),
                COUNT(0, PREVIEW_MAX_SAMPLES)),
};
static const JsonShape request_shape = SHAPE(Request, request_fields);

const char *kit_preview_named_kit(const json_t *request)
{
    return json_string_value(json_object_get(request, "kit"));
}

static bool refuse_two_kits(const json_t *document, Fault *fault)
{
    for (int i = 0; i < kit_shape.field_count && kit_preview_named_kit(document); i++) {
        const char *key = json_field_key(&kit_shape.fields[i]);
        if (json_given(document, key)) {
            fault_set(fault, "", "Either name a kit or give its parts, but not both.");
            return fault_within_key(fault, key);
        }
    }
    return true;
}

static bool read_named_kit(Request *request, const json_t *stored, Region *region, Fault *fault)
{
    if (!request->kit_name) {
        return true;
    }
    bool read = stored ? kit_read(stored, region, &request->kit, fault)
                       : kit_read_builtin(request->kit_name, region, &request->kit, fault);
    if (!read) {
        strcpy(fault->pointer, "/kit");
    }
    return read;
}

static bool complete_script(Request *request, Region *region, Fault *fault)
{
    PreviewScript *script = &request->script;
    bool runs_on = !request->has_length && script->sample_count == 0;
    Tick aftermath = runs_on ? AFTERMATH_SECONDS * TICKS_PER_SECOND : 0;
    script->kit = &request->kit;
    script->length = max_int(script->length, aftermath);
    for (int i = 0; i < script->step_count; i++) {
        PreviewStep *step = &script->steps[i];
        if (step->part.name &&
            !kit_resolve(script->kit, naming_verbs[step->verb].part, &step->part, fault)) {
            return fault_within(fault, "/script/%d/%s", i, naming_verbs[step->verb].key);
        }
        script->length = max_int(script->length, step->at + aftermath);
    }
    script->samples = REGION_ARRAY(region, Tick, script->sample_count);
    for (int i = 0; i < script->sample_count; i++) {
        script->samples[i] = ticks_from_seconds(request->sample_seconds[i]);
        script->length = max_int(script->length, script->samples[i]);
    }
    return true;
}

bool kit_preview(const json_t *request, const json_t *stored, Buffer *reply, Fault *fault)
{
    Region region = {0};
    Request read = {0};
    bool done = refuse_two_kits(request, fault) &&
                json_decode(&request_shape, request, &read, &region, fault) &&
                read_named_kit(&read, stored, &region, fault) &&
                complete_script(&read, &region, fault) &&
                kit_preview_write_reply(&read.script, read.sample_seconds, &region, reply, fault);
    region_free(&region);
    return done;
}
