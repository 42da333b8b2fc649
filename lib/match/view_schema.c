#include "match/view.h"

#include "wire/columns.h"

#define METRES(member) SCALED(member, SCALE_METRES)

#define ROW RoundRow
static const WireColumn round_columns[] = {
    SCALED(seconds_left, SCALE_TENTHS),
    WHOLE(pause_seconds_left),
    FLAG(paused),
    NAME(phase),
    WHOLE(index),
    TICK(started),
    NAME(score_name),
    NAME(detail_name),
    SCALED(target, SCALE_TENTHS),
};
#undef ROW

#define ROW TeamRow
static const WireColumn team_columns[] = {SCALED(points, SCALE_POINTS), WHOLE(rank)};
#undef ROW

#define ROW SideRow
static const WireColumn side_columns[] = {
    SCALED(score, SCALE_TENTHS),
    WHOLE(rank),
    SCALED(detail, SCALE_TENTHS),
    SCALED(points, SCALE_POINTS),
    INDEX(team),
    INDEX(player),
    NAME(role),
};
#undef ROW

#define ROW RecordRow
static const WireColumn record_columns[] = {
    WHOLE(kills), WHOLE(deaths), SCALED(points, SCALE_POINTS),
    INDEX(team),  INDEX(side),   FLAG(human),
};
#undef ROW

#define ROW MarkerRow
static const WireColumn marker_columns[] = {
    METRES(x),       METRES(y),      SCALED(progress, SCALE_SHARE),
    INDEX(claimant), INDEX(owner),   INDEX(carrier),
    FLAG(contested), FLAG(active),   NAME(kind),
    NAME(look),      NAME(label),    METRES(radius),
    METRES(width),   METRES(height),
};
#undef ROW

#define ROW PlayerRow
static const WireColumn player_columns[] = {
    METRES(x),     METRES(y),          WHOLE(aim),        WHOLE(health),    WHOLE(shield),
    FLAG(dashing), FLAG(invulnerable), FLAG(alive),       TICK(respawn_at), FLAG(performing),
    FLAG(stunned), WHOLE(level),       WHOLE(max_health), METRES(radius),
};
#undef ROW

#define ROW ShotRow
static const WireColumn shot_columns[] = {
    SCALED(range, SCALE_RANGE),
    METRES(x),
    METRES(y),
    WHOLE(angle),
    TICK(fired),
    INDEX(player),
    SCALED(speed, SCALE_TENTHS),
    METRES(radius),
    NAME(look),
    INDEX(color),
    FLAG(lobbed),
};
#undef ROW

#define ROW PickupRow
static const WireColumn pickup_columns[] = {TICK(ready_at), NAME(name), METRES(x), METRES(y)};
#undef ROW

#define ROW EffectRow
static const WireColumn effect_columns[] = {
    TICK(started), TICK(ends),  WHOLE(stacks), INDEX(player),
    NAME(name),    NAME(label), INDEX(color),  FLAG(harmful),
};
#undef ROW

#define ROW CueRow
static const WireColumn cue_columns[] = {
    INDEX(player), NAME(name), TICK(started), FLAG(placed), METRES(x), METRES(y), NAME(kit),
};
#undef ROW

#define ROW EventRow
static const WireColumn event_columns[] = {
    NAME(name), NAME(text), INDEX(player), INDEX(victim), INDEX(side), INDEX(marker),
};
#undef ROW

static const WireTable tables[VIEW_TABLE_COUNT] = {
    [VIEW_ROUND] = {WIRE_TABLE("round", round_columns)},
    [VIEW_TEAMS] = {WIRE_TABLE("teams", team_columns)},
    [VIEW_SIDES] = {WIRE_TABLE("sides", side_columns)},
    [VIEW_RECORDS] = {WIRE_TABLE("records", record_columns)},
    [VIEW_MARKERS] = {WIRE_TABLE("markers", marker_columns)},
    [VIEW_PLAYERS] = {WIRE_TABLE("players", player_columns)},
    [VIEW_SHOTS] = {WIRE_TABLE("shots", shot_columns)},
    [VIEW_PICKUPS] = {WIRE_TABLE("pickups", pickup_columns)},
    [VIEW_EFFECTS] = {WIRE_TABLE("effects", effect_columns)},
    [VIEW_CUES] = {WIRE_TABLE("cues", cue_columns)},
    [VIEW_BURSTS] = {WIRE_TABLE("bursts", cue_columns), .is_transient = true},
    [VIEW_EVENTS] = {WIRE_TABLE("events", event_columns), .is_transient = true},
};

const WireSchema view_schema = {tables, VIEW_TABLE_COUNT};
