/* Each activation is an attempt, which ends as a hit or a miss and so feeds the streak, the heat
 * map and the table. */
#include "trainer/run_state.h"

#include <string.h>

static void remove_attempt(Run *run, Attempt *attempt)
{
    const Attempt *last = &run->attempts[--run->attempt_count];
    memmove(attempt, attempt + 1, (size_t)(last - attempt) * sizeof *attempt);
}

/* A target that nothing takes away is never missed, so there the table learns from slow hits. */
static bool was_slow(const Mode *mode, const Attempt *attempt, Millis at)
{
    bool waits = mode->target.lifespan == 0 && !mode->activation.renew;
    return waits && at > attempt->target.beat + millis_from_seconds(mode->beat.window);
}

static void record_verdict(Run *run, const Attempt *attempt, Millis at, bool hit)
{
    RunStats *stats = &run->stats;
    int region = attempt->target.region;
    stats->targets++;
    stats->hits += hit;
    stats->region_targets[region]++;
    stats->region_hits[region] += hit;
    stats->streak = hit ? stats->streak + 1 : 0;
    stats->best_streak = max_int(stats->best_streak, stats->streak);
    learning_update(&run->table, &run->mode.learning, attempt->previous_region, region,
                    !hit || was_slow(&run->mode, attempt, at));
    run_emit(run, hit ? RUN_HIT : RUN_MISSED, at, &attempt->target);
    if (areas_fit_bounds(run)) {
        run_emit(run, RUN_BOUNDS_CHANGED, run->now, NULL);
    }
}

/* For an attempt that the player did not end. One that could not be harmed gets no verdict. */
static void settle(Run *run, Attempt *attempt)
{
    Choices harmful = mode_harmful_damage(&run->mode, attempt->target.immune);
    Millis lasted = attempt->ended_at - attempt->target.course.since;
    bool held = attempt->tracked > 0 && 2 * attempt->tracked >= lasted;
    bool hit =
        attempt->renewed ? held || attempt->was_shot : held && !choices_have(harmful, DAMAGE_HIT);
    if (harmful) {
        record_verdict(run, attempt, attempt->ended_at, hit);
    }
    remove_attempt(run, attempt);
}

Millis attempts_earliest_end(const Run *run)
{
    Millis earliest = MILLIS_NEVER;
    for (int i = 0; i < run->attempt_count; i++) {
        earliest = min_int(earliest, run->attempts[i].ended_at);
    }
    return earliest;
}

void attempts_settle(Run *run, Millis until)
{
    for (Millis end = attempts_earliest_end(run); end <= until; end = attempts_earliest_end(run)) {
        Attempt *attempt = run->attempts;
        while (attempt->ended_at != end) {
            attempt++;
        }
        settle(run, attempt);
    }
}

void attempt_begin(Run *run, const Target *target)
{
    if (run->attempt_count == MAX_ATTEMPTS) {
        attempts_settle(run, attempts_earliest_end(run));
    }
    run->attempts[run->attempt_count++] = (Attempt){
        .target = *target,
        .ended_at = MILLIS_NEVER,
        .previous_region = run->previous_region,
    };
}

void attempt_end(Run *run, int target_id, bool renewed)
{
    for (int i = 0; i < run->attempt_count; i++) {
        Attempt *attempt = &run->attempts[i];
        if (attempt->target.id == target_id && attempt->ended_at == MILLIS_NEVER) {
            attempt->ended_at = run->now;
            attempt->renewed = renewed;
        }
    }
}

void attempt_win(Run *run, Attempt *attempt, Millis at)
{
    record_verdict(run, attempt, at, true);
    int id = attempt->target.id;
    bool goes_on = true;
    while (goes_on && attempt < run->attempts + run->attempt_count) {
        if (attempt->target.id == id) {
            goes_on = attempt->renewed;
            remove_attempt(run, attempt);
        } else {
            attempt++;
        }
    }
}
