#include "trainer/session/referee.h"

#include "base/angle.h"
#include "base/hash.h"

/* A longer advance is made in parts, so that its events never wait all at once. */
enum {
    LONGEST_ADVANCE_MILLIS = 1000
};

Referee referee_start(RunDefinition definition)
{
    return (Referee){.run = run_create(definition), .hash = HASH_START};
}

static uint64_t hash_event(uint64_t hash, const RunEvent *event)
{
    const Target *target = &event->target;
    const int words[] = {(int)event->type, event->at, event->points, target->id, target->health};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hash = hash_word(hash, (uint64_t)words[i]);
    }
    for (Axis axis = 0; axis < AXES; axis++) {
        hash = hash_float(hash, target->course.position.along[axis]);
    }
    return hash;
}

static void take_events(Referee *referee)
{
    RunEvents events = run_events(referee->run);
    for (int i = 0; i < events.count; i++) {
        referee->hash = hash_event(referee->hash, &events.items[i]);
        if (referee->listener) {
            referee->listener(referee->context, &events.items[i]);
        }
    }
    run_clear_events(referee->run);
}

void referee_advance(Referee *referee, Millis to)
{
    Millis farthest;
    do {
        farthest = run_now(referee->run) + LONGEST_ADVANCE_MILLIS;
        run_advance(referee->run, min_int(to, farthest));
        take_events(referee);
    } while (run_now(referee->run) == farthest);
}

static AimSample aim_of(const Sample *sample)
{
    const float unit = RADIANS_PER_DEGREE / SAMPLE_UNITS_A_DEGREE;
    return (AimSample){sample->at, {(float)sample->yaw * unit, (float)sample->pitch * unit}};
}

static InputVerdict judge(Run *run, const Sample *before, const Sample *sample)
{
    if (before->beam) {
        run_track(run, aim_of(before), aim_of(sample));
    }
    return sample->shot ? run_shoot(run, aim_of(sample)) : run_idle(run, sample->at);
}

bool referee_apply(Referee *referee, const SessionEntry *entry)
{
    referee_advance(referee, entry->now);
    Run *run = referee->run;
    InputVerdict verdict = INPUT_TAKEN;
    switch (entry->kind) {
    case ENTRY_SAMPLE:
        verdict = judge(run, &referee->last.sample, &entry->sample);
        break;
    case ENTRY_RESUME:
        run_idle(run, run_now(run));
        break;
    case ENTRY_FINISH:
        run_finish(run);
        break;
    }
    take_events(referee);
    referee->last = *entry;
    return verdict == INPUT_TAKEN;
}
