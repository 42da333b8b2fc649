/* Finds a song's beats and onsets, in stages that each have a file:
 *
 *     samples -> spectrogram -> novelty -> tempo -> pulse
 *                                       -> onsets
 */
#pragma once

#include "trainer/beats/spectrogram.h"

enum {
    ANALYSIS_VERSION = 1 /* Raise it when the same audio would give another rhythm. */
};

/* It needs at least one frame, and overwrites the levels. */
Rhythm analysis_find_rhythm(Spectrogram *spectrogram, Region *region);
