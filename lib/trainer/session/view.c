#include "trainer/session/view.h"

#include "wire/columns.h"

enum {
    TABLE_SESSION,
    TABLE_TARGETS,
    TABLE_EVENTS,
};

enum {
    /* Fine enough that a client which follows a course for a minute stays within a unit. */
    LENGTH_SCALE = 100,
    SPEED_SCALE = 1000,
    MILLIS_A_SECOND = 1000,
};

/* Of one frame. Only a process that has stalled gathers more, and the score counts them all. */
enum {
    MAX_EVENTS = 4096
};

typedef struct {
    int32_t id, time, aimed_at, yaw, pitch, score, tracking, tracking_landed, beam;
    int32_t shots, shots_landed, targets, hits, streak, best_streak, state, unranked;
} SessionRow;

typedef struct {
    int32_t id, health, since, x, y, z, active, hidden, immune, beat, vx, vy, vz;
    int32_t start_radius, start_color, peak_at, peak_radius, peak_color;
    int32_t end_at, end_radius, end_color;
} TargetRow;

typedef struct {
    int32_t id, name, at, target, points, offset, x, y, z, radius, color;
} SessionEventRow;

#define SECONDS(member) SCALED(member, MILLIS_A_SECOND)
#define UNITS(member) SCALED(member, LENGTH_SCALE)

#define ROW SessionRow
static const WireColumn session_columns[] = {
    SECONDS(time),
    SECONDS(aimed_at),
    SCALED(yaw, SAMPLE_UNITS_A_DEGREE),
    SCALED(pitch, SAMPLE_UNITS_A_DEGREE),
    WHOLE(score),
    SECONDS(tracking),
    SECONDS(tracking_landed),
    FLAG(beam),
    WHOLE(shots),
    WHOLE(shots_landed),
    WHOLE(targets),
    WHOLE(hits),
    WHOLE(streak),
    WHOLE(best_streak),
    NAME(state),
    NAME(unranked),
};
#undef ROW

#define ROW TargetRow
static const WireColumn target_columns[] = {
    SCALED(health, HEALTH_SCALE),
    SECONDS(since),
    UNITS(x),
    UNITS(y),
    UNITS(z),
    FLAG(active),
    FLAG(hidden),
    FLAG(immune),
    SECONDS(beat),
    SCALED(vx, SPEED_SCALE),
    SCALED(vy, SPEED_SCALE),
    SCALED(vz, SPEED_SCALE),
    UNITS(start_radius),
    WHOLE(start_color),
    SECONDS(peak_at),
    UNITS(peak_radius),
    WHOLE(peak_color),
    SECONDS(end_at),
    UNITS(end_radius),
    WHOLE(end_color),
};
#undef ROW

#define ROW SessionEventRow
static const WireColumn event_columns[] = {
    NAME(name), SECONDS(at), INDEX(target), WHOLE(points), SECONDS(offset),
    UNITS(x),   UNITS(y),    UNITS(z),      UNITS(radius), WHOLE(color),
};
#undef ROW

static const WireTable tables[] = {
    [TABLE_SESSION] = {WIRE_TABLE("session", session_columns)},
    [TABLE_TARGETS] = {WIRE_TABLE("targets", target_columns)},
    [TABLE_EVENTS] = {WIRE_TABLE("events", event_columns), .is_transient = true},
};

const WireSchema session_view_schema = {tables, COUNT_OF(tables)};

static int32_t length_cell(float length)
{
    return round_to_int((double)length * LENGTH_SCALE);
}

static int32_t speed_cell(float speed)
{
    return round_to_int((double)speed * SPEED_SCALE);
}

static const char *event_name(RunEventType type)
{
    switch (type) {
    case RUN_SHOT:
        return "shot";
    case RUN_HIT:
        return "hit";
    case RUN_MISSED:
        return "missed";
    case RUN_EXPLODED:
        return "exploded";
    default:
        return NULL;
    }
}

void session_view_add_event(Snapshot *frame, const Run *run, const RunEvent *event)
{
    const char *name = event_name(event->type);
    if (!name || frame->row_counts[TABLE_EVENTS] == MAX_EVENTS) {
        return;
    }
    SessionEventRow *row = snapshot_add_event(frame, TABLE_EVENTS);
    row->name = snapshot_name(frame, name);
    row->at = event->at;
    row->points = event->points;
    const Target *target = &event->target;
    if (target->id != 0) {
        RangeVector place = course_position(&target->course, &run_layout(run)->box, event->at);
        row->target = target->id;
        row->offset = event->at - target->beat;
        row->x = length_cell(place.along[AXIS_HORIZONTAL]);
        row->y = length_cell(place.along[AXIS_VERTICAL]);
        row->z = length_cell(place.along[AXIS_FORWARD]);
        row->radius = length_cell(course_radius(&target->course, event->at));
        row->color = (int32_t)course_color(&target->course, event->at);
    }
}

static TargetRow target_row(const Target *target)
{
    const Course *course = &target->course;
    const CourseKey *keys = course->keys;
    return (TargetRow){
        .id = target->id,
        .health = target->health,
        .since = course->since,
        .x = length_cell(course->position.along[AXIS_HORIZONTAL]),
        .y = length_cell(course->position.along[AXIS_VERTICAL]),
        .z = length_cell(course->position.along[AXIS_FORWARD]),
        .active = target->active,
        .hidden = target->hidden,
        .immune = target->immune,
        .beat = target->beat,
        .vx = speed_cell(course->velocity.along[AXIS_HORIZONTAL]),
        .vy = speed_cell(course->velocity.along[AXIS_VERTICAL]),
        .vz = speed_cell(course->velocity.along[AXIS_FORWARD]),
        .start_radius = length_cell(keys[0].radius),
        .start_color = (int32_t)keys[0].color,
        .peak_at = keys[1].at,
        .peak_radius = length_cell(keys[1].radius),
        .peak_color = (int32_t)keys[1].color,
        .end_at = keys[2].at,
        .end_radius = length_cell(keys[2].radius),
        .end_color = (int32_t)keys[2].color,
    };
}

void session_view_fill(Snapshot *frame, const Session *session)
{
    const Run *run = session_run(session);
    const RunStats *stats = run_stats(run);
    int32_t state = snapshot_name(frame, session_state_names[session->state]);
    SessionRow *row = snapshot_add(frame, TABLE_SESSION, 0);
    *row = (SessionRow){
        .time = session->time,
        .aimed_at = session->aim.at,
        .yaw = session->aim.yaw,
        .pitch = session->aim.pitch,
        .score = (int32_t)stats->score,
        .tracking = stats->tracking,
        .tracking_landed = stats->tracking_landed,
        .beam = session->aim.beam,
        .shots = stats->shots,
        .shots_landed = stats->shots_landed,
        .targets = stats->targets,
        .hits = stats->hits,
        .streak = stats->streak,
        .best_streak = stats->best_streak,
        .state = state,
        .unranked = snapshot_name(frame, ranking_names[session_ranking(session)]),
    };
    for (int i = 0; i < run_target_count(run); i++) {
        const Target *target = run_target(run, i);
        *(TargetRow *)snapshot_add(frame, TABLE_TARGETS, target->id) = target_row(target);
    }
}
