/* Where sounds start. */
#pragma once

#include "trainer/beats/novelty.h"

/* The millisecond near that frame at which a sound starts most sharply. Without a sharp start, it
 * is the frame's own time. Frames that are six apart keep their order. */
int32_t onsets_attack_near(const Spectrogram *spectrogram, int frame);

/* Fills in the rhythm's onsets. */
void onsets_find(const Spectrogram *spectrogram, const Novelty *novelty, Rhythm *rhythm,
                 Region *region);
