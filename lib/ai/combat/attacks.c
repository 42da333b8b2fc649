#include "ai/combat/attacks.h"

static AttackVerdict screen(const AttackRule *rule, float distance, Random *random)
{
    if (distance < rule->range[0]) {
        return ATTACK_TOO_NEAR;
    }
    if (distance > rule->range[1]) {
        return ATTACK_TOO_FAR;
    }
    return rule->chance >= 1 || random_chance(random, rule->chance) ? ATTACK_OUTRANKED
                                                                    : ATTACK_UNLUCKY;
}

int attack_select(const AttackRule *rules, uint8_t *verdicts, int count, float distance,
                  Random *random)
{
    int chosen = ATTACK_NONE;
    float total_weight = 0;
    for (int i = 0; i < count; i++) {
        if (verdicts[i] != ATTACK_OPEN) {
            continue;
        }
        const AttackRule *rule = &rules[i];
        verdicts[i] = screen(rule, distance, random);
        if (verdicts[i] != ATTACK_OUTRANKED) {
            continue;
        }
        if (chosen == ATTACK_NONE || rule->priority > rules[chosen].priority) {
            chosen = i;
            total_weight = rule->weight;
        } else if (rule->priority == rules[chosen].priority) {
            /* Taking over with its share of the weight so far gives each its share of the whole. */
            total_weight += rule->weight;
            chosen = random_chance(random, rule->weight / total_weight) ? i : chosen;
        }
    }
    if (chosen != ATTACK_NONE) {
        verdicts[chosen] = ATTACK_CHOSEN;
    }
    return chosen;
}
