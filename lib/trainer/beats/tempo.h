/* The length of a beat through a song, which may drift or jump. */
#pragma once

#include "trainer/beats/novelty.h"

/* For each frame, the frames in a beat there: from 50 to 220 beats a minute. The caller frees it.
 * NULL when nothing repeats more than it would in noise. */
float *tempo_follow(const Novelty *novelty);
