#include "content/flock.h"

#include "ai/flock/names.h"
#include "content/domain.h"
#include "content/flock_tuning.h"
#include "json/parse.h"

/* The field that a flock gets when it asks for none grows with its number. */
#define SMALLEST_FIELD ((Vec2){44, 27})
#define SQUARE_METRES_EACH 10.0f

static const JsonField definition_fields[] = {
    FIELD_UINT64(FlockDefinition, seed),
    FIELD_INT(FlockDefinition, creature_count, KEY("creatures"), RANGE(1, FLOCK_MAX_CREATURES),
              DEFAULT(60)),
    FIELD_VEC2(FlockDefinition, size, RANGE(10, 2000)),
    FIELD_OBJECT(FlockDefinition, tuning, &flock_tuning_shape),
};
static const JsonShape definition_shape = SHAPE(FlockDefinition, definition_fields);

static Vec2 field_for(int creature_count)
{
    Vec2 size = SMALLEST_FIELD;
    float growth = sqrtf((float)creature_count * SQUARE_METRES_EACH / (size.x * size.y));
    size = vec2_scale(size, max_float(growth, 1));
    return (Vec2){(float)round_to_int(size.x), (float)round_to_int(size.y)};
}

bool flock_read(const json_t *document, Region *region, FlockDefinition *definition, Fault *fault)
{
    GoapDomain *domain = REGION_NEW(region, GoapDomain);
    FlockBrain *brain = REGION_NEW(region, FlockBrain);
    *definition =
        (FlockDefinition){.seed = definition->seed, .tuning = flock_default_tuning, .brain = brain};
    if (!json_decode(&definition_shape, document, definition, region, fault)) {
        return false;
    }
    if (definition->size.x == 0) {
        definition->size = field_for(definition->creature_count);
    }
    return domain_read_builtin("flock", region, domain, fault) &&
           flock_brain_bind(brain, domain, region, fault);
}

bool flock_parse(const char *text, Region *region, FlockDefinition *definition, Fault *fault)
{
    Bytes bytes = {(const uint8_t *)text, strlen(text)};
    json_t *document = json_parse(bytes, JSON_DEFAULT_DEPTH, fault);
    bool is_read = document && flock_read(document, region, definition, fault);
    json_decref(document);
    return is_read;
}

void flock_write_members(JsonWriter *writer, const FlockDefinition *definition)
{
    json_encode_members(writer, &definition_shape, definition);
}

typedef struct {
    int type;
    FlockInput input;
} InputMessage;

static const char *const message_types[] = {"input"};

static const JsonField input_fields[] = {
    FIELD_ENUM(InputMessage, type, message_types),
    FIELD_VEC2(InputMessage, input.move),
    FIELD_ENUM(InputMessage, input.deed, deed_names, KEY("action")),
    FIELD_ENUM(InputMessage, input.food, food_kind_names),
};
static const JsonShape input_shape = SHAPE(InputMessage, input_fields);

bool flock_read_input(const json_t *document, FlockInput *input, Fault *fault)
{
    Region region = {0};
    InputMessage message = {.input = *input};
    bool is_read = json_decode(&input_shape, document, &message, &region, fault);
    if (is_read) {
        *input = message.input;
    }
    region_free(&region);
    return is_read;
}
