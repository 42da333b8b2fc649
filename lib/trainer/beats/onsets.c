#include "trainer/beats/onsets.h"

#include "base/memory.h"

enum {
    /* In milliseconds. */
    ATTACK_REACH = 25,
    ATTACK_LENGTH = 4,
    LULL_LENGTH = 12,
    /* In frames. */
    PEAK_REACH = 5,
    BAND_REACH = 2, /* Low sounds build up later than the click that starts them. */
    MEAN_REACH = 15,
};

static const float SHARP_RATIO = 2;
/* The most that steady noise rises by. It is larger in a band that has few channels. */
static const float noise_rises[BAND_COUNT] = {1, 0.6f, 0.45f, 0.6f, 0.9f};
static const float LEAST_SHARE_OF_NOISE = 0.2f;
static const float STRONG_QUANTILE = 0.9f;

static float mean_edge(const Spectrogram *spectrogram, int start, int length)
{
    float sum = 0;
    for (int i = max_int(start, 0); i < min_int(start + length, spectrogram->milliseconds); i++) {
        sum += spectrogram->edges[i];
    }
    return sum / (float)length;
}

int32_t onsets_attack_near(const Spectrogram *spectrogram, int frame)
{
    int center = frame * FRAME_MILLISECONDS;
    /* Without this, the faint echo that a lossy codec puts ahead of a sound would be its start. */
    float cushion = 0.1f * mean_edge(spectrogram, center - ATTACK_REACH, 2 * ATTACK_REACH);
    int attack = center;
    float sharpest = SHARP_RATIO;
    for (int at = max_int(0, center - ATTACK_REACH); at <= center + ATTACK_REACH; at++) {
        float lull = mean_edge(spectrogram, at - LULL_LENGTH, LULL_LENGTH) + cushion;
        float burst = mean_edge(spectrogram, at, ATTACK_LENGTH);
        if (burst > sharpest * lull) {
            sharpest = burst / lull;
            attack = at;
        }
    }
    return attack;
}

/* Of equal neighbours, only the first is one. */
static bool is_peak(const float *values, int count, int at)
{
    for (int i = max_int(0, at - PEAK_REACH); i <= min_int(count - 1, at + PEAK_REACH); i++) {
        if (values[i] > values[at] || (i < at && values[i] == values[at])) {
            return false;
        }
    }
    return values[at] > 0;
}

/* How far each frame stands out from its surroundings, where 1 is a strong onset in this band. */
static float *band_strengths(const float *rises, int count, float noise)
{
    float *strengths = signal_local_means(rises, count, MEAN_REACH);
    for (int i = 0; i < count; i++) {
        float excess = rises[i] - 2 * strengths[i];
        strengths[i] = excess >= LEAST_SHARE_OF_NOISE * noise ? excess : 0;
    }
    float *peaks = NEW_ARRAY(float, count);
    int peak_count = 0;
    for (int i = 0; i < count; i++) {
        if (is_peak(strengths, count, i)) {
            peaks[peak_count++] = strengths[i];
        }
    }
    float strong = max_float(signal_quantile(peaks, peak_count, STRONG_QUANTILE), noise);
    for (int i = 0; i < count; i++) {
        strengths[i] /= strong;
    }
    free(peaks);
    return strengths;
}

static uint8_t strength_near(const float *strengths, int count, int frame)
{
    float highest = 0;
    for (int i = max_int(0, frame - BAND_REACH); i <= min_int(count - 1, frame + BAND_REACH); i++) {
        highest = max_float(highest, strengths[i]);
    }
    return (uint8_t)round_to_int(FULL_STRENGTH * min_float(highest, 1));
}

void onsets_find(const Spectrogram *spectrogram, const Novelty *novelty, Rhythm *rhythm,
                 Region *region)
{
    int count = novelty->frame_count;
    float *strengths[BAND_COUNT];
    float *sums = NEW_ARRAY(float, count);
    for (int band = 0; band < BAND_COUNT; band++) {
        strengths[band] = band_strengths(novelty->rises[band], count, noise_rises[band]);
        for (int frame = 0; frame < count; frame++) {
            sums[frame] += strengths[band][frame];
        }
    }
    Onset *onsets = REGION_ARRAY(region, Onset, count / PEAK_REACH + 1);
    rhythm->onsets = onsets;
    rhythm->onset_count = 0;
    for (int frame = 0; frame < count; frame++) {
        if (is_peak(sums, count, frame)) {
            Onset *onset = &onsets[rhythm->onset_count++];
            onset->at = onsets_attack_near(spectrogram, frame);
            for (int band = 0; band < BAND_COUNT; band++) {
                onset->strengths[band] = strength_near(strengths[band], count, frame);
            }
        }
    }
    for (int band = 0; band < BAND_COUNT; band++) {
        free(strengths[band]);
    }
    free(sums);
}
