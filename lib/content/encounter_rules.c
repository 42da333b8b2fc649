#include "content/encounter.h"

#include "json/names.h"

#define MICROS_PER_SECOND 1e6
#define FAR 1e9

static bool decode_micros(const json_t *value, void *member, Region *region, Fault *fault)
{
    static const JsonField seconds_item = ITEM_DOUBLE(RANGE(0, MAX_ENCOUNTER_SECONDS));
    double seconds;
    if (!json_decode_field(&seconds_item, value, &seconds, region, fault)) {
        return false;
    }
    *(Micros *)member = llround(seconds * MICROS_PER_SECOND);
    return true;
}

static void encode_micros(JsonWriter *writer, const char *key, const void *member)
{
    json_write_double(writer, key, (double)*(const Micros *)member / MICROS_PER_SECOND);
}

const JsonCodec micros_codec = {.decode = decode_micros, .encode = encode_micros};

static const JsonField attack_fields[] = {
    FIELD_NAME(Attack, name, REQUIRED),
    FIELD_TUPLE(Attack, rule.range, ITEM_FLOAT(RANGE(0, FAR))),
    FIELD_CUSTOM(Attack, cooldown, &micros_codec),
    FIELD_CUSTOM(Attack, duration, &micros_codec, KEY("seconds")),
    FIELD_FLOAT(Attack, rule.priority, RANGE(-1e6, 1e6)),
    FIELD_FLOAT(Attack, rule.weight, RANGE(1e-6, 1e6), DEFAULT(1)),
    FIELD_FLOAT(Attack, rule.chance, RANGE(0, 1), DEFAULT(1)),
    FIELD_NAME(Attack, token_name, KEY("action_token")),
};
static const JsonShape attack_shape = SHAPE(Attack, attack_fields);

static bool decode_attack(const json_t *value, void *member, Region *region, Fault *fault)
{
    Attack *attack = member;
    *attack = (Attack){.rule.range = {0, FAR}, .token = NO_ACTION_TOKEN};
    return json_decode(&attack_shape, value, attack, region, fault) &&
           (attack->rule.range[0] <= attack->rule.range[1] ||
            fault_set(fault, "/range", "The least distance comes first."));
}

static void encode_attack(JsonWriter *writer, const char *key, const void *member)
{
    json_encode(writer, key, &attack_shape, member);
}

static const JsonCodec attack_codec = {.decode = decode_attack, .encode = encode_attack};

static const JsonField type_fields[] = {
    FIELD_INT(EnemyType, tokens, RANGE(0, 1000000), DEFAULT(1)),
    FIELD_FLOAT(EnemyType, priority, RANGE(-1e6, 1e6)),
    FIELD_FLOAT(EnemyType, release_damage, RANGE(0, 1e12)),
    FIELD_CUSTOM(EnemyType, recovery, &micros_codec, KEY("recover_seconds")),
    FIELD_FLOAT(EnemyType, taunt_chance, RANGE(0, 1), DEFAULT(0.25)),
    FIELD_ARRAY(EnemyType, attacks, attack_count, ITEM_CUSTOM(Attack, &attack_codec),
                COUNT(0, MAX_ATTACKS)),
};
static const JsonShape type_shape = SHAPE(EnemyType, type_fields);

static const JsonField token_fields[] = {
    FIELD_INT(ActionToken, count, RANGE(0, MAX_ACTION_TOKEN_COUNT), DEFAULT(1)),
    FIELD_CUSTOM(ActionToken, held, &micros_codec, KEY("seconds"), REQUIRED),
    FIELD_CUSTOM(ActionToken, gap, &micros_codec, KEY("gap_seconds")),
};
static const JsonShape token_shape = SHAPE(ActionToken, token_fields);

static bool link_attack(const EncounterRules *rules, const EnemyType *type, int index, Fault *fault)
{
    Attack *attack = &type->attacks[index];
    for (int earlier = 0; earlier < index; earlier++) {
        if (strcmp(type->attacks[earlier].name, attack->name) == 0) {
            return fault_set(fault, "/name", "Two attacks are named \"%s\".", attack->name);
        }
    }
    if (attack->token_name) {
        attack->token =
            json_find_name(NAME_LIST_OF(rules->action_tokens, rules->action_token_count, name),
                           attack->token_name, "action token", fault);
        return attack->token >= 0 || fault_within(fault, "/action_token");
    }
    return true;
}

static bool link_rules(void *object, Region *region, Fault *fault)
{
    (void)region;
    const EncounterRules *rules = object;
    for (const EnemyType *type = rules->types; type < rules->types + rules->type_count; type++) {
        for (int i = 0; i < type->attack_count; i++) {
            if (!link_attack(rules, type, i, fault)) {
                fault_within(fault, "/attacks/%d", i);
                fault_within_key(fault, type->name);
                return fault_within(fault, "/types");
            }
        }
    }
    return true;
}

static const JsonField rules_fields[] = {
    FIELD_UINT64(EncounterRules, seed),
    FIELD_MAP(EncounterRules, types, type_count, name, ITEM_OBJECT(EnemyType, &type_shape),
              REQUIRED, COUNT(1, 256)),
    FIELD_MAP(EncounterRules, action_tokens, action_token_count, name,
              ITEM_OBJECT(ActionToken, &token_shape), COUNT(0, MAX_ACTION_TOKENS)),
    FIELD_FLOAT(EncounterRules, switch_margin, RANGE(0, FAR)),
};
const JsonShape encounter_rules_shape = SHAPE(EncounterRules, rules_fields, .check = link_rules);
