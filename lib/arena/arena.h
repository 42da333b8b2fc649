/* The hosted world of one round: a top-down shooter, in metres. It carries out the actions that
 * kits describe, reports what happens at the objective's markers, and obeys its directives. It
 * does not know which round type is running. A step allocates nothing. */
#pragma once

#include "arena/input.h"
#include "base/timers.h"
#include "gameplay/gameplay.h"
#include "physics/crowd.h"
#include "physics/nav.h"
#include "rounds/level.h"
#include "rounds/signals.h"

/* Raised by any change to the arena, its bots, the planner, physics or gameplay that could alter a
 * round. */
enum {
    ARENA_VERSION = 1
};

/* Of each player at once, so that no kit can use up another's. */
enum {
    ARENA_MAX_SHOTS = 64
};

/* In metres. A lock holds a little farther than it can be taken, lest it break at once. */
enum {
    ARENA_LOCK_RANGE = 24,
    ARENA_LOCK_BREAK_RANGE = 28,
};

typedef enum {
    ARENA_FROZEN,   /* Only wall time passes. */
    ARENA_HARMLESS, /* Players move and fight, but nobody is hurt and nothing is reported. */
    ARENA_LIVE,
} ArenaMode;

typedef struct {
    GameplayDeed deed;
    Vec2 velocity;
    Tick left;
    Mask touched;
} Dash;

typedef struct {
    Vec2 position;
    Vec2 velocity;
    float radius;
    float aim;
    Vec2 heading; /* The latest input's `move`. */
    Dash dash;
    bool is_performing;
    bool is_blocked; /* A wall was in its way in the latest step. */
    bool is_eliminated;
    Tick respawn_at;  /* 0 unless it is dead and will return. */
    Vec2 grave;       /* Where it last died. */
    bool is_anchored; /* It respawns at `anchor`, and not at a spawn. */
    Vec2 anchor;
    Tick dwelt; /* How long it has been touching a marker that calls it to go there. */
    Tick hurt_at;
    int attacker; /* Who hurt it then. */
} Body;

/* It outlasts a life, so that a lock which broke is not taken again until it is asked for anew. */
typedef struct {
    int wanted; /* A seat or NOBODY, as is `lock`. */
    int lock;
    bool is_assisted;
} Targeting;

typedef struct {
    GameplayDeed deed;
    Vec2 origin;
    Vec2 direction;
    float angle;
    float wall_radius; /* At most its owner's, so that it can start wherever they stand. */
    float range;       /* Shortened to the distance flown when it hits. */
    Tick fired;
    Tick kept_until; /* It stays a little after it ends, so that a frame shows where. */
    bool is_flying;
} Shot;

typedef struct {
    const LevelEntity *entity;
    Tick ready_at; /* 0 while it lies there. */
} Pickup;

/* The thing that a MARKER_CARRY stands for. While it is loose, it runs from players. */
typedef struct {
    Vec2 position;
    Vec2 heading;
    Tick loose_from;
} Quarry;

typedef struct {
    CuePlay play;
    int seat;
    Tick started;
} ShownCue;

/* Read any of it; change it only through the functions below. */
typedef struct Arena {
    const Level *level;
    uint32_t level_tags;
    Tick respawn;
    Tick shot_linger;
    Lineup lineup;
    Space *space;
    const NavShelf *navs; /* Where its bots get their maps. */
    Gameplay *gameplay;   /* Its actors are the seats, and its events are the latest step's. */
    Random random;
    Random dead_heats; /* Orders the events of one tick, and parts exact ties. */
    Timers timers;
    Tick now;
    ArenaMode mode;
    bool may_move;
    bool may_shoot;

    int seat_count;
    Mask players;
    Mask living;
    Body *bodies; /* By seat, as is `targeting`. */
    Targeting *targeting;
    Shot *shots;
    int shot_count;      /* Slots in use lie below this. */
    int shots_free_from; /* No slot below this is free. */
    uint8_t shots_of[MAX_PLAYERS];
    Pickup *pickups;
    int pickup_count;
    Quarry quarries[MAX_MARKERS];
    ShownCue *cues; /* Oldest first. */
    int cue_count;

    RoundEvent *events; /* What the latest step has to tell the objective. */
    int event_count;
    Region region;
} Arena;

typedef struct {
    const Level *level; /* Borrowed, as are the kits. */
    const NavShelf *navs;
    uint32_t level_tags;
    Tick respawn;
    Tick frame_ticks; /* From one frame to the next. */
    const Lineup *lineup;
    const Markers *markers;
    const Kit *const *kits; /* By seat. */
    int seat_count;
    Random random;
} ArenaDefinition;

/* Nobody is alive until arena_populate, so that directives can shape the players first. */
Arena *arena_create(const ArenaDefinition *definition);
void arena_populate(Arena *arena);
void arena_destroy(Arena *arena);

void arena_obey(Arena *arena, const Directive *directive);

/* Runs one tick, with an input for each seat. Without an objective, `markers` is empty. */
void arena_step(Arena *arena, ArenaMode mode, const Input *inputs, const Markers *markers);

/* The living players who are on another side than this seat's. */
static inline Mask arena_enemies_of(const Arena *arena, int seat)
{
    return arena->living & ~arena->lineup.sides[arena->lineup.side_of[seat]].players;
}

/* The others who are alive on this seat's side. */
static inline Mask arena_allies_of(const Arena *arena, int seat)
{
    return arena->living & ~arena_enemies_of(arena, seat) & ~mask_of(seat);
}

/* Whether it flies, or is kept so that a frame shows where it ended. */
static inline bool arena_shot_is_in_use(const Arena *arena, const Shot *shot)
{
    return shot->is_flying || shot->kept_until > arena->now;
}

/* What the next step lets a player do, if it is run in that mode. */
typedef struct {
    float speed; /* At full input, in metres a second. */
    bool is_held;
} Mobility;

Mobility arena_mobility(const Arena *arena, ArenaMode mode, const Markers *markers, int seat);

/* The nearest of these players to a place, or NOBODY. */
int arena_nearest(const Arena *arena, Mask players, Vec2 place);

/* Where a marker is now: with its carrier, its quarry, or at its own position. */
Vec2 arena_marker_position(const Arena *arena, const Markers *markers, int index);

/* The share of a marker's `dwell` that the foremost player has stayed for. */
float arena_dwell_progress(const Arena *arena, const Marker *marker);

uint64_t arena_hash(const Arena *arena, uint64_t hash);
