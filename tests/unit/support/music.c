#include "support/music.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/random.h"

const char *const style_names[STYLE_COUNT] = {
    "clicks", "rock", "disco", "funk", "reggae", "swing", "dancehall", "waltz", "ballad",
};

typedef enum {
    KICK,
    SNARE,
    CYMBAL,
    BASS,
    CHORD,
    MELODY,
    VOICE_COUNT,
} Voice;

/* One bar for each voice: a digit is a note of that loudness, and '?' a quiet one now and then. */
static const struct {
    int steps_per_beat;
    const char *bars[VOICE_COUNT];
} patterns[STYLE_COUNT] = {
    [STYLE_CLICKS] = {1, {"....", "9999"}},
    [STYLE_ROCK] = {2, {"9..?97.?", "..9...9.", "64646464", "75757575", "7..6..?.", "????????"}},
    [STYLE_DISCO] = {2, {"9.9.9.9.", "..7...7.", "38383838", "47474747", "5..?.?..", "?.???.??"}},
    [STYLE_FUNK] = {4,
                    {"9..7..?...8..?..", "....9..3.3..9..?", "6353635363536353", "8..7..6.?.7..?.?",
                     "..?.6..?.5..6..?", "?..?..?...?.?..."}},
    [STYLE_REGGAE] = {2, {"8...8...", "..8...8.", "45454545", "8?6.7?6.", ".7.7.7.7", "?.?.?.?."}},
    [STYLE_SWING] = {3,
                     {"3.......?...", "...3.?...3.?", "6..7.46..7.4", "8..7..8..7..",
                      "5....5.....?", "?.??.??.??.?"}},
    [STYLE_DANCEHALL] = {4,
                         {"9...9...9...9...", "...7..7....7..7.", "4.4.4.4.4.4.4.4.",
                          "8..7..7.8..7..7.", "6.......?.......", "?.?.?..?..?.?..."}},
    [STYLE_WALTZ] = {2, {"......", NULL, NULL, "9.....", "..6.6.", "7?????"}},
    [STYLE_BALLAD] = {2, {"........", NULL, NULL, "8...6..?", "6.5.6.5.", "6?5?6?5?"}},
};

typedef struct {
    Music music;
    Random random;
} Performance;

typedef struct {
    double at;
    double loudness;
    double decay; /* Seconds. */
} Note;

/* Its pitch starts `sweep` hertz higher. */
static void add_tone(Music *music, Note note, double hertz, double sweep)
{
    double step = 1.0 / music->sample_rate;
    double fade = exp(-step / note.decay);
    double settle = exp(-step / 0.02);
    double x = 1;
    double y = 0;
    int start = (int)(note.at * music->sample_rate);
    int end = min_int(music->count, start + (int)(6 * note.decay * music->sample_rate));
    for (int i = start; i < end; i++) {
        double turn = 2 * M_PI * (hertz + sweep) * step;
        x -= turn * y;
        y += turn * x;
        music->samples[i] += (float)(note.loudness * y * fmin(1, (i - start) * step / 0.003));
        note.loudness *= fade;
        sweep = sweep > 1e-3 ? sweep * settle : 0;
    }
}

/* A brightness of 1 leaves only the treble. */
static void add_noise(Performance *performance, Note note, float brightness)
{
    Music *music = &performance->music;
    double fade = exp(-1 / (note.decay * music->sample_rate));
    float earlier[2] = {0};
    int start = (int)(note.at * music->sample_rate);
    int end = min_int(music->count, start + (int)(6 * note.decay * music->sample_rate));
    for (int i = start; i < end; i++) {
        float white = random_between(&performance->random, -1, 1);
        float value = white + brightness * (earlier[1] - 2 * earlier[0]);
        music->samples[i] += (float)note.loudness * value;
        earlier[1] = earlier[0];
        earlier[0] = white;
        note.loudness *= fade;
    }
}

static void add_string(Music *music, Note note, int semitones_above_55_hertz)
{
    double hertz = 55 * exp2(semitones_above_55_hertz / 12.0);
    for (int harmonic = 1; harmonic <= 4; harmonic++) {
        Note partial = {note.at, note.loudness / harmonic, note.decay / sqrt(harmonic)};
        add_tone(music, partial, hertz * harmonic, 0);
    }
}

static void play_note(Performance *performance, Voice voice, double at, double loudness, int root)
{
    static const int scale[] = {0, 4, 7, 2, 9, 12};
    Music *music = &performance->music;
    if (voice == KICK) {
        add_tone(music, (Note){at, 0.3 * loudness, 0.07}, 52, 90);
        add_noise(performance, (Note){at, 0.05 * loudness, 0.004}, 0);
    } else if (voice == SNARE) {
        add_tone(music, (Note){at, 0.12 * loudness, 0.04}, 190, 30);
        add_noise(performance, (Note){at, 0.16 * loudness, 0.05}, 0);
    } else if (voice == CYMBAL) {
        add_noise(performance, (Note){at, 0.03 * loudness, 0.08 * loudness}, 1);
    } else if (voice == BASS) {
        add_string(music, (Note){at, 0.12 * loudness, 0.2}, root);
    } else if (voice == CHORD) {
        for (int i = 0; i < 3; i++) {
            add_string(music, (Note){at, 0.05 * loudness, 0.2}, 24 + root + scale[i]);
        }
    } else {
        int degree = scale[random_below(&performance->random, COUNT_OF(scale))];
        add_string(music, (Note){at, 0.08 * loudness, 0.25}, 29 + root + degree);
    }
}

static void play_step(Performance *performance, const Score *score, int step, double at)
{
    static const int roots[] = {0, 5, 2, 7};
    const char *const *bars = patterns[score->style].bars;
    int length = (int)strlen(bars[KICK]);
    for (Voice voice = 0; voice < VOICE_COUNT; voice++) {
        int mark = bars[voice] ? bars[voice][step % length] : '.';
        if (mark == '?') {
            mark = random_chance(&performance->random, 0.5f) ? '5' : '.';
        }
        if (mark != '.') {
            double loudness = (mark - '0') / 9.0 * random_between(&performance->random, 0.8f, 1.1f);
            double error = score->looseness * random_between(&performance->random, -1, 1);
            play_note(performance, voice, at + error, loudness, roots[step / length % 4]);
        }
    }
}

static double tempo_at(const Score *score, double at)
{
    double share = at / score->seconds;
    share = score->jumps ? share >= 0.5 : share;
    return score->tempo + (score->last_tempo > 0 ? share * (score->last_tempo - score->tempo) : 0);
}

Music music_play(Score score, Region *region)
{
    Performance performance = {.random = random_from(score.seed, score.style)};
    Music *music = &performance.music;
    music->sample_rate = score.sample_rate ? score.sample_rate : 22050;
    music->count = (int)(score.seconds * music->sample_rate);
    music->samples = REGION_ARRAY(region, float, music->count);
    int32_t *beats = REGION_ARRAY(region, int32_t, (size_t)(5 * score.seconds) + 1);
    music->beats.at = beats;
    int steps = patterns[score.style].steps_per_beat;
    double at = random_between(&performance.random, 0.1f, 0.4f);
    for (int step = 0; at < score.seconds - 0.1; step++) {
        if (step % steps == 0) {
            beats[music->beats.count++] = round_to_int(1000 * at);
        }
        if (at < score.rest_from || at >= score.rest_until) {
            play_step(&performance, &score, step, at);
        }
        at += 60 / tempo_at(&score, at) / steps;
    }
    return *music;
}

Bytes music_encode(const Music *music, int format, int channels, Region *region)
{
    float *frames = NEW_ARRAY(float, (size_t)music->count *channels);
    for (int i = 0; i < music->count * channels; i++) {
        frames[i] = music->samples[i / channels];
    }
    int descriptor = memfd_create("music", 0);
    SF_INFO layout = {.samplerate = music->sample_rate, .channels = channels, .format = format};
    SNDFILE *encoder = sf_open_fd(descriptor, SFM_WRITE, &layout, SF_FALSE);
    assert(encoder);
    /* The Vorbis encoder puts all that it is given on the stack. */
    for (int i = 0; i < music->count; i += 4096) {
        sf_writef_float(encoder, frames + (ptrdiff_t)i * channels, min_int(4096, music->count - i));
    }
    sf_close(encoder);
    size_t size = lseek(descriptor, 0, SEEK_END);
    uint8_t *file = region_alloc(region, size, 1);
    size = pread(descriptor, file, size, 0);
    close(descriptor);
    free(frames);
    return (Bytes){file, size};
}

static Moments moments_between(Moments moments, int32_t first, int32_t last)
{
    while (moments.count > 0 && moments.at[0] < first) {
        moments = (Moments){moments.at + 1, moments.count - 1};
    }
    while (moments.count > 0 && moments.at[moments.count - 1] > last) {
        moments.count--;
    }
    return moments;
}

double music_f_measure(Moments found, Moments truth)
{
    const int tolerance = 70;
    int32_t last = truth.at[truth.count - 1] + tolerance;
    found = moments_between(found, 5000, last);
    truth = moments_between(truth, 5000, last);
    int matches = 0;
    for (int i = 0, j = 0; i < found.count && j < truth.count;) {
        int error = found.at[i] - truth.at[j];
        matches += abs(error) <= tolerance;
        i += error <= tolerance;
        j += error >= -tolerance;
    }
    return matches > 0 ? 2.0 * matches / (found.count + truth.count) : 0;
}
