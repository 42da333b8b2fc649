#include "content/song.h"

#include "trainer/beats/analysis.h"

enum {
    LEAST_MILLISECONDS = 2000
};

static const float SILENT_PEAK = 0.0003f; /* 70 dB below full scale, and well above dither. */

static SongOutcome listen(Audio *audio, SongLimits limits, SpectrogramBuilder *builder)
{
    const AudioFacts *facts = audio_facts(audio);
    float samples[AUDIO_BLOCK];
    for (int count = audio_read(audio, samples); count > 0; count = audio_read(audio, samples)) {
        if (facts->sample_count > (int64_t)limits.max_seconds * facts->sample_rate) {
            return SONG_TOO_LONG;
        }
        if (limits.should_stop && limits.should_stop(limits.context)) {
            return SONG_STOPPED;
        }
        spectrogram_add(builder, samples, count);
    }
    return SONG_READ;
}

static bool check_usable(const Song *song, Fault *fault)
{
    if (song->milliseconds < LEAST_MILLISECONDS) {
        return fault_set(fault, "", "%s %g second%s, and a song needs at least %d.",
                         song->audio.is_cut_off ? "The file is cut off or damaged after"
                                                : "The audio is too short. It lasts",
                         song->milliseconds / 1000.0, song->milliseconds == 1000 ? "" : "s",
                         LEAST_MILLISECONDS / 1000);
    }
    if (song->audio.peak < SILENT_PEAK) {
        return fault_set(fault, "", "The audio is silent%s.",
                         song->audio.bad_samples > 0
                             ? ", apart from samples that are NaN, infinite or far out of range"
                             : ", so it has no beats or onsets to play to");
    }
    return true;
}

SongOutcome song_read(Bytes file, SongLimits limits, Song *song, Region *region, Fault *fault)
{
    Audio *audio = audio_open(file, fault);
    if (!audio) {
        return SONG_UNUSABLE;
    }
    SpectrogramBuilder *builder = spectrogram_begin(audio_facts(audio)->sample_rate);
    SongOutcome outcome = listen(audio, limits, builder);
    Spectrogram spectrogram = spectrogram_finish(builder);
    *song = (Song){.audio = *audio_facts(audio)};
    song->milliseconds = (int32_t)(1000 * song->audio.sample_count / song->audio.sample_rate);
    audio_close(audio);

    if (outcome == SONG_READ && !check_usable(song, fault)) {
        outcome = SONG_UNUSABLE;
    }
    if (outcome == SONG_READ) {
        song->rhythm = analysis_find_rhythm(&spectrogram, region);
    }
    spectrogram_free(&spectrogram);
    return outcome;
}
