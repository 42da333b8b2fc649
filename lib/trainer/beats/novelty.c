#include "trainer/beats/novelty.h"

#include "base/memory.h"

enum {
    LAG_FRAMES = 2, /* A rise is measured over half a window. */
};

/* What is left after one frame. */
static const float PEAK_DECAY = 0.998f;
static const float ECHO_DECAY = 0.996f;

/* A channel's peak counts as at least this share of the loudest channel's nearby, */
static const float LOCAL_FLOOR = 0.05f;
/* and that as at least this share of the song's. */
static const float SONG_FLOOR = 0.03f;

/* The first hears soft notes nearly as well as loud ones, and the second keeps them apart. */
static const float STRONG_COMPRESSION = 10;
static const float MILD_COMPRESSION = 2;

/* For a channel of each band. Cymbals mark the time between beats as much as the beats. */
static const float accent_weights[BAND_COUNT] = {3, 1.5f, 1, 0.5f, 0.2f};

/* Each value becomes the highest peak that has not yet died away, in either direction. */
static void hold_peaks(float *values, int count)
{
    for (int i = 1; i < count; i++) {
        values[i] = max_float(values[i], values[i - 1] * PEAK_DECAY);
    }
    for (int i = count - 2; i >= 0; i--) {
        values[i] = max_float(values[i], values[i + 1] * PEAK_DECAY);
    }
}

/* For each frame, the least peak to measure against, so that hiss and leakage stay small. */
static float *find_floors(const Spectrogram *spectrogram)
{
    int count = spectrogram->frame_count;
    float *floors = NEW_ARRAY(float, count);
    for (int frame = 0; frame < count; frame++) {
        for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
            floors[frame] = max_float(floors[frame], spectrogram->levels[frame][channel]);
        }
    }
    hold_peaks(floors, count);
    float least = max_float(SONG_FLOOR * signal_quantile(floors, count, 0.9f), 1e-9f);
    for (int frame = 0; frame < count; frame++) {
        floors[frame] = LOCAL_FLOOR * max_float(floors[frame], least);
    }
    return floors;
}

static void whiten(Spectrogram *spectrogram)
{
    int count = spectrogram->frame_count;
    float *floors = find_floors(spectrogram);
    float *peaks = NEW_ARRAY(float, count);
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        for (int frame = 0; frame < count; frame++) {
            peaks[frame] = max_float(spectrogram->levels[frame][channel], floors[frame]);
        }
        hold_peaks(peaks, count);
        for (int frame = 0; frame < count; frame++) {
            spectrogram->levels[frame][channel] /= peaks[frame];
        }
    }
    free(peaks);
    free(floors);
}

static float compressed_rise(float from, float to, float compression)
{
    return to > from ? signal_log2((1 + compression * to) / (1 + compression * from)) : 0;
}

static void measure_frame(const Spectrogram *spectrogram, int frame, float *echoes,
                          Novelty *novelty)
{
    static const float silence[CHANNEL_COUNT];
    const float *before = frame < LAG_FRAMES ? silence : spectrogram->levels[frame - LAG_FRAMES];
    const float *now = spectrogram->levels[frame];
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        /* Vibrato moves a sound into the next channel, and is hardly a new sound. */
        float nearby = max_float(before[max_int(channel - 1, 0)],
                                 before[min_int(channel + 1, CHANNEL_COUNT - 1)]);
        float from = max_float(before[channel], 0.5f * nearby);
        Band band = spectrogram->bands[channel];
        float weight = accent_weights[band];
        echoes[channel] = max_float(echoes[channel] * ECHO_DECAY, from);
        novelty->rises[band][frame] += compressed_rise(from, now[channel], STRONG_COMPRESSION);
        novelty->accents[frame] += weight * compressed_rise(from, now[channel], MILD_COMPRESSION);
        novelty->surprises[frame] +=
            weight * compressed_rise(echoes[channel], now[channel], MILD_COMPRESSION);
    }
}

Novelty novelty_measure(Spectrogram *spectrogram)
{
    int count = spectrogram->frame_count;
    Novelty novelty = {count, .accents = NEW_ARRAY(float, count),
                       .surprises = NEW_ARRAY(float, count)};
    for (int band = 0; band < BAND_COUNT; band++) {
        novelty.rises[band] = NEW_ARRAY(float, count);
    }
    int widths[BAND_COUNT] = {0};
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        widths[spectrogram->bands[channel]]++;
    }
    whiten(spectrogram);
    float echoes[CHANNEL_COUNT] = {0};
    for (int frame = 0; frame < count; frame++) {
        measure_frame(spectrogram, frame, echoes, &novelty);
        for (int band = 0; band < BAND_COUNT; band++) {
            novelty.rises[band][frame] /= (float)widths[band];
        }
    }
    return novelty;
}

void novelty_free(Novelty *novelty)
{
    for (int band = 0; band < BAND_COUNT; band++) {
        free(novelty->rises[band]);
    }
    free(novelty->accents);
    free(novelty->surprises);
    *novelty = (Novelty){0};
}
