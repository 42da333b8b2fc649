/* Where the beats fall, once their spacing is roughly known. */
#pragma once

#include "trainer/beats/novelty.h"

/* `periods` is as tempo_follow gives it. Writes rising frames to `beats`, which has room for every
 * frame, and gives their number. */
int pulse_track(const Novelty *novelty, const float *periods, int *beats);
