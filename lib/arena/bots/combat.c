/* How a bot picks a target, aims, and uses the abilities of any kit, going by their hints. */
#include "arena/bots/mind.h"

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

/* In metres: the lower, the sooner it is chosen. */
static float remoteness_of(const Bots *bots, const Bot *bot, int enemy)
{
    const Arena *arena = bots->arena;
    const Body *body = bot_body(bots, bot);
    float remoteness = vec2_distance(body->position, arena->bodies[enemy].position);
    remoteness += 4 * health_share(arena, enemy);
    remoteness += gameplay_has_tag(arena->gameplay, enemy, TAG_INVULNERABLE) ? 10 : 0;
    remoteness -= enemy == bot->target ? 3 : 0;
    remoteness -= enemy == body->attacker ? 2 : 0;
    for (int i = 0; i < bots->markers->count; i++) {
        remoteness -= enemy == bots->markers->items[i].carrier ? 8 : 0;
    }
    return remoteness;
}

void bot_look_around(Bots *bots, Bot *bot)
{
    const Arena *arena = bots->arena;
    Vec2 eye = bot_body(bots, bot)->position;
    int target = NOBODY;
    float least = INFINITY;
    bot->seen = 0;
    bot->nearest_ally = arena_nearest(arena, arena_allies_of(arena, bot->seat), eye);
    FOR_EACH_IN_MASK (enemy, arena_enemies_of(arena, bot->seat)) {
        Vec2 place = arena->bodies[enemy].position;
        if (vec2_distance_squared(eye, place) > SIGHT * SIGHT ||
            !space_line_of_sight(arena->space, eye, place)) {
            continue;
        }
        bot->seen |= mask_of(enemy);
        float remoteness = remoteness_of(bots, bot, enemy);
        if (remoteness < least) {
            least = remoteness;
            target = enemy;
        }
    }
    if (target != bot->target) {
        bot->fires_from = arena->now + ticks_from_seconds(bot->traits.reaction_seconds);
    }
    bot->target = target;
    bot->aim_offset = bot->traits.aim_error * random_between(&bots->random, -1, 1);
}

static bool is_hurrying(const Bots *bots, const Bot *bot)
{
    const Way *way = &bot->way;
    bool is_chasing =
        bot->intent.behavior == BEHAVIOR_FIGHT || bot->intent.behavior == BEHAVIOR_REACH;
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
    float distance =
        vec2_distance(bot_body(bots, bot)->position, bots->arena->bodies[bot->target].position);
    if (distance < hint->min_range || distance > hint->max_range) {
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

/* Holds the main attack, and beside it the ready ability of highest priority that chance allows. */
void bot_choose_abilities(Bots *bots, Bot *bot)
{
    const KitAbility *main_attack = main_attack_of(bot->kit);
    const KitBotHint *best = NULL;
    uint8_t best_button = 0;
    bot->aimed_buttons = 0;
    bot->other_buttons = 0;
    for (int slot = 0; slot < bot->kit->slots.count; slot++) {
        const KitAbility *ability = ability_in(bot->kit, slot);
        const KitBotHint *hint = ability->bot;
        if (!hint || !suits_the_moment(bots, bot, hint)) {
            continue;
        }
        if (ability == main_attack) {
            bot->aimed_buttons |= 1 << slot;
        } else if ((!best || hint->priority > best->priority) &&
                   !gameplay_can_activate(bots->arena->gameplay, bot->seat,
                                          bot->kit->slots.items[slot].index) &&
                   random_chance(&bots->random, hint->chance * bot->traits.wits)) {
            best = hint;
            best_button = 1 << slot;
        }
    }
    /* The main attack may block another, so it rests while that one waits for the aim. */
    if (best && (best->use == USE_ATTACK || best->use == USE_APPROACH)) {
        bot->aimed_buttons = best_button;
    } else {
        bot->other_buttons = best_button;
    }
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
