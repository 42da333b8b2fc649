/* What the stream and the replay of a match show, table by table; api/streams.json describes each
 * column. Add to these freely, but never rename a column or change what it means. */
#pragma once

#include "arena/arena.h"
#include "match/hosted.h"

/* Raised by any change to what frames show. */
enum {
    VIEW_VERSION = 1
};

/* Cells hold a value times its scale. Angles are in degrees, and the rest is whole. */
enum {
    SCALE_METRES = 20,
    SCALE_RANGE = 4,
    SCALE_TENTHS = 10,
    SCALE_SHARE = 50,
    SCALE_POINTS = 100,
};

typedef enum {
    VIEW_ROUND,
    VIEW_TEAMS,
    VIEW_SIDES,
    VIEW_RECORDS,
    VIEW_MARKERS,
    VIEW_PLAYERS,
    VIEW_SHOTS,
    VIEW_PICKUPS,
    VIEW_EFFECTS,
    VIEW_CUES,
    VIEW_BURSTS,
    VIEW_EVENTS,
    VIEW_TABLE_COUNT,
} ViewTable;

typedef struct {
    int32_t id, seconds_left, pause_seconds_left, paused, phase, index, started;
    int32_t score_name, detail_name, target;
} RoundRow;

typedef struct {
    int32_t id, points, rank;
} TeamRow;

typedef struct {
    int32_t id, score, rank, detail, points, team, player, role;
} SideRow;

typedef struct {
    int32_t id, kills, deaths, points, team, side, human;
} RecordRow;

typedef struct {
    int32_t id, x, y, progress, claimant, owner, carrier, contested, active;
    int32_t kind, look, label, radius, width, height;
} MarkerRow;

typedef struct {
    int32_t id, x, y, aim, health, shield, dashing, invulnerable, alive, respawn_at, performing;
    int32_t stunned, level, max_health, radius;
} PlayerRow;

typedef struct {
    int32_t id, range, x, y, angle, fired, player, speed, radius, look, color, lobbed;
} ShotRow;

typedef struct {
    int32_t id, ready_at, name, x, y;
} PickupRow;

typedef struct {
    int32_t id, started, ends, stacks, player, name, label, color, harmful;
} EffectRow;

/* Both of a lasting cue and of a burst, which is a cue that is fired and forgotten. */
typedef struct {
    int32_t id, player, name, started, placed, x, y, kit;
} CueRow;

typedef struct {
    int32_t id, name, text, player, victim, side, marker;
} EventRow;

extern const WireSchema view_schema;

/* The scoreboard of the round that was opened last, and the standings. The caller fills in the
 * phase and the clocks of the row that is returned. People steer the seats of `humans`. */
RoundRow *view_add_standings(Snapshot *frame, const Match *match, Mask humans);

void view_add_kill(Snapshot *frame, const RoundEvent *kill);
void view_add_seat_change(Snapshot *frame, Command command);
void view_add_directive(Snapshot *frame, const Directive *directive);

/* Each where the arena, unless that is NULL, has it now. */
void view_add_markers(Snapshot *frame, const Objective *objective, const Arena *arena);

/* The players, shots, pick-ups, effects and lasting cues. */
void view_add_arena(Snapshot *frame, const Hosted *hosted);

/* The cues that the arena's latest tick fired. */
void view_add_bursts(Snapshot *frame, const Hosted *hosted);

/* The cell for a value. One beyond a cell's range shows as the nearest that fits. */
static inline int32_t view_cell(double value, int scale)
{
    double scaled = value * scale;
    return scaled >= INT32_MAX ? INT32_MAX : scaled <= INT32_MIN ? INT32_MIN : round_to_int(scaled);
}
