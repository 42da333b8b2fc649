#include "content/encounter.h"

static const char *const stance_names[STANCE_COUNT] = {
    [STANCE_IDLE] = "idle",   [STANCE_ENGAGE] = "engage",   [STANCE_STALK] = "stalk",
    [STANCE_TAUNT] = "taunt", [STANCE_RECOVER] = "recover",
};

static const char *const focus_names[FOCUS_REASON_COUNT] = {
    [FOCUS_NO_TARGET] = "none_seen", [FOCUS_KEPT] = "kept",     [FOCUS_ACQUIRED] = "acquired",
    [FOCUS_HEAT] = "heat",           [FOCUS_NEARER] = "nearer",
};

static const char *const token_news_names[TOKEN_NEWS_COUNT] = {
    [TOKENS_UNCHANGED] = "unchanged",
    [TOKENS_GRANTED] = "granted",
    [TOKENS_STOLEN] = "stolen",
    [TOKENS_BANK_SHRANK] = "bank_shrank",
    [TOKENS_TARGET_CHANGED] = "target_changed",
    [TOKENS_DAMAGE] = "damage",
};

static const char *const verdict_names[ATTACK_VERDICT_COUNT] = {
    [ATTACK_CHOSEN] = "chosen",
    [ATTACK_COOLING_DOWN] = "cooling_down",
    [ATTACK_NO_ACTION_TOKEN] = "no_action_token",
    [ATTACK_TOO_NEAR] = "too_near",
    [ATTACK_TOO_FAR] = "too_far",
    [ATTACK_UNLUCKY] = "unlucky",
    [ATTACK_OUTRANKED] = "outranked",
};

static void write_position(JsonWriter *writer, const float position[3], int dimensions)
{
    json_begin_array(writer, "position");
    for (int axis = 0; axis < dimensions; axis++) {
        json_write_float(writer, NULL, position[axis]);
    }
    json_end_array(writer);
}

static void write_why(JsonWriter *writer, const EnemyType *type, const Order *order)
{
    json_begin_object(writer, "why");
    json_write_text(writer, "target", focus_names[order->focus]);
    json_write_text(writer, "tokens", token_news_names[order->tokens]);
    if (order->has_verdicts) {
        json_begin_object(writer, "attacks");
        for (int i = 0; i < type->attack_count; i++) {
            json_write_text(writer, type->attacks[i].name, verdict_names[order->verdicts[i]]);
        }
        json_end_object(writer);
    }
    json_end_object(writer);
}

static void write_order(JsonWriter *writer, const EncounterRules *rules, const NamedStep *step,
                        int index, const Order *order)
{
    const Enemy *enemy = &step->step.enemies[index];
    const EnemyType *type = &rules->types[enemy->type];
    json_begin_object(writer, NULL);
    json_write_text(writer, "enemy", step->enemy_ids[index]);
    json_write_text(writer, "target",
                    order->target == FOCUS_NONE ? NULL : step->target_ids[order->target]);
    json_write_bool(writer, "engaged", order->stance == STANCE_ENGAGE);
    json_write_text(writer, "attack",
                    order->attack == ATTACK_NONE ? NULL : type->attacks[order->attack].name);
    json_write_text(writer, "stance", stance_names[order->stance]);
    json_write_text(writer, "type", type->name);
    write_position(writer, enemy->position, step->dimensions);
    write_why(writer, type, order);
    json_end_object(writer);
}

void encounter_write_outcome(JsonWriter *writer, const Encounter *encounter,
                             const EncounterRules *rules, const NamedStep *step,
                             EncounterOutcome outcome)
{
    Micros now = encounter_now(encounter);
    json_begin_object(writer, NULL);
    micros_codec.encode(writer, "time", &now);
    json_begin_array(writer, "orders");
    for (int i = 0; i < step->step.enemy_count; i++) {
        write_order(writer, rules, step, i, &outcome.orders[i]);
    }
    json_end_array(writer);

    json_begin_array(writer, "targets");
    for (int i = 0; i < step->step.target_count; i++) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "id", step->target_ids[i]);
        write_position(writer, step->step.targets[i].position, step->dimensions);
        json_write_int(writer, "heat", outcome.loads[i].heat);
        json_write_int(writer, "tokens", step->step.targets[i].tokens);
        json_write_int(writer, "tokens_held", outcome.loads[i].tokens_held);
        json_end_object(writer);
    }
    json_end_array(writer);

    json_begin_object(writer, "free_action_tokens");
    for (int i = 0; i < rules->action_token_count; i++) {
        json_write_int(writer, rules->action_tokens[i].name,
                       encounter_free_action_tokens(encounter, i));
    }
    json_end_object(writer);
    json_end_object(writer);
}
