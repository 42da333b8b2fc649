#include "content/encounter.h"

#include "base/key_index.h"
#include "json/names.h"

typedef struct {
    float numbers[3];
    int count;
} Position;

#define POSITION_FIELD(Type)                                                                       \
    FIELD_ARRAY(Type, position.numbers, position.count,                                            \
                ITEM_FLOAT(RANGE(-MAX_STEP_COORDINATE, MAX_STEP_COORDINATE)), KEY("position"),     \
                REQUIRED, COUNT(2, 3))

typedef struct {
    const char *id;
    Position position;
    Target target;
} TargetDocument;

static const JsonField target_fields[] = {
    FIELD_NAME(TargetDocument, id, REQUIRED, LENGTH(1, 128)),
    POSITION_FIELD(TargetDocument),
    FIELD_INT(TargetDocument, target.tokens, RANGE(0, MAX_STEP_TOKENS), DEFAULT(2)),
    FIELD_FLOAT(TargetDocument, target.priority, RANGE(-MAX_STEP_PRIORITY, MAX_STEP_PRIORITY)),
};
static const JsonShape target_shape = SHAPE(TargetDocument, target_fields);

typedef struct {
    const char *id;
    const char *type;
    Position position;
    const char **sees;
    bool has_sees;
    Enemy enemy;
} EnemyDocument;

static const JsonField enemy_fields[] = {
    FIELD_NAME(EnemyDocument, id, REQUIRED, LENGTH(1, 128)),
    FIELD_NAME(EnemyDocument, type, REQUIRED, LENGTH(1, 255)),
    POSITION_FIELD(EnemyDocument),
    FIELD_ARRAY(EnemyDocument, sees, enemy.sees_count, ITEM_NAME(LENGTH(1, 128)),
                COUNT(0, MAX_STEP_TARGETS), GIVEN(EnemyDocument, has_sees)),
    FIELD_BOOL(EnemyDocument, enemy.is_busy, KEY("busy")),
    FIELD_FLOAT(EnemyDocument, enemy.damage, RANGE(0, MAX_STEP_DAMAGE)),
};
static const JsonShape enemy_shape = SHAPE(EnemyDocument, enemy_fields);

typedef struct {
    Micros elapsed;
    EnemyDocument *enemies;
    int enemy_count;
    TargetDocument *targets;
    int target_count;
} StepDocument;

static const JsonField step_fields[] = {
    FIELD_CUSTOM(StepDocument, elapsed, &micros_codec, KEY("dt")),
    FIELD_ARRAY(StepDocument, enemies, enemy_count, ITEM_OBJECT(EnemyDocument, &enemy_shape),
                COUNT(0, MAX_STEP_ENEMIES)),
    FIELD_ARRAY(StepDocument, targets, target_count, ITEM_OBJECT(TargetDocument, &target_shape),
                COUNT(0, MAX_STEP_TARGETS)),
};
static const JsonShape step_shape = SHAPE(StepDocument, step_fields);

typedef struct {
    const EncounterRules *rules;
    NamedStep *named;
    KeyIndex enemy_places;
    KeyIndex target_places;
    Region *region;
    Fault *fault;
} Reader;

static bool place_actor(Reader *reader, KeyIndex *places, int place, const char *id, Position from,
                        float to[3])
{
    memcpy(to, from.numbers, sizeof from.numbers);
    reader->named->dimensions = max_int(reader->named->dimensions, from.count);
    return key_index_add(places, hash_text(HASH_START, id), place) ||
           fault_set(reader->fault, "/id", "The id \"%s\" is listed twice.", id);
}

static bool read_targets(Reader *reader, const StepDocument *read)
{
    Target *targets = REGION_ARRAY(reader->region, Target, read->target_count);
    reader->named->step.targets = targets;
    for (int i = 0; i < read->target_count; i++) {
        const TargetDocument *target = &read->targets[i];
        reader->named->target_ids[i] = target->id;
        targets[i] = target->target;
        targets[i].key = hash_text(HASH_START, target->id);
        if (!place_actor(reader, &reader->target_places, i, target->id, target->position,
                         targets[i].position)) {
            return fault_within(reader->fault, "/targets/%d", i);
        }
    }
    return true;
}

static bool read_sight(Reader *reader, const EnemyDocument *read, Enemy *enemy)
{
    int *sees = REGION_ARRAY(reader->region, int, enemy->sees_count);
    enemy->sees = sees;
    for (int i = 0; i < enemy->sees_count; i++) {
        sees[i] = key_index_find(&reader->target_places, hash_text(HASH_START, read->sees[i]));
        if (sees[i] < 0) {
            fault_set(reader->fault, "", "The step lists no target \"%s\".", read->sees[i]);
            return fault_within(reader->fault, "/sees/%d", i);
        }
    }
    return true;
}

static bool read_enemy(Reader *reader, const EnemyDocument *read, int place, Enemy *enemy)
{
    const EncounterRules *rules = reader->rules;
    reader->named->enemy_ids[place] = read->id;
    *enemy = read->enemy;
    enemy->key = hash_text(HASH_START, read->id);
    enemy->type = json_find_name(NAME_LIST_OF(rules->types, rules->type_count, name), read->type,
                                 "enemy type", reader->fault);
    if (enemy->type < 0) {
        return fault_within(reader->fault, "/type");
    }
    return place_actor(reader, &reader->enemy_places, place, read->id, read->position,
                       enemy->position) &&
           (!read->has_sees || read_sight(reader, read, enemy));
}

bool encounter_step_read(const json_t *document, const EncounterRules *rules, Region *region,
                         NamedStep *step, Fault *fault)
{
    StepDocument read = {.elapsed = 100000};
    if (!json_decode(&step_shape, document, &read, region, fault)) {
        return false;
    }
    Enemy *enemies = REGION_ARRAY(region, Enemy, read.enemy_count);
    *step = (NamedStep){
        .step = {.elapsed = read.elapsed,
                 .enemies = enemies,
                 .enemy_count = read.enemy_count,
                 .target_count = read.target_count},
        .enemy_ids = REGION_ARRAY(region, const char *, read.enemy_count),
        .target_ids = REGION_ARRAY(region, const char *, read.target_count),
    };
    Reader reader = {.rules = rules, .named = step, .region = region, .fault = fault};
    key_index_reset(&reader.enemy_places, read.enemy_count);
    key_index_reset(&reader.target_places, read.target_count);
    bool is_read = read_targets(&reader, &read);
    for (int i = 0; is_read && i < read.enemy_count; i++) {
        is_read = read_enemy(&reader, &read.enemies[i], i, &enemies[i]) ||
                  fault_within(fault, "/enemies/%d", i);
    }
    key_index_free(&reader.enemy_places);
    key_index_free(&reader.target_places);
    return is_read;
}
