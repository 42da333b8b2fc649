#include "ai/combat/director.h"

#include "base/memory.h"

enum {
    SHORTEST_BAD_LUCK = 1000000 /* Microseconds. */
};

Encounter *encounter_create(const EncounterRules *rules)
{
    Encounter *encounter = NEW(Encounter);
    encounter->rules = rules;
    encounter->random = random_from(rules->seed, 0);
    return encounter;
}

void encounter_destroy(Encounter *encounter)
{
    if (!encounter) {
        return;
    }
    key_index_free(&encounter->enemy_places);
    key_index_free(&encounter->target_places);
    buffer_free(&encounter->memory_buffers[0]);
    buffer_free(&encounter->memory_buffers[1]);
    buffer_free(&encounter->scratch);
    free(encounter);
}

size_t encounter_size(const Encounter *encounter)
{
    return sizeof *encounter + encounter->memory_buffers[0].capacity +
           encounter->memory_buffers[1].capacity + encounter->scratch.capacity;
}

/* Puts what is known of each enemy in the order of this step. A change of type is a new enemy. */
static void recall_enemies(Encounter *encounter)
{
    const EncounterStep *step = encounter->step;
    Buffer *buffers = encounter->memory_buffers;
    Buffer last = buffers[0];
    buffers[0] = buffers[1];
    buffers[1] = last;
    const EnemyMemory *known = encounter->memories;
    encounter->memories =
        (EnemyMemory *)buffer_reserve(&buffers[0], sizeof *known * step->enemy_count);
    for (int i = 0; i < step->enemy_count; i++) {
        const Enemy *enemy = &step->enemies[i];
        int place = key_index_find(&encounter->enemy_places, enemy->key);
        encounter->memories[i] = place >= 0 && known[place].type == enemy->type
                                     ? known[place]
                                     : (EnemyMemory){.type = enemy->type};
    }
    key_index_reset(&encounter->enemy_places, step->enemy_count);
    for (int i = 0; i < step->enemy_count; i++) {
        key_index_add(&encounter->enemy_places, step->enemies[i].key, i);
    }
}

/* The arrays share one allocation, with the most strictly aligned first. */
static void lay_out_step(Encounter *encounter)
{
    const EncounterStep *step = encounter->step;
    size_t size = (sizeof(TokenClaim) + sizeof(Order)) * step->enemy_count +
                  (sizeof(TargetLoad) + sizeof(int)) * step->target_count;
    encounter->claims = (TokenClaim *)buffer_reserve(&encounter->scratch, size);
    encounter->orders = (Order *)(encounter->claims + step->enemy_count);
    encounter->loads = (TargetLoad *)(encounter->orders + step->enemy_count);
    encounter->banks = (int *)(encounter->loads + step->target_count);

    key_index_reset(&encounter->target_places, step->target_count);
    for (int i = 0; i < step->target_count; i++) {
        key_index_add(&encounter->target_places, step->targets[i].key, i);
        encounter->loads[i] = (TargetLoad){0};
        encounter->banks[i] = step->targets[i].tokens;
    }
}

/* One that can be used now, or -1. */
static int free_action_token(const Encounter *encounter, int token)
{
    const ActionBank *bank = &encounter->action_banks[token];
    for (int i = 0;
         encounter->now >= bank->next_use_at && i < encounter->rules->action_tokens[token].count;
         i++) {
        if (encounter->now >= bank->returns_at[i]) {
            return i;
        }
    }
    return -1;
}

static void start_attack(Encounter *encounter, int index, const Attack *attack)
{
    EnemyMemory *memory = &encounter->memories[index];
    memory->ready_at[encounter->orders[index].attack] = encounter->now + attack->cooldown;
    memory->acts_again_at = encounter->now + attack->duration;
    if (attack->token != NO_ACTION_TOKEN) {
        const ActionToken *token = &encounter->rules->action_tokens[attack->token];
        ActionBank *bank = &encounter->action_banks[attack->token];
        bank->returns_at[free_action_token(encounter, attack->token)] =
            encounter->now + token->held;
        bank->next_use_at = encounter->now + token->gap;
    }
}

static AttackVerdict readiness_of(const Encounter *encounter, int index, int which)
{
    const EnemyMemory *memory = &encounter->memories[index];
    int token = director_type_of(encounter, index)->attacks[which].token;
    if (encounter->now < memory->ready_at[which]) {
        return memory->luck[which] == LUCK_LOST ? ATTACK_UNLUCKY : ATTACK_COOLING_DOWN;
    }
    bool lacks_token = token != NO_ACTION_TOKEN && free_action_token(encounter, token) < 0;
    return lacks_token ? ATTACK_NO_ACTION_TOKEN : ATTACK_OPEN;
}

/* A roll outlasts its step, or else shorter steps would give an attack more tries. */
static void remember_luck(Encounter *encounter, int index, int which)
{
    EnemyMemory *memory = &encounter->memories[index];
    AttackVerdict verdict = encounter->orders[index].verdicts[which];
    if (verdict == ATTACK_UNLUCKY && encounter->now >= memory->ready_at[which]) {
        Micros cooldown = director_type_of(encounter, index)->attacks[which].cooldown;
        memory->luck[which] = LUCK_LOST;
        memory->ready_at[which] =
            encounter->now + (cooldown > SHORTEST_BAD_LUCK ? cooldown : SHORTEST_BAD_LUCK);
    } else if (verdict == ATTACK_OUTRANKED) {
        memory->luck[which] = LUCK_WON;
    } else if (verdict == ATTACK_CHOSEN) {
        memory->luck[which] = LUCK_UNTRIED;
    }
}

static void choose_attack(Encounter *encounter, int index)
{
    const EnemyType *type = director_type_of(encounter, index);
    const EnemyMemory *memory = &encounter->memories[index];
    Order *order = &encounter->orders[index];
    order->has_verdicts = memory->is_engaged && !encounter->step->enemies[index].is_busy &&
                          encounter->now >= memory->acts_again_at;
    if (!order->has_verdicts) {
        return;
    }
    AttackRule rules[MAX_ATTACKS];
    for (int i = 0; i < type->attack_count; i++) {
        rules[i] = type->attacks[i].rule;
        rules[i].chance = memory->luck[i] == LUCK_WON ? 1 : rules[i].chance;
        order->verdicts[i] = readiness_of(encounter, index, i);
    }
    order->attack = attack_select(rules, order->verdicts, type->attack_count, order->distance,
                                  &encounter->random);
    for (int i = 0; i < type->attack_count; i++) {
        remember_luck(encounter, index, i);
    }
    if (order->attack != ATTACK_NONE) {
        start_attack(encounter, index, &type->attacks[order->attack]);
    }
}

EncounterOutcome encounter_step(Encounter *encounter, const EncounterStep *step)
{
    encounter->step = step;
    encounter->now += step->elapsed;
    recall_enemies(encounter);
    lay_out_step(encounter);
    director_assign_targets(encounter);
    director_deal_tokens(encounter);

    /* From a place that chance picks, so that the first in the list does not get every action
     * token. */
    int first = random_below(&encounter->random, max_int(step->enemy_count, 1));
    for (int i = 0; i < step->enemy_count; i++) {
        choose_attack(encounter, (first + i) % step->enemy_count);
    }
    encounter->step = NULL;
    return (EncounterOutcome){encounter->orders, encounter->loads};
}

Micros encounter_now(const Encounter *encounter)
{
    return encounter->now;
}

int encounter_free_action_tokens(const Encounter *encounter, int token)
{
    int count = 0;
    for (int i = 0; i < encounter->rules->action_tokens[token].count; i++) {
        count += encounter->now >= encounter->action_banks[token].returns_at[i];
    }
    return count;
}
