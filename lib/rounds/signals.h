/* All that passes between an objective and the world. The world reports events; the objective
 * gives directives and publishes markers. Neither knows more of the other than this. */
#pragma once

#include "base/ticks.h"
#include "base/vec2.h"
#include "rounds/lineup.h"

typedef enum {
    EVENT_KILL,   /* `player`, who may be NOBODY, killed `victim`. */
    EVENT_ENTER,  /* `player` began to hold, or to perform in, `marker`. */
    EVENT_EXIT,   /* ...and stopped. A death implies it. */
    EVENT_PICKUP, /* `player` took what `marker` stands for. */
    EVENT_DROP,   /* ...and let it go. A death implies it. */
    EVENT_REACH,  /* `player` touched `marker`, which was calling them. */
    EVENT_JOIN,   /* `player` came into the round. */
    EVENT_LEAVE,  /* `player` went out of it, which implies all that a death does. */
    EVENT_SCORE,  /* A side's `score` changed, in a round whose rules are a studio's own. */
} RoundEventKind;

typedef struct {
    int side;
    int key;
    double amount;
    bool replaces; /* Otherwise the amount is added. */
} ScoreChange;

typedef struct {
    RoundEventKind kind;
    int player;
    int victim;
    int marker;
    ScoreChange score;
} RoundEvent;

/* Whether this is the death or the departure of that player. */
static inline bool event_takes_out(const RoundEvent *event, int seat)
{
    return (event->kind == EVENT_KILL && event->victim == seat) ||
           (event->kind == EVENT_LEAVE && event->player == seat);
}

typedef enum {
    DIRECTIVE_ANNOUNCE,  /* News, which changes nothing in the world. */
    DIRECTIVE_PERMIT,    /* From now on everyone may move and shoot as it says. */
    DIRECTIVE_ELIMINATE, /* `player` respawns no more. */
    DIRECTIVE_EMPOWER,   /* `player` has these multiples of size, health and damage. */
} DirectiveAction;

typedef struct {
    DirectiveAction action;
    const char *name; /* What happened, for programs: "captured". */
    const char *text; /* ...and for people: "{side} captured {marker}". Both are constants. */
    Tick at;          /* Filled in by the objective. */
    int player;
    int side;
    int marker;
    bool may_move;
    bool may_shoot;
    float size;
    float health;
    float damage;
} Directive;

/* An announcement about nobody, to be filled in. */
static inline Directive directive_named(const char *name, const char *text)
{
    return (Directive){
        .name = name, .text = text, .player = NOBODY, .side = NOBODY, .marker = NOBODY};
}

typedef enum {
    MARKER_GO,      /* Touch it. */
    MARKER_HOLD,    /* Stand in it. */
    MARKER_PERFORM, /* Stand in it and perform, which leaves no hand free to shoot. */
    MARKER_CARRY,   /* Pick it up and keep it. It starts at `position`, and the world moves it. */
    MARKER_HUNT,    /* Kill the `carrier`. */
    MARKER_FREEZE,  /* Has no place. Those it calls must stand still, and `progress` warns them. */
    MARKER_KIND_COUNT,
} MarkerKind;

typedef struct {
    MarkerKind kind;
    const char *look;  /* How the viewer draws it. */
    const char *label; /* May be NULL. */
    Vec2 position;
    float radius;
    Vec2 size;      /* Of a box, when `radius` is 0. */
    Mask calls;     /* The players whom it concerns just now. */
    Mask occupants; /* Those who have entered and not left. */
    int owner;      /* A side. */
    int claimant;   /* The side that `progress` belongs to. */
    int carrier;    /* A seat. */
    float progress; /* From 0 to 1. */
    Tick dwell;     /* How long a player must stay in touch to reach it. */
    bool anchors;   /* A player who reaches it respawns there. */
} Marker;

enum {
    MAX_MARKERS = 26
};

typedef struct {
    int count;
    Marker items[MAX_MARKERS];
} Markers;

bool marker_touches(const Marker *marker, Vec2 position, float radius);

extern const char *const marker_kind_names[MARKER_KIND_COUNT];
