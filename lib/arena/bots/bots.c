#include "arena/bots/mind.h"

#include "base/memory.h"

static const Traits clumsiest = {
    .reaction_seconds = 0.7f, .aim_error = 0.3f, .turn_speed = 4, .lead = 0, .wits = 0.1f};
static const Traits sharpest = {
    .reaction_seconds = 0.1f, .aim_error = 0.02f, .turn_speed = 16, .lead = 1, .wits = 1};

static float blend(float from, float to, float share)
{
    return from + (to - from) * share;
}

static Traits traits_of(int skill)
{
    float share = (float)(skill - LEAST_SKILL) / (MOST_SKILL - LEAST_SKILL);
    return (Traits){
        .reaction_seconds = blend(clumsiest.reaction_seconds, sharpest.reaction_seconds, share),
        .aim_error = blend(clumsiest.aim_error, sharpest.aim_error, share),
        .turn_speed = blend(clumsiest.turn_speed, sharpest.turn_speed, share),
        .lead = blend(clumsiest.lead, sharpest.lead, share),
        .wits = blend(clumsiest.wits, sharpest.wits, share),
    };
}

static void forget_life(Bot *bot)
{
    bot->seen = 0;
    bot->nearest_ally = NOBODY;
    bot->target = NOBODY;
    bot->agent = (GoapAgent){0};
    bot->intent = (Intent){INTENT_FIGHT, NOBODY};
    bot->way.count = 0;
    bot->way.next = 0;
    bot->aimed_buttons = 0;
    bot->other_buttons = 0;
}

Bots *bots_create(const Arena *arena, const BotDefinition *seats, Random random)
{
    Bots *bots = NEW(Bots);
    bots->arena = arena;
    bots->random = random;
    bots->mind = (GoapMind){
        .max_expansions = BRAIN_MAX_EXPANSIONS,
        .commitment = 2 * THINK_TICKS,
        .retry = 3 * THINK_TICKS,
    };
    bots->bots = REGION_ARRAY(&bots->region, Bot, arena->seat_count);
    FOR_EACH_IN_MASK (seat, arena->players) {
        Bot *bot = &bots->bots[seat];
        bot->seat = seat;
        bot->skill = seats[seat].skill;
        bot->traits = traits_of(bot->skill);
        bot->brain = seats[seat].brain;
        bot->think_phase = random_below(&bots->random, THINK_TICKS);
        bot->strafe = random_chance(&bots->random, 0.5f) ? 1 : -1;
        bot_study_kit(arena, bot);
        forget_life(bot);
    }
    bots_map_level(bots);
    return bots;
}

void bots_destroy(Bots *bots)
{
    if (bots) {
        bots->arena->navs->give_back(bots->nav);
        bots->arena->navs->give_back(bots->wide_nav);
        region_free(&bots->region);
        free(bots);
    }
}

void bots_prefetch(const Bots *bots)
{
    region_prefetch(&bots->region);
}

static void think(Bots *bots, Bot *bot)
{
    bot_look_around(bots, bot);
    bot_choose_intent(bots, bot);
    bot_find_way(bots, bot, bot_destination(bots, bot));
    bot_choose_abilities(bots, bot);
}

void bots_play(Bots *bots, const Markers *markers, Mask resting, Input *inputs)
{
    const Arena *arena = bots->arena;
    bots->markers = markers;
    FOR_EACH_IN_MASK (seat, arena->players) {
        Bot *bot = &bots->bots[seat];
        inputs[seat] = (Input){.aim = arena->bodies[seat].aim};
        if (!mask_has(arena->living & ~resting, seat)) {
            forget_life(bot);
            continue;
        }
        bool has_lost_target = bot->target != NOBODY && !mask_has(arena->living, bot->target);
        if (arena->now % THINK_TICKS == bot->think_phase || has_lost_target) {
            think(bots, bot);
        }
        bot_steer(bots, bot, &inputs[seat]);
        bot_aim_and_press(bots, bot, &inputs[seat]);
    }
}

void bots_celebrate(const Bots *bots, Mask winners, Input *inputs)
{
    FOR_EACH_IN_MASK (seat, bots->arena->players) {
        inputs[seat] =
            (Input){.aim = bots->arena->bodies[seat].aim, .performs = mask_has(winners, seat)};
    }
}
