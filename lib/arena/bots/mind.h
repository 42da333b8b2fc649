/* The inside of a bot. Five times a second it looks around, plans for an intent, finds its way and
 * picks abilities. In every tick it steers and aims. Fighting goes on whatever the intent. */
#pragma once

#include "ai/goap/agent.h"
#include "arena/bots/bots.h"
#include "physics/nav.h"

enum {
    THINK_TICKS = 6,
    MAX_WAYPOINTS = 8,
};

/* What skill comes down to. */
typedef struct {
    float reaction_seconds; /* From seeing a target to firing at it. */
    float aim_error;        /* Radians either way. */
    float turn_speed;       /* Radians a second. */
    float lead;             /* How fully it aims ahead of a moving target, from 0 to 1. */
    float wits;             /* How likely it is to think of an ability in time. */
} Traits;

typedef enum {
    INTENT_FIGHT,   /* Find `subject`, a seat, and circle it at the range of the main attack. */
    INTENT_FOLLOW,  /* Go to `subject`, a seat. */
    INTENT_WAIT,    /* Stand still. */
    INTENT_HIDE,    /* Get out of sight. */
    INTENT_COLLECT, /* Fetch `subject`, a pick-up. */
    INTENT_REACH,   /* Run to `subject`, a marker... */
    INTENT_OCCUPY,  /* ...or move about inside it... */
    INTENT_PERFORM, /* ...or find a quiet place in it and perform... */
    INTENT_GUARD,   /* ...or stay near it... */
    INTENT_FLEE,    /* ...or, carrying it, keep away from enemies. */
} IntentKind;

typedef struct {
    IntentKind kind;
    int subject;
} Intent;

static inline bool intents_are_same(Intent a, Intent b)
{
    return a.kind == b.kind && a.subject == b.subject;
}

typedef struct {
    Intent intent;
    float worth; /* 1 is that of an objective close at hand. */
} Option;

typedef struct {
    Vec2 goal;
    Vec2 waypoints[MAX_WAYPOINTS];
    int count;
    int next;
} Way;

typedef struct {
    int seat;
    int skill;
    Traits traits;
    const Brain *brain;
    int think_phase; /* Bots think in different ticks, which spreads the work. */
    const Kit *kit;
    Mask healing_pickups; /* Of the arena's first 64, those that this kit has a use for. */
    Mask other_pickups;
    float fighting_range;
    float shot_speed; /* Of the main attack; 0 when it fires nothing. */

    Mask seen;
    int nearest_ally;
    int target;
    Tick fires_from;
    float aim_offset;

    GoapAgent agent;
    Intent intent;
    Tick intent_since;
    Tick hid_until;
    Vec2 spot;       /* The place that it picked for its intent... */
    Tick spot_until; /* ...and when it will pick another. */
    Way way;
    float strafe; /* 1 or -1. */
    Tick strafe_until;

    uint8_t aimed_buttons; /* Pressed while the aim is on the target. */
    uint8_t other_buttons;
} Bot;

struct Bots {
    const Arena *arena;
    const Markers *markers;
    const Nav *nav;
    const Nav *wide_nav; /* For players who begin the round larger than usual; else NULL. */
    GoapMind mind;       /* Its domain and workspace are those of the bot that is thinking. */
    Random random;
    Bot *bots; /* By seat. */
    Region region;
};

/* markers.c: the best thing to do about the objective. Its subject is NOBODY when there is none. */
Option bot_weigh_markers(const Bots *bots, const Bot *bot);

/* planning.c */
void bot_choose_intent(Bots *bots, Bot *bot);

/* spots.c: where the intent leads. */
Vec2 bot_destination(Bots *bots, Bot *bot);

/* maps.c */
void bots_map_level(Bots *bots);
const Nav *bot_nav(const Bots *bots, const Bot *bot);

/* steering.c */
void bot_find_way(Bots *bots, Bot *bot, Vec2 destination);
void bot_steer(Bots *bots, Bot *bot, Input *input);

/* combat.c */
void bot_study_kit(const Arena *arena, Bot *bot);
void bot_look_around(Bots *bots, Bot *bot);
void bot_choose_abilities(Bots *bots, Bot *bot);
void bot_aim_and_press(const Bots *bots, const Bot *bot, Input *input);

static inline const Body *bot_body(const Bots *bots, const Bot *bot)
{
    return &bots->arena->bodies[bot->seat];
}

static inline float health_share(const Arena *arena, int seat)
{
    double full = gameplay_value(arena->gameplay, seat, ATTRIBUTE_MAX_HEALTH);
    return full > 0 ? (float)(gameplay_value(arena->gameplay, seat, ATTRIBUTE_HEALTH) / full) : 1;
}

static inline bool bot_was_just_hurt(const Bots *bots, const Bot *bot)
{
    const Body *body = bot_body(bots, bot);
    return body->hurt_at > 0 && bots->arena->now - body->hurt_at < TICKS_PER_SECOND;
}
