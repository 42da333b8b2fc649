#include "fracas/combat.h"

#include <inttypes.h>

#include "base/key_index.h"
#include "base/memory.h"
#include "content/encounter.h"
#include "public/checks.h"
#include "json/names.h"

struct FracasEncounter {
    EncounterRules rules;
    Region region;
    Encounter *director;

    /* The step at hand, in the director's terms. */
    Buffer targets;
    Buffer enemies;
    Buffer sights;
    KeyIndex target_places;
    KeyIndex enemy_places;
};

FracasEncounter *fracas_encounter_create(const char *json, size_t size, uint64_t seed,
                                         FracasError *error)
{
    FracasEncounter *encounter = NEW(FracasEncounter);
    encounter->rules.seed = seed;
    Fault fault;
    json_t *document = public_parse(json, size, &fault);
    bool is_read = document && json_decode(&encounter_rules_shape, document, &encounter->rules,
                                           &encounter->region, &fault);
    json_decref(document);
    if (!is_read) {
        fracas_encounter_free(encounter);
        public_refuse(&fault, error);
        return NULL;
    }
    encounter->director = encounter_create(&encounter->rules);
    return encounter;
}

void fracas_encounter_free(FracasEncounter *encounter)
{
    if (!encounter) {
        return;
    }
    encounter_destroy(encounter->director);
    region_free(&encounter->region);
    buffer_free(&encounter->targets);
    buffer_free(&encounter->enemies);
    buffer_free(&encounter->sights);
    key_index_free(&encounter->target_places);
    key_index_free(&encounter->enemy_places);
    free(encounter);
}

/* Never NULL, which as an enemy's sight would mean every target. */
static void *room_for(Buffer *buffer, size_t count, size_t size)
{
    return buffer_reserve(buffer, (count + 1) * size);
}

static bool add_id(KeyIndex *places, uint64_t id, int place, Fault *fault)
{
    return key_index_add(places, id, place) ||
           fault_set(fault, "/id", "The id %" PRIu64 " is listed twice.", id);
}

static bool read_position(const float given[3], float position[3], Fault *fault)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!public_check_number(given[axis], -MAX_STEP_COORDINATE, MAX_STEP_COORDINATE, "",
                                 fault)) {
            return fault_within(fault, "/position/%d", axis);
        }
        position[axis] = given[axis];
    }
    return true;
}

static bool read_targets(FracasEncounter *encounter, const FracasTarget *given, EncounterStep *step,
                         Fault *fault)
{
    Target *targets = room_for(&encounter->targets, step->target_count, sizeof *targets);
    step->targets = targets;
    key_index_reset(&encounter->target_places, step->target_count);
    for (int i = 0; i < step->target_count; i++) {
        Target *target = &targets[i];
        *target =
            (Target){.key = given[i].id, .priority = given[i].priority, .tokens = given[i].tokens};
        if (!add_id(&encounter->target_places, target->key, i, fault) ||
            !read_position(given[i].position, target->position, fault) ||
            !public_check_number(target->tokens, 0, MAX_STEP_TOKENS, "/tokens", fault) ||
            !public_check_number(target->priority, -MAX_STEP_PRIORITY, MAX_STEP_PRIORITY,
                                 "/priority", fault)) {
            return fault_within(fault, "/targets/%d", i);
        }
    }
    return true;
}

static bool check_sight(const FracasEnemy *given, Fault *fault)
{
    if (!given->has_sees && given->sees_count != 0) {
        return fault_set(fault, "/has_sees", "Must be true for an enemy that lists what it sees.");
    }
    return public_check_array(given->sees, given->sees_count, 0, MAX_STEP_TARGETS, "/sees", fault);
}

static bool read_enemy(const EncounterRules *rules, const FracasEnemy *given, Enemy *enemy,
                       Fault *fault)
{
    *enemy = (Enemy){
        .key = given->id,
        .type = json_find_name(NAME_LIST_OF(rules->types, rules->type_count, name),
                               given->type ? given->type : "", "enemy type", fault),
        .is_busy = given->is_busy,
        .damage = given->damage,
        .sees_count = given->sees_count,
    };
    if (enemy->type < 0) {
        return fault_within(fault, "/type");
    }
    return read_position(given->position, enemy->position, fault) &&
           public_check_number(given->damage, 0, MAX_STEP_DAMAGE, "/damage", fault) &&
           check_sight(given, fault);
}

static bool read_sights(FracasEncounter *encounter, const FracasEnemy *given, Enemy *enemies,
                        int count, Fault *fault)
{
    size_t total = 0;
    for (int i = 0; i < count; i++) {
        total += given[i].sees_count;
    }
    int *next = room_for(&encounter->sights, total, sizeof *next);
    for (int i = 0; i < count; i++) {
        enemies[i].sees = given[i].has_sees ? next : NULL;
        for (int seen = 0; seen < given[i].sees_count; seen++, next++) {
            *next = key_index_find(&encounter->target_places, given[i].sees[seen]);
            if (*next < 0) {
                fault_set(fault, "", "The step lists no target %" PRIu64 ".", given[i].sees[seen]);
                return fault_within(fault, "/enemies/%d/sees/%d", i, seen);
            }
        }
    }
    return true;
}

static bool read_enemies(FracasEncounter *encounter, const FracasEnemy *given, EncounterStep *step,
                         Fault *fault)
{
    Enemy *enemies = room_for(&encounter->enemies, step->enemy_count, sizeof *enemies);
    step->enemies = enemies;
    key_index_reset(&encounter->enemy_places, step->enemy_count);
    for (int i = 0; i < step->enemy_count; i++) {
        if (!add_id(&encounter->enemy_places, given[i].id, i, fault) ||
            !read_enemy(&encounter->rules, &given[i], &enemies[i], fault)) {
            return fault_within(fault, "/enemies/%d", i);
        }
    }
    return read_sights(encounter, given, enemies, step->enemy_count, fault);
}

static FracasOrder name_order(const EnemyType *type, const Order *order)
{
    static const FracasStance stances[STANCE_COUNT] = {
        [STANCE_IDLE] = FRACAS_STANCE_IDLE,       [STANCE_ENGAGE] = FRACAS_STANCE_ENGAGE,
        [STANCE_STALK] = FRACAS_STANCE_STALK,     [STANCE_TAUNT] = FRACAS_STANCE_TAUNT,
        [STANCE_RECOVER] = FRACAS_STANCE_RECOVER,
    };
    return (FracasOrder){
        .stance = stances[order->stance],
        .target = order->target == FOCUS_NONE ? -1 : order->target,
        .attack = order->attack == ATTACK_NONE ? NULL : type->attacks[order->attack].name,
    };
}

bool fracas_encounter_step(FracasEncounter *encounter, double seconds, const FracasEnemy *enemies,
                           int enemy_count, const FracasTarget *targets, int target_count,
                           FracasOrder *orders, FracasError *error)
{
    EncounterStep step = {.enemy_count = enemy_count, .target_count = target_count};
    Fault fault;
    if (!public_check_number(seconds, 0, MAX_ENCOUNTER_SECONDS, "/seconds", &fault) ||
        !public_check_array(targets, target_count, 0, MAX_STEP_TARGETS, "/targets", &fault) ||
        !public_check_array(enemies, enemy_count, 0, MAX_STEP_ENEMIES, "/enemies", &fault) ||
        !public_check_array(orders, enemy_count, 0, MAX_STEP_ENEMIES, "/orders", &fault) ||
        !read_targets(encounter, targets, &step, &fault) ||
        !read_enemies(encounter, enemies, &step, &fault)) {
        return public_refuse(&fault, error);
    }
    step.elapsed = llround(seconds * 1e6);
    EncounterOutcome outcome = encounter_step(encounter->director, &step);
    for (int i = 0; i < enemy_count; i++) {
        orders[i] = name_order(&encounter->rules.types[step.enemies[i].type], &outcome.orders[i]);
    }
    return true;
}
