/* The song is cut into steps. In each, a tempo earns the autocorrelation of the novelty at its
 * beat, at the beat's multiples and at its subdivisions, weighted by how readily people tap at that
 * speed. The Viterbi algorithm then finds the path through the steps that earns most, less a cost
 * for each change. */
#include "trainer/beats/tempo.h"

#include <math.h>

#include "base/memory.h"

enum {
    STEP_FRAMES = 48,
    TEMPO_COUNT = 207,
    TEMPOS_PER_OCTAVE = 96,
    LAG_COUNT = 484, /* Past four of the longest beats. */
    STEP_REACH = 5,
};

static const float SHORTEST_PERIOD = 60.0f * FRAMES_PER_SECOND / 220;
static const float PERIOD_RATIO = 1.00724641f;
static const float PREFERRED_TEMPO = 130;

/* They bring the signals to about one scale. The bass has few channels, and so the most noise. */
static const float rise_weights[BAND_COUNT] = {0.7f, 1, 1, 1, 1};
static const float ACCENT_WEIGHT = 0.05f;

/* About the energy of steady noise, so that faint ripples do not count as a rhythm. */
static const float LEAST_ENERGY = 3;

/* For an octave, in the units of salience: about what five seconds of a clear beat earn. */
static const float CHANGE_COST = 2.5f;

typedef struct {
    float at_lag[LAG_COUNT];
} Correlation;

typedef struct {
    float at_tempo[TEMPO_COUNT];
} Scores;

typedef struct {
    int step_count;
    float periods[TEMPO_COUNT];
    Scores *salience; /* For each step. */
} Tempogram;

/* With a mean of 0 and LAG_COUNT zeros on either side. The caller frees it. */
static float *centered(const float *values, int count, float weight)
{
    float *smooth = signal_local_means(values, count, 1);
    float *means = signal_local_means(values, count, FRAMES_PER_SECOND / 2);
    float *padded = NEW_ARRAY(float, count + 2 * LAG_COUNT);
    for (int i = 0; i < count; i++) {
        padded[LAG_COUNT + i] = weight * (smooth[i] - means[i]);
    }
    free(smooth);
    free(means);
    return padded;
}

/* Each pair of frames counts in the step that lies midway, so that a changing tempo is not late. */
static void correlate(const float *values, int count, float weight, Correlation *steps)
{
    float *padded = centered(values, count, weight);
    for (int start = 0; start < count; start += STEP_FRAMES) {
        for (int lag = 0; lag < LAG_COUNT; lag++) {
            const float *early = padded + LAG_COUNT + start - lag / 2;
            steps[start / STEP_FRAMES].at_lag[lag] += signal_dot(early, early + lag, STEP_FRAMES);
        }
    }
    free(padded);
}

/* Band by band, so that a kick drum is matched with a kick drum and not with a cymbal. */
static Correlation *correlate_novelty(const Novelty *novelty, int step_count)
{
    Correlation *steps = NEW_ARRAY(Correlation, step_count);
    for (int band = 0; band < BAND_COUNT; band++) {
        correlate(novelty->rises[band], novelty->frame_count, rise_weights[band], steps);
    }
    correlate(novelty->accents, novelty->frame_count, ACCENT_WEIGHT, steps);
    return steps;
}

/* Over the steps nearby, and as a share of their energy. */
static Correlation correlation_around(const Correlation *steps, int step_count, int center)
{
    Correlation sum = {0};
    int last = min_int(step_count - 1, center + STEP_REACH);
    for (int step = max_int(0, center - STEP_REACH); step <= last; step++) {
        float weight = 1 - (float)abs(step - center) / (STEP_REACH + 1);
        for (int lag = 0; lag < LAG_COUNT; lag++) {
            sum.at_lag[lag] += weight * steps[step].at_lag[lag];
        }
    }
    float energy = sum.at_lag[0] + LEAST_ENERGY;
    for (int lag = 0; lag < LAG_COUNT; lag++) {
        sum.at_lag[lag] = clamp_float(sum.at_lag[lag] / energy, -1, 1);
    }
    return sum;
}

static float correlation_at(const Correlation *correlation, float lag)
{
    int below = (int)lag;
    float share = lag - (float)below;
    return (1 - share) * correlation->at_lag[below] + share * correlation->at_lag[below + 1];
}

/* A weighted mean. The bar counts most, since syncopated music repeats only there, and two and four
 * are likelier than three. */
static float salience_of(const Correlation *correlation, float period)
{
    float part = max_float(correlation_at(correlation, period / 2),
                           0.6f * correlation_at(correlation, period / 3));
    float beat = correlation_at(correlation, period);
    float pair = correlation_at(correlation, 2 * period);
    float bar = max_float(correlation_at(correlation, 4 * period),
                          0.8f * correlation_at(correlation, 3 * period));
    /* A subdivision that is just like the beat is no subdivision: the beat is faster. */
    part = min_float(part, 15 * max_float(0, max_float(beat, pair) - part));
    /* And where every other beat would fall on nothing, it is slower. */
    float presence = clamp_float(1 + 6 * beat, 0.8f, 1);
    return presence * (0.15f * part + 0.25f * beat + 0.15f * pair + 0.45f * bar);
}

/* This decides between half and double time where the music does not. */
static float preference_for(float period)
{
    float octaves = signal_log2(period * PREFERRED_TEMPO / (60 * FRAMES_PER_SECOND));
    return 1 / (1 + 0.4f * octaves * octaves);
}

static Tempogram tempogram_of(const Novelty *novelty)
{
    Tempogram tempogram = {(novelty->frame_count + STEP_FRAMES - 1) / STEP_FRAMES};
    tempogram.periods[0] = SHORTEST_PERIOD;
    for (int i = 1; i < TEMPO_COUNT; i++) {
        tempogram.periods[i] = tempogram.periods[i - 1] * PERIOD_RATIO;
    }
    tempogram.salience = NEW_ARRAY(Scores, tempogram.step_count);
    Correlation *steps = correlate_novelty(novelty, tempogram.step_count);
    for (int step = 0; step < tempogram.step_count; step++) {
        Correlation around = correlation_around(steps, tempogram.step_count, step);
        for (int i = 0; i < TEMPO_COUNT; i++) {
            float period = tempogram.periods[i];
            tempogram.salience[step].at_tempo[i] =
                salience_of(&around, period) * preference_for(period);
        }
    }
    free(steps);
    return tempogram;
}

/* Makes each total the best that a change of tempo can reach. The cost is linear in the distance,
 * so a sweep in each direction finds them all. */
static void allow_changes(Scores *totals, uint8_t sources[TEMPO_COUNT])
{
    for (int tempo = 0; tempo < TEMPO_COUNT; tempo++) {
        sources[tempo] = (uint8_t)tempo;
    }
    for (int direction = -1; direction <= 1; direction += 2) {
        for (int i = 1; i < TEMPO_COUNT; i++) {
            int to = direction > 0 ? i : TEMPO_COUNT - 1 - i;
            float total = totals->at_tempo[to - direction] - CHANGE_COST / TEMPOS_PER_OCTAVE;
            if (total > totals->at_tempo[to]) {
                totals->at_tempo[to] = total;
                sources[to] = sources[to - direction];
            }
        }
    }
}

/* A tempo for each step. The caller frees it. */
static int *best_path(const Tempogram *tempogram)
{
    uint8_t(*sources)[TEMPO_COUNT] = memory_alloc(tempogram->step_count, sizeof *sources);
    Scores totals = {0};
    for (int step = 0; step < tempogram->step_count; step++) {
        allow_changes(&totals, sources[step]);
        for (int i = 0; i < TEMPO_COUNT; i++) {
            totals.at_tempo[i] += tempogram->salience[step].at_tempo[i];
        }
    }
    int tempo = 0;
    for (int i = 1; i < TEMPO_COUNT; i++) {
        tempo = totals.at_tempo[i] > totals.at_tempo[tempo] ? i : tempo;
    }
    int *path = NEW_ARRAY(int, tempogram->step_count);
    for (int step = tempogram->step_count - 1; step >= 0; step--) {
        path[step] = tempo;
        tempo = sources[step][tempo];
    }
    free(sources);
    return path;
}

/* The shorter a stretch of noise, the better its luckiest tempo looks. */
static bool is_steady(const Tempogram *tempogram, const int *path)
{
    float sum = 0;
    for (int step = 0; step < tempogram->step_count; step++) {
        sum += tempogram->salience[step].at_tempo[path[step]];
    }
    float count = (float)tempogram->step_count;
    return sum > 0.045f * count + 0.15f * sqrtf(count);
}

float *tempo_follow(const Novelty *novelty)
{
    Tempogram tempogram = tempogram_of(novelty);
    int *path = best_path(&tempogram);
    float *periods = NULL;
    if (is_steady(&tempogram, path)) {
        periods = NEW_ARRAY(float, novelty->frame_count);
        for (int frame = 0; frame < novelty->frame_count; frame++) {
            periods[frame] = tempogram.periods[path[frame / STEP_FRAMES]];
        }
    }
    free(path);
    free(tempogram.salience);
    return periods;
}
