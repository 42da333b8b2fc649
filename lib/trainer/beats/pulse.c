/* A dynamic programme: each frame ends the chain of beats that collects the most accent, less a
 * cost for every interval that strays from the tempo. The best chain of all is the pulse. */
#include "trainer/beats/pulse.h"

#include <math.h>

#include "base/memory.h"

enum {
    /* In frames. */
    MEAN_REACH = 20,
    LEVEL_REACH = 3 * FRAMES_PER_SECOND,
    LONGEST_BREAK = 8 * FRAMES_PER_SECOND,
    NO_FRAME = -1,
};

/* Accents alone can favour chords that are struck between the beats. */
static const float SURPRISE_WEIGHT = 3;

/* In the units of reward, in which a clear beat earns 3 or 4. */
static const float STRAYING_COST = 300; /* For the square of an interval's relative error. */
static const float LEAST_HEARD = 0.3f;

/* How far each frame stands above its surroundings. The caller frees it. */
static float *emphases_of(const Novelty *novelty)
{
    int count = novelty->frame_count;
    float *mix = NEW_ARRAY(float, count);
    for (int i = 0; i < count; i++) {
        mix[i] = novelty->accents[i] + SURPRISE_WEIGHT * novelty->surprises[i];
    }
    float *emphases = signal_local_means(mix, count, 1);
    float *means = signal_local_means(emphases, count, MEAN_REACH);
    for (int i = 0; i < count; i++) {
        emphases[i] = max_float(0, emphases[i] - means[i]);
    }
    free(mix);
    free(means);
    return emphases;
}

/* The emphases as multiples of their root mean square nearby, so that a quiet passage has a say. */
static float *rewards_of(const Novelty *novelty)
{
    int count = novelty->frame_count;
    float *rewards = emphases_of(novelty);
    float *squares = NEW_ARRAY(float, count);
    for (int i = 0; i < count; i++) {
        squares[i] = rewards[i] * rewards[i];
    }
    float *energies = signal_local_means(squares, count, LEVEL_REACH);
    float least = 0.05f * signal_quantile(energies, count, 0.9f) + 1e-6f;
    for (int i = 0; i < count; i++) {
        rewards[i] /= sqrtf(energies[i] + least);
    }
    free(squares);
    free(energies);
    return rewards;
}

typedef struct {
    double total;
    int previous;
} Chain;

static Chain best_chain_to(const Chain *chains, const float *periods, int frame)
{
    Chain best = {(float)frame < periods[frame] ? 0 : -INFINITY, NO_FRAME};
    int longest = min_int(frame, (int)(1.5f * periods[frame]));
    for (int interval = (int)(0.6f * periods[frame]); interval <= longest; interval++) {
        float period = periods[frame - interval / 2];
        float error = ((float)interval - period) / ((float)interval + period) * 2;
        double total = chains[frame - interval].total - STRAYING_COST * error * error;
        if (total > best.total) {
            best = (Chain){total, frame - interval};
        }
    }
    return best;
}

static int follow_best_chain(const float *rewards, const float *periods, int count, int *beats)
{
    Chain *chains = NEW_ARRAY(Chain, count);
    for (int frame = 0; frame < count; frame++) {
        chains[frame] = best_chain_to(chains, periods, frame);
        chains[frame].total += rewards[frame];
    }
    int last = count - 1;
    for (int frame = max_int(0, count - (int)periods[count - 1]); frame < count; frame++) {
        last = chains[frame].total > chains[last].total ? frame : last;
    }
    int beat_count = 0;
    for (int frame = last; frame != NO_FRAME; frame = chains[frame].previous) {
        beat_count++;
    }
    for (int frame = last, i = beat_count; frame != NO_FRAME; frame = chains[frame].previous) {
        beats[--i] = frame;
    }
    free(chains);
    return beat_count;
}

/* A listener counts through a break, but not before the music, after it, or in a long silence. */
static int keep_where_heard(const float *rewards, int *beats, int count)
{
    int kept = 0;
    int last_heard = -1;
    for (int i = 0; i < count; i++) {
        if (rewards[beats[i]] < LEAST_HEARD) {
            continue;
        }
        bool bridges = last_heard >= 0 && beats[i] - beats[last_heard] <= LONGEST_BREAK;
        for (int next = bridges ? last_heard + 1 : i; next <= i; next++) {
            beats[kept++] = beats[next];
        }
        last_heard = i;
    }
    return kept;
}

int pulse_track(const Novelty *novelty, const float *periods, int *beats)
{
    float *rewards = rewards_of(novelty);
    int count = follow_best_chain(rewards, periods, novelty->frame_count, beats);
    count = keep_where_heard(rewards, beats, count);
    free(rewards);
    return count;
}
