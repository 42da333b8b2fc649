/* Shots and tracking, judged against the targets as they stood at the input's own time. */
#include "trainer/run_state.h"

#include <stdlib.h>

static InputVerdict check_time(const Run *run, Millis at)
{
    if (run->finished || at < run->heard_until) {
        return INPUT_TOO_OLD;
    }
    return at > run->now ? INPUT_TOO_EARLY : INPUT_TAKEN;
}

static void hear_until(Run *run, Millis until)
{
    run->heard_until = until;
    attempts_settle(run, until);
}

/* The nearest target on the ray, or NULL when there is none or it is immune. */
static Attempt *find_harmed(Run *run, RangeVector direction, Millis at, DamageType type)
{
    Attempt *nearest = NULL;
    double least = 0;
    for (int i = 0; i < run->attempt_count; i++) {
        Attempt *attempt = &run->attempts[i];
        if (attempt_covers(attempt, at)) {
            const Course *course = &attempt->target.course;
            RangeVector center = course_position(course, &run->layout.box, at);
            double distance = range_ray_test(direction, center, course_radius(course, at));
            if (distance >= 0 && (!nearest || distance < least)) {
                nearest = attempt;
                least = distance;
            }
        }
    }
    bool harms =
        nearest && choices_have(mode_harmful_damage(&run->mode, nearest->target.immune), type);
    return harms ? nearest : NULL;
}

/* NULL when the target has been deactivated since, and so is past the reach of this damage. */
static LiveTarget *still_active(Run *run, const Attempt *attempt)
{
    int index = target_find(run, attempt->target.id);
    LiveTarget *live = index >= 0 ? &run->targets[index] : NULL;
    bool same = live && live->shown.active && live->active_since <= attempt->target.course.since;
    return same ? live : NULL;
}

/* Completes the input's event. The attempt may be gone afterwards. */
static void deal_damage(Run *run, Attempt *attempt, RunEvent *event, Millis at, int damage)
{
    LiveTarget *live = still_active(run, attempt);
    Target *victim = live ? &live->shown : &attempt->target;
    Fate fate = mode_hurt(&run->mode, &victim->health, damage, ON_ANY_EXTERNAL_DAMAGE_TAKEN);
    attempt->target.health = victim->health;
    event->target = attempt->target;
    if (fate != FATE_NONE) {
        attempt_win(run, attempt, at);
    }
    if (live) {
        target_meet_fate(run, live, fate);
    }
}

static void count_reaction(RunStats *stats, const Attempt *attempt, Millis at)
{
    if (!attempt->was_shot && attempt->tracked == 0) {
        stats->reactions++;
        stats->reaction_sum += at - attempt->target.course.since;
    }
}

static int score_shot(Run *run, Attempt *attempt, Millis at)
{
    RunStats *stats = &run->stats;
    stats->shots_landed++;
    if (attempt->was_shot) {
        return 0;
    }
    count_reaction(stats, attempt, at);
    attempt->was_shot = true;
    Millis offset = at - attempt->target.beat;
    stats->timed_shots++;
    stats->offset_sum += offset;
    stats->error_sum += abs(offset);
    int points = stats_points_for_timing(offset, millis_from_seconds(run->mode.beat.window));
    stats->score += points;
    return points;
}

InputVerdict run_shoot(Run *run, AimSample shot)
{
    InputVerdict verdict = run_idle(run, shot.at);
    if (verdict != INPUT_TAKEN || !choices_have(run->mode.damage.types, DAMAGE_HIT)) {
        return verdict;
    }
    run->stats.shots++;
    RunEvent *event = run_emit(run, RUN_SHOT, shot.at, NULL);
    Attempt *attempt = find_harmed(run, range_direction(shot.aim), shot.at, DAMAGE_HIT);
    if (attempt) {
        event->points = score_shot(run, attempt, shot.at);
        deal_damage(run, attempt, event, shot.at, run->mode.damage.hit * HEALTH_SCALE);
    }
    return verdict;
}

/* The event of the stretch that this millisecond continues, or a new one. */
static RunEvent *tracking_event(Run *run, const Attempt *attempt, Millis at)
{
    RunEvent *last = run->event_count > 0 ? &run->events[run->event_count - 1] : NULL;
    bool continues = last && last->type == RUN_TRACKED && last->target.id == attempt->target.id &&
                     last->at + last->points / POINTS_A_TRACKED_MILLISECOND == at;
    return continues ? last : run_emit(run, RUN_TRACKED, at, NULL);
}

static void track_millisecond(Run *run, RangeVector direction, Millis at)
{
    RunStats *stats = &run->stats;
    hear_until(run, at);
    stats->tracking++;
    Attempt *attempt = find_harmed(run, direction, at, DAMAGE_TRACKING);
    if (!attempt) {
        return;
    }
    count_reaction(stats, attempt, at);
    attempt->tracked++;
    stats->tracking_landed++;
    stats->score += POINTS_A_TRACKED_MILLISECOND;
    RunEvent *event = tracking_event(run, attempt, at);
    event->points += POINTS_A_TRACKED_MILLISECOND;
    deal_damage(run, attempt, event, at, run->mode.damage.tracking * HEALTH_SCALE / 1000);
}

InputVerdict run_track(Run *run, AimSample from, AimSample to)
{
    InputVerdict verdict = check_time(run, to.at);
    if (verdict != INPUT_TAKEN) {
        return verdict;
    }
    if (choices_have(run->mode.damage.types, DAMAGE_TRACKING)) {
        RangeVector start = range_direction(from.aim);
        RangeVector end = range_direction(to.aim);
        for (Millis at = max_int(from.at, run->heard_until); at < to.at; at++) {
            float share = (float)(((double)at - from.at) / ((double)to.at - from.at));
            RangeVector direction = start;
            for (Axis axis = 0; axis < AXES; axis++) {
                direction.along[axis] += (end.along[axis] - start.along[axis]) * share;
            }
            track_millisecond(run, direction, at);
        }
    }
    hear_until(run, to.at);
    return verdict;
}

InputVerdict run_idle(Run *run, Millis until)
{
    InputVerdict verdict = check_time(run, until);
    if (verdict == INPUT_TAKEN) {
        hear_until(run, until);
    }
    return verdict;
}
