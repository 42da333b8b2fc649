#include "trainer/beats/spectrogram.h"

#include <kiss_fftr.h>
#include <math.h>

#include "base/angle.h"
#include "base/memory.h"

enum {
    WORKING_RATE = 14000, /* Faster audio is thinned by a whole factor, to no less than this. */
    WINDOW_MILLISECONDS = 40,
    LOWEST_HERTZ = 30,
};

static const float CHANNEL_RATIO = 1.068f;
static const float band_tops[BAND_COUNT] = {150, 500, 2000, 5000, INFINITY};

struct SpectrogramBuilder {
    int sample_rate;

    int factor;
    int tap_count;
    float *taps;
    Buffer unthinned; /* Samples that the next taps will cover. */

    Buffer pending;        /* Thinned samples, from the start of the next frame's window. */
    int64_t pending_start; /* In thinned samples from the start of the song. */

    int window_size;
    float *window;
    float *windowed;
    kiss_fftr_cfg transform;
    kiss_fft_cpx *bins;
    int first_bins[CHANNEL_COUNT + 1];

    Spectrogram result;
    Buffer levels;
    Buffer edges;
};

static int float_count(const Buffer *buffer)
{
    return (int)(buffer->size / sizeof(float));
}

/* Zeroed. */
static float *add_floats(Buffer *buffer, int count)
{
    void *added = buffer_reserve(buffer, count * sizeof(float));
    buffer->size += count * sizeof(float);
    return memset(added, 0, count * sizeof(float));
}

static void drop_floats(Buffer *buffer, int count)
{
    buffer->size -= count * sizeof(float);
    memmove(buffer->data, buffer->data + count * sizeof(float), buffer->size);
}

/* Its values add up to `sum`. */
static float *hann_window(int size, float sum)
{
    float *window = NEW_ARRAY(float, size);
    for (int i = 0; i < size; i++) {
        float cosine = angle_to_vector(FULL_TURN * (float)(i + 1) / (float)(size + 1)).x;
        window[i] = (1 - cosine) * sum / (float)(size + 1);
    }
    return window;
}

/* A channel has at least one bin, unless it lies above all that the rate can hold. */
static void lay_out_channels(SpectrogramBuilder *builder)
{
    float bin_hertz = (float)builder->sample_rate / (float)(builder->factor * builder->window_size);
    float hertz = LOWEST_HERTZ;
    Band band = BAND_BASS;
    for (int i = 0; i <= CHANNEL_COUNT; i++) {
        builder->first_bins[i] = min_int(round_to_int(hertz / bin_hertz), builder->window_size / 2);
        band += hertz >= band_tops[band];
        if (i < CHANNEL_COUNT) {
            builder->result.bands[i] = band;
        }
        hertz = max_float(hertz * CHANNEL_RATIO, hertz + 1000.0f / WINDOW_MILLISECONDS);
    }
}

SpectrogramBuilder *spectrogram_begin(int sample_rate)
{
    assert(sample_rate >= LEAST_SAMPLE_RATE);
    SpectrogramBuilder *builder = NEW(SpectrogramBuilder);
    builder->sample_rate = sample_rate;
    builder->factor = max_int(1, sample_rate / WORKING_RATE);
    builder->tap_count = builder->factor == 1 ? 1 : 3 * builder->factor - 1;
    builder->taps = hann_window(builder->tap_count, 1);
    add_floats(&builder->unthinned, builder->tap_count / 2);

    int least_size = 1 + sample_rate / builder->factor * WINDOW_MILLISECONDS / 1000;
    int size = builder->window_size = kiss_fftr_next_fast_size_real(least_size);
    builder->window = hann_window(size, 2);
    builder->windowed = NEW_ARRAY(float, size);
    builder->bins = NEW_ARRAY(kiss_fft_cpx, size / 2 + 1);
    size_t transform_bytes = 0;
    kiss_fftr_alloc(size, 0, NULL, &transform_bytes);
    builder->transform =
        kiss_fftr_alloc(size, 0, memory_alloc(transform_bytes, 1), &transform_bytes);
    add_floats(&builder->pending, size / 2);
    builder->pending_start = -size / 2;
    lay_out_channels(builder);
    return builder;
}

static void thin(SpectrogramBuilder *builder, const float *samples, int count)
{
    buffer_append(&builder->unthinned, samples, count * sizeof(float));
    int spare = float_count(&builder->unthinned) - builder->tap_count;
    if (spare < 0) {
        return;
    }
    int thinned_count = spare / builder->factor + 1;
    const float *from = (const float *)builder->unthinned.data;
    float *to = add_floats(&builder->pending, thinned_count);
    for (int i = 0; i < thinned_count; i++, from += builder->factor) {
        to[i] = signal_dot(from, builder->taps, builder->tap_count);
    }
    drop_floats(&builder->unthinned, thinned_count * builder->factor);
}

/* Where that time lies among the pending samples. */
static int pending_index(const SpectrogramBuilder *builder, int64_t milliseconds)
{
    int64_t thinned = milliseconds * builder->sample_rate / (INT64_C(1000) * builder->factor);
    return (int)(thinned - builder->pending_start);
}

static void add_levels(SpectrogramBuilder *builder, const float *samples)
{
    for (int i = 0; i < builder->window_size; i++) {
        builder->windowed[i] = samples[i] * builder->window[i];
    }
    kiss_fftr(builder->transform, builder->windowed, builder->bins);
    float *levels = add_floats(&builder->levels, CHANNEL_COUNT);
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        float power = 0;
        for (int i = builder->first_bins[channel]; i < builder->first_bins[channel + 1]; i++) {
            kiss_fft_cpx bin = builder->bins[i];
            power += bin.r * bin.r + bin.i * bin.i;
        }
        levels[channel] = sqrtf(power);
    }
}

static void add_edges(SpectrogramBuilder *builder, int64_t frame_start)
{
    const float *samples = (const float *)builder->pending.data;
    float *edges = add_floats(&builder->edges, FRAME_MILLISECONDS);
    int i = pending_index(builder, frame_start);
    for (int step = 0; step < FRAME_MILLISECONDS; step++) {
        float energy = 0;
        for (int end = pending_index(builder, frame_start + step + 1); i < end; i++) {
            float change = samples[i] - samples[i - 1];
            energy += change * change;
        }
        edges[step] = energy;
    }
}

static void add_frames(SpectrogramBuilder *builder)
{
    for (;;) {
        int64_t at = (int64_t)builder->result.frame_count * FRAME_MILLISECONDS;
        int start = pending_index(builder, at) - builder->window_size / 2;
        if (start + builder->window_size > float_count(&builder->pending)) {
            drop_floats(&builder->pending, start);
            builder->pending_start += start;
            return;
        }
        add_levels(builder, (const float *)builder->pending.data + start);
        add_edges(builder, at);
        builder->result.frame_count++;
    }
}

void spectrogram_add(SpectrogramBuilder *builder, const float *samples, int count)
{
    thin(builder, samples, count);
    add_frames(builder);
}

/* The last half window has no frame: an abrupt end would sound like an onset in it. */
Spectrogram spectrogram_finish(SpectrogramBuilder *builder)
{
    Spectrogram result = builder->result;
    result.levels = (float(*)[CHANNEL_COUNT])builder->levels.data;
    result.edges = (float *)builder->edges.data;
    result.milliseconds = float_count(&builder->edges);
    free(builder->taps);
    buffer_free(&builder->unthinned);
    buffer_free(&builder->pending);
    free(builder->window);
    free(builder->windowed);
    free(builder->transform);
    free(builder->bins);
    free(builder);
    return result;
}

void spectrogram_free(Spectrogram *spectrogram)
{
    free(spectrogram->levels);
    free(spectrogram->edges);
    *spectrogram = (Spectrogram){0};
}
