#include "trainer/beats/analysis.h"

#include "base/memory.h"
#include "trainer/beats/onsets.h"
#include "trainer/beats/pulse.h"
#include "trainer/beats/tempo.h"

enum {
    LEAST_BEATS = 4
};

static Moments find_beats(const Spectrogram *spectrogram, const Novelty *novelty, Region *region)
{
    float *periods = tempo_follow(novelty);
    int *frames = NEW_ARRAY(int, novelty->frame_count);
    int count = periods ? pulse_track(novelty, periods, frames) : 0;
    count = count < LEAST_BEATS ? 0 : count;
    int32_t *times = REGION_ARRAY(region, int32_t, count);
    for (int i = 0; i < count; i++) {
        times[i] = onsets_attack_near(spectrogram, frames[i]);
    }
    free(frames);
    free(periods);
    return (Moments){times, count};
}

Rhythm analysis_find_rhythm(Spectrogram *spectrogram, Region *region)
{
    assert(spectrogram->frame_count > 0);
    Novelty novelty = novelty_measure(spectrogram);
    Rhythm rhythm = {find_beats(spectrogram, &novelty, region)};
    onsets_find(spectrogram, &novelty, &rhythm, region);
    novelty_free(&novelty);
    return rhythm;
}
