/* Who holds engagement tokens, and what the rest do meanwhile. */
#include "ai/combat/director.h"

enum {
    SHORTEST_SPELL = 1000000,
    LONGEST_SPELL = 3000000
};

static void release(Encounter *encounter, int index, TokenNews why)
{
    EnemyMemory *memory = &encounter->memories[index];
    encounter->orders[index].tokens = memory->is_engaged ? why : TOKENS_UNCHANGED;
    memory->is_engaged = false;
    memory->since = encounter->now;
}

static void release_what_is_due(Encounter *encounter, int index)
{
    EnemyMemory *memory = &encounter->memories[index];
    const Order *order = &encounter->orders[index];
    const EnemyType *type = director_type_of(encounter, index);
    memory->damage_taken =
        memory->is_engaged ? memory->damage_taken + encounter->step->enemies[index].damage : 0;
    if (type->release_damage > 0 && memory->damage_taken >= type->release_damage) {
        release(encounter, index, TOKENS_DAMAGE);
        /* Even with no time to recover it sits out this deal, so that another gets a turn. */
        memory->recovers_at = encounter->now + (type->recovery > 0 ? type->recovery : 1);
    } else if (order->focus != FOCUS_KEPT) {
        release(encounter, index, TOKENS_TARGET_CHANGED);
    }
    memory->damage_taken = memory->is_engaged ? memory->damage_taken : 0;
    memory->has_target = order->target != FOCUS_NONE;
    memory->target_key = memory->has_target ? encounter->step->targets[order->target].key : 0;
}

static Stance waiting_stance(Encounter *encounter, int index)
{
    EnemyMemory *memory = &encounter->memories[index];
    if (encounter->now >= memory->spell_ends) {
        memory->taunts =
            random_chance(&encounter->random, director_type_of(encounter, index)->taunt_chance);
        memory->spell_ends = encounter->now + SHORTEST_SPELL +
                             random_below(&encounter->random, LONGEST_SPELL - SHORTEST_SPELL);
    }
    return memory->taunts ? STANCE_TAUNT : STANCE_STALK;
}

/* `was_outbid` says that someone ahead of it was newly granted tokens of the same bank. */
static void settle_claim(Encounter *encounter, const TokenClaim *claim, bool was_outbid)
{
    EnemyMemory *memory = &encounter->memories[claim->claimant];
    Order *order = &encounter->orders[claim->claimant];
    if (claim->holds && !memory->is_engaged) {
        memory->is_engaged = true;
        memory->since = encounter->now;
        order->tokens = TOKENS_GRANTED;
    } else if (!claim->holds && memory->is_engaged) {
        release(encounter, claim->claimant, was_outbid ? TOKENS_STOLEN : TOKENS_BANK_SHRANK);
    }
    order->stance = claim->holds ? STANCE_ENGAGE : waiting_stance(encounter, claim->claimant);
    encounter->loads[claim->bank].tokens_held += claim->holds ? claim->cost : 0;
}

void director_deal_tokens(Encounter *encounter)
{
    int count = 0;
    for (int i = 0; i < encounter->step->enemy_count; i++) {
        release_what_is_due(encounter, i);
        const EnemyMemory *memory = &encounter->memories[i];
        const EnemyType *type = director_type_of(encounter, i);
        Order *order = &encounter->orders[i];
        order->stance = encounter->now < memory->recovers_at ? STANCE_RECOVER : STANCE_IDLE;
        if (order->stance == STANCE_IDLE && memory->has_target) {
            encounter->claims[count++] = (TokenClaim){
                order->target,  i, type->tokens, type->priority, memory->is_engaged, memory->since,
                order->distance};
        }
    }
    tokens_deal(encounter->claims, count, encounter->banks);

    int bank_with_newcomer = FOCUS_NONE;
    for (const TokenClaim *claim = encounter->claims; claim < encounter->claims + count; claim++) {
        settle_claim(encounter, claim, claim->bank == bank_with_newcomer);
        bank_with_newcomer = encounter->orders[claim->claimant].tokens == TOKENS_GRANTED
                                 ? claim->bank
                                 : bank_with_newcomer;
    }
}
