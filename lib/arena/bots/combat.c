/* How a bot picks a target, aims, and uses the abilities of any kit, going by their hints. */
#include "arena/bots/mind.h"

#include "ai/combat/attacks.h"
#include "ai/combat/focus.h"
#include "base/angle.h"
#include "gameplay/modules.h"

#define SIGHT 18.0f      /* Metres. */
#define FIRING_CONE 0.2f /* Radians either way. */
#define USUAL_RANGE 8.0f

static const KitAbility *ability_in(const Kit *kit, int slot)
{
    return &kit->abilities[kit->slots.items[slot].index];
}

static bool effect_heals(const KitEffect *effect)
{
    bool heals = false;
    for (int i = 0; i < effect->executors.count; i++) {
        heals |= strcmp(effect->executors.items[i].type->name, "heal") == 0;
    }
    for (int i = 0; i < effect->modifier_count; i++) {
        const KitModifier *modifier = &effect->modifiers[i];
        heals |= modifier->value > 0 && strcmp(modifier->attribute.name, "health") == 0;
    }
    return heals;
}

static bool pickup_heals(const Kit *kit, const KitPickup *pickup)
{
    bool heals = false;
    for (int i = 0; i < pickup->effects.count; i++) {
        heals |= effect_heals(&kit->effects[pickup->effects.items[i].index]);
    }
    return heals;
}

/* The attack that is ready most often. */
static const KitAbility *main_attack_of(const Kit *kit)
{
    const KitAbility *best = NULL;
    for (int slot = 0; slot < kit->slots.count; slot++) {
        const KitAbility *ability = ability_in(kit, slot);
        if (ability->bot && ability->bot->use == USE_ATTACK &&
            (!best || ability->cooldown < best->cooldown)) {
            best = ability;
        }
    }
    return best;
}

void bot_study_kit(const Arena *arena, Bot *bot)
{
    const Kit *kit = bot->kit = gameplay_kit(arena->gameplay, bot->seat);
    const KitAbility *attack = main_attack_of(kit);
    bot->fighting_range = USUAL_RANGE;
    if (attack) {
        float farthest = min_float(attack->bot->max_range, SIGHT);
        bot->fighting_range = 0.4f * farthest + 0.6f * min_float(attack->bot->min_range, farthest);
        bool fires = attack->action_count > 0 && attack->actions[0].type == ACTION_PROJECTILE;
        bot->shot_speed = fires ? attack->actions[0].projectile.speed : 0;
    }

    for (int i = 0; i < min_int(arena->pickup_count, 64); i++) {
        int kind = kit_find(kit, KIT_PICKUP, arena->pickups[i].entity->name);
        if (kind >= 0 && pickup_heals(kit, &kit->pickups[kind])) {
            bot->healing_pickups |= mask_of(i);
        } else if (kind >= 0) {
            bot->other_pickups |= mask_of(i);
        }
    }
}

/* In steps of one ally's heat. A target loses one for each few metres, and for each third of
 * health. */
static float priority_of(const Bots *bots, const Bot *bot, int enemy, float distance)
{
    const Arena *arena = bots->arena;
    float priority = -floorf(distance / 3) - floorf(2.99f * health_share(arena, enemy));
    priority -= gameplay_has_tag(arena->gameplay, enemy, TAG_INVULNERABLE) ? 4 : 0;
    priority += (enemy == bot->target) + (enemy == bot_body(bots, bot)->attacker);
    for (int i = 0; i < bots->markers->count; i++) {
        priority += enemy == bots->markers->items[i].carrier ? 5 : 0;
    }
    return priority;
}

static void count_heat(const Bots *bots, const Bot *bot, uint8_t heat[MAX_PLAYERS])
{
    FOR_EACH_IN_MASK (ally, arena_allies_of(bots->arena, bot->seat)) {
        if (bots->bots[ally].target != NOBODY) {
            heat[bots->bots[ally].target]++;
        }
    }
}

void bot_look_around(Bots *bots, Bot *bot)
{
    const Arena *arena = bots->arena;
    Vec2 eye = bot_body(bots, bot)->position;
    uint8_t heat[MAX_PLAYERS] = {0};
    count_heat(bots, bot, heat);
    Focus focus = focus_begin();
    bot->seen = 0;
    bot->nearest_ally = arena_nearest(arena, arena_allies_of(arena, bot->seat), eye);
    FOR_EACH_IN_MASK (enemy, arena_enemies_of(arena, bot->seat)) {
        Vec2 place = arena->bodies[enemy].position;
        if (vec2_distance_squared(eye, place) > SIGHT * SIGHT ||
            !space_line_of_sight(arena->space, eye, place)) {
            continue;
        }
        bot->seen |= mask_of(enemy);
        float distance = vec2_distance(eye, place);
        focus_offer(&focus, enemy,
                    focus_score(priority_of(bots, bot, enemy, distance), heat[enemy]), distance);
    }
    int target = focus.target == FOCUS_NONE ? NOBODY : focus.target;
    if (target != bot->target) {
        bot->fires_from = arena->now + ticks_from_seconds(bot->traits.reaction_seconds);
    }
    bot->target = target;
    bot->aim_offset = bot->traits.aim_error * random_between(&bots->random, -1, 1);
}

static bool is_hurrying(const Bots *bots, const Bot *bot)
{
    const Way *way = &bot->way;
    bool is_chasing = bot->intent.kind == INTENT_FIGHT || bot->intent.kind == INTENT_REACH;
    return is_chasing && way->next < way->count &&
           vec2_distance(bot_body(bots, bot)->position, way->waypoints[way->next]) >
               bot->fighting_range + 2;
}

static bool suits_the_moment(const Bots *bots, const Bot *bot, const KitBotHint *hint)
{
    if (health_share(bots->arena, bot->seat) > hint->health_below) {
        return false;
    }
    if (hint->use == USE_HEAL) {
        return health_share(bots->arena, bot->seat) < 1;
    }
    if (bot->target == NOBODY) {
        return false;
    }
    switch (hint->use) {
    case USE_APPROACH:
        return is_hurrying(bots, bot);
    case USE_ESCAPE:
    case USE_DEFEND:
        return bot_was_just_hurt(bots, bot);
    default:
        return true;
    }
}

static AttackRule rule_of(const Bot *bot, const KitBotHint *hint)
{
    bool has_range = hint->use != USE_HEAL;
    return (AttackRule){
        .range = {has_range ? hint->min_range : 0, has_range ? hint->max_range : INFINITY},
        .priority = (float)hint->priority,
        .weight = 1,
        .chance = hint->chance * bot->traits.wits,
    };
}

/* Holds the main attack, and beside it whichever other ability the attack selection gives. */
void bot_choose_abilities(Bots *bots, Bot *bot)
{
    const Arena *arena = bots->arena;
    const KitAbility *main_attack = main_attack_of(bot->kit);
    float distance = bot->target == NOBODY ? 0
                                           : vec2_distance(bot_body(bots, bot)->position,
                                                           arena->bodies[bot->target].position);
    AttackRule rules[KIT_MAX_SLOTS];
    uint8_t verdicts[KIT_MAX_SLOTS];
    int slots[KIT_MAX_SLOTS];
    int count = 0;
    bot->aimed_buttons = 0;
    bot->other_buttons = 0;
    for (int slot = 0; slot < bot->kit->slots.count; slot++) {
        const KitAbility *ability = ability_in(bot->kit, slot);
        if (!ability->bot || !suits_the_moment(bots, bot, ability->bot)) {
            continue;
        }
        if (ability == main_attack) {
            bot->aimed_buttons |=
                (distance >= ability->bot->min_range && distance <= ability->bot->max_range)
                << slot;
        } else if (!gameplay_can_activate(arena->gameplay, bot->seat,
                                          bot->kit->slots.items[slot].index)) {
            rules[count] = rule_of(bot, ability->bot);
            verdicts[count] = ATTACK_OPEN;
            slots[count++] = slot;
        }
    }
    int chosen = attack_select(rules, verdicts, count, distance, &bots->random);
    if (chosen == ATTACK_NONE) {
        return;
    }
    /* The main attack may block another, so it rests while that one waits for the aim. */
    AbilityUse use = ability_in(bot->kit, slots[chosen])->bot->use;
    *(use == USE_ATTACK || use == USE_APPROACH ? &bot->aimed_buttons : &bot->other_buttons) =
        1 << slots[chosen];
}

static Vec2 aiming_point(const Bot *bot, const Body *body, const Body *target)
{
    float flight =
        bot->shot_speed > 0 ? vec2_distance(body->position, target->position) / bot->shot_speed : 0;
    return vec2_add_scaled(target->position, target->velocity,
                           min_float(flight, 1) * bot->traits.lead);
}

void bot_aim_and_press(const Bots *bots, const Bot *bot, Input *input)
{
    const Body *body = bot_body(bots, bot);
    float wanted = body->aim;
    if (bot->target != NOBODY) {
        Vec2 point = aiming_point(bot, body, &bots->arena->bodies[bot->target]);
        wanted = angle_of_vector(vec2_subtract(point, body->position)) + bot->aim_offset;
    } else if (vec2_dot(input->move, input->move) > 0) {
        wanted = angle_of_vector(input->move);
    }
    float turn = angle_wrap(wanted - body->aim);
    float most = bot->traits.turn_speed * TICK_SECONDS;
    input->aim = body->aim + clamp_float(turn, -most, most);

    bool is_on_target = bots->arena->now >= bot->fires_from && fabsf(turn) < most + FIRING_CONE;
    input->buttons = bot->other_buttons | (is_on_target ? bot->aimed_buttons : 0);
}
