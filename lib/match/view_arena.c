/* The tables that show the arena. */
#include "match/view.h"

#include "base/angle.h"
#include "gameplay/inspect.h"

/* Of one frame. Cues are only for show, so those beyond this are left out. */
enum {
    MAX_BURSTS = 256
};

static int32_t metres(float value)
{
    return view_cell(value, SCALE_METRES);
}

static int32_t degrees(float radians)
{
    return view_cell(radians / RADIANS_PER_DEGREE, 1);
}

/* Rounded up, so that only the dead show no health. */
static int32_t amount(const Arena *arena, int seat, int attribute)
{
    return view_cell(ceil(gameplay_value(arena->gameplay, seat, attribute)), 1);
}

/* The match's tick for one of the arena's; 0, for none, stays 0. */
static Tick from_arena_time(const Hosted *hosted, Tick tick)
{
    return tick ? hosted->arena_started + tick : 0;
}

static Tick from_game_time(const Hosted *hosted, Tick tick)
{
    return tick == TICK_NEVER ? 0 : hosted->tick + tick - gameplay_now(hosted->arena->gameplay);
}

void view_add_markers(Snapshot *frame, const Objective *objective, const Arena *arena)
{
    const Markers *markers = &objective->markers;
    for (int i = 0; i < markers->count; i++) {
        const Marker *marker = &markers->items[i];
        Vec2 position = arena ? arena_marker_position(arena, markers, i) : marker->position;
        float dwelt = arena ? arena_dwell_progress(arena, marker) : 0;
        MarkerRow *row = snapshot_add(frame, VIEW_MARKERS, i);
        row->x = metres(position.x);
        row->y = metres(position.y);
        row->progress = view_cell(max_float(marker->progress, dwelt), SCALE_SHARE);
        row->claimant = marker->claimant;
        row->owner = marker->owner;
        row->carrier = marker->carrier;
        row->contested = mask_count(lineup_sides_among(&objective->lineup, marker->occupants)) > 1;
        row->active = marker->calls != 0;
        row->kind = snapshot_name(frame, marker_kind_names[marker->kind]);
        row->look = snapshot_name(frame, marker->look);
        row->label = snapshot_name(frame, marker->label);
        row->radius = metres(marker->radius);
        row->width = metres(marker->size.x);
        row->height = metres(marker->size.y);
    }
}

static void add_player(Snapshot *frame, const Hosted *hosted, int seat)
{
    const Arena *arena = hosted->arena;
    const Body *body = &arena->bodies[seat];
    PlayerRow *row = snapshot_add(frame, VIEW_PLAYERS, seat);
    row->x = metres(body->position.x);
    row->y = metres(body->position.y);
    row->aim = degrees(body->aim);
    row->alive = mask_has(arena->living, seat);
    row->health = row->alive ? amount(arena, seat, ATTRIBUTE_HEALTH) : 0;
    row->shield = row->alive ? amount(arena, seat, ATTRIBUTE_SHIELD) : 0;
    row->dashing = body->dash.left > 0;
    row->invulnerable = gameplay_has_tag(arena->gameplay, seat, TAG_INVULNERABLE);
    row->respawn_at = from_arena_time(hosted, body->respawn_at);
    row->performing = body->is_performing;
    row->stunned = gameplay_has_tag(arena->gameplay, seat, TAG_STUNNED);
    row->level = gameplay_level(arena->gameplay, seat);
    row->max_health = amount(arena, seat, ATTRIBUTE_MAX_HEALTH);
    row->radius = metres(body->radius);
}

static void add_shots(Snapshot *frame, const Hosted *hosted)
{
    const Arena *arena = hosted->arena;
    for (int i = 0; i < arena->shot_count; i++) {
        const Shot *shot = &arena->shots[i];
        if (!arena_shot_is_in_use(arena, shot)) {
            continue;
        }
        const KitProjectile *projectile = &shot->deed.action->projectile;
        ShotRow *row = snapshot_add(frame, VIEW_SHOTS, i);
        row->range = view_cell(shot->range, SCALE_RANGE);
        row->x = metres(shot->origin.x);
        row->y = metres(shot->origin.y);
        row->angle = degrees(shot->angle);
        row->fired = hosted->arena_started + shot->fired;
        row->player = shot->deed.source.actor;
        row->speed = view_cell(projectile->speed, SCALE_TENTHS);
        row->radius = metres(projectile->radius);
        row->look = snapshot_name(frame, projectile_look_names[projectile->look]);
        row->color = projectile->color;
        row->lobbed = projectile->lobbed;
    }
}

static void add_pickups(Snapshot *frame, const Hosted *hosted)
{
    for (int i = 0; i < hosted->arena->pickup_count; i++) {
        const Pickup *pickup = &hosted->arena->pickups[i];
        PickupRow *row = snapshot_add(frame, VIEW_PICKUPS, i);
        row->ready_at = from_arena_time(hosted, pickup->ready_at);
        row->name = snapshot_name(frame, pickup->entity->name);
        row->x = metres(pickup->entity->position.x);
        row->y = metres(pickup->entity->position.y);
    }
}

static void add_modifier_bar(Snapshot *frame, const Hosted *hosted, int seat)
{
    EffectView effects[GAMEPLAY_MAX_EFFECTS];
    int count = inspect_effects(hosted->arena->gameplay, seat, effects);
    int32_t id = seat * GAMEPLAY_MAX_EFFECTS;
    for (const EffectView *view = effects; view < effects + count; view++) {
        const KitBar *bar = view->effect->bar;
        if (!bar) {
            continue;
        }
        EffectRow *row = snapshot_add(frame, VIEW_EFFECTS, id++);
        row->started = from_game_time(hosted, view->started);
        row->ends = from_game_time(hosted, view->ends);
        row->stacks = view->stacks;
        row->player = seat;
        row->name = snapshot_name(frame, view->effect->name);
        row->label = snapshot_name(frame, bar->label);
        row->color = bar->color;
        row->harmful = bar->harmful;
    }
}

/* An effect carries its own kit's cues onto players who have another. */
static const char *kit_name_of(const MatchConfig *config, const KitCue *cue)
{
    for (int team = 0; team < config->team_count; team++) {
        const Kit *kit = config->teams[team].kit;
        if ((uintptr_t)cue - (uintptr_t)kit->cues < sizeof *cue * kit->cue_count) {
            return config->teams[team].kit_name;
        }
    }
    return NULL;
}

static void fill_cue(Snapshot *frame, CueRow *row, const Hosted *hosted, ShownCue cue)
{
    row->player = cue.seat;
    row->name = snapshot_name(frame, cue.play.cue->name);
    row->kit = snapshot_name(frame, kit_name_of(hosted->match.config, cue.play.cue));
    row->started = hosted->arena_started + cue.started;
    row->placed = cue.play.at_place || cue.play.actor_gone;
    if (row->placed) {
        Vec2 place = cue.play.at_place ? cue.play.place : hosted->arena->bodies[cue.seat].grave;
        row->x = metres(place.x);
        row->y = metres(place.y);
    }
}

void view_add_arena(Snapshot *frame, const Hosted *hosted)
{
    const Arena *arena = hosted->arena;
    FOR_EACH_IN_MASK (seat, arena->players) {
        add_player(frame, hosted, seat);
        add_modifier_bar(frame, hosted, seat);
    }
    add_shots(frame, hosted);
    add_pickups(frame, hosted);
    for (int i = 0; i < arena->cue_count; i++) {
        CueRow *row = snapshot_add(frame, VIEW_CUES, (int32_t)arena->cues[i].play.id);
        fill_cue(frame, row, hosted, arena->cues[i]);
    }
}

void view_add_bursts(Snapshot *frame, const Hosted *hosted)
{
    const GameplayEvents *events = gameplay_events(hosted->arena->gameplay);
    for (const GameplayEvent *event = events->items; event < events->items + events->count;
         event++) {
        if (event->type == GAMEPLAY_CUE_STARTED && event->play.id == 0 &&
            frame->row_counts[VIEW_BURSTS] < MAX_BURSTS) {
            ShownCue burst = {event->play, event->actor, hosted->arena->now};
            fill_cue(frame, snapshot_add_event(frame, VIEW_BURSTS), hosted, burst);
        }
    }
}
