/* What the analysis keeps of the samples as they pass: 28 kB a second, whatever their rate. */
#pragma once

#include "trainer/beats/rhythm.h"
#include "trainer/beats/signal.h"

enum {
    CHANNEL_COUNT = 60, /* Of frequency: about equal musical intervals, from 30 Hz to 7.5 kHz. */
    LEAST_SAMPLE_RATE = 4000,
};

typedef struct {
    float (*levels)[CHANNEL_COUNT]; /* For each frame. A sine of full scale is about 1. */
    int frame_count;
    Band bands[CHANNEL_COUNT];
    float *edges; /* For each millisecond, the energy of the changes between samples. */
    int milliseconds;
} Spectrogram;

typedef struct SpectrogramBuilder SpectrogramBuilder;

SpectrogramBuilder *spectrogram_begin(int sample_rate);

/* Mono and finite. How they are split between calls makes no difference. */
void spectrogram_add(SpectrogramBuilder *builder, const float *samples, int count);

/* Frees the builder. */
Spectrogram spectrogram_finish(SpectrogramBuilder *builder);

void spectrogram_free(Spectrogram *spectrogram);
