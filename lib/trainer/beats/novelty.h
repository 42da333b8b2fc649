/* How much new sound each frame brings. Every channel is measured against its own recent peaks
 * (adaptive whitening) and compressed, so that the level and the mix of a song hardly matter. */
#pragma once

#include "trainer/beats/spectrogram.h"

typedef struct {
    int frame_count;
    float *rises[BAND_COUNT]; /* The mean rise of a band's channels, strongly compressed. */
    float *accents;           /* High where a listener would tap: at low and broad sounds. */
    float *surprises;         /* High where a sound passes its own echo, as a new chord does. */
} Novelty;

/* Leaves the spectrogram's levels whitened. */
Novelty novelty_measure(Spectrogram *spectrogram);

void novelty_free(Novelty *novelty);
