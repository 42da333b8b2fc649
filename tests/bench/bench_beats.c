/* How well and how fast beats are found, from the bytes of a file. The songs are those in the
 * folder that the first argument or SONGS names: each NAME.beats, with a time in seconds at the
 * start of each line, goes with NAME.ogg, .wav, .flac or .mp3. */
#include <glob.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "content/song.h"
#include "stopwatch.h"
#include "support/music.h"

enum {
    MAX_SECONDS = 1200,
    MAX_BEATS = 10000,
    REPEATS = 3,
};

typedef struct {
    int count;
    double f_measures;
    double audio_seconds;
    double cpu_seconds;
} Totals;

static void fail(const char *name, const char *cause)
{
    fprintf(stderr, "%s: %s\n", name, cause);
    exit(EXIT_FAILURE);
}

static void measure(const char *name, Bytes file, Moments truth, Totals *totals)
{
    Region region = {0};
    Song song;
    Fault fault = {.detail = "It is too long."};
    double start = cpu_seconds();
    for (int i = 0; i < REPEATS; i++) {
        if (song_read(file, (SongLimits){MAX_SECONDS}, &song, &region, &fault) != SONG_READ) {
            fail(name, fault.detail);
        }
    }
    totals->cpu_seconds += (cpu_seconds() - start) / REPEATS;
    double f_measure = music_f_measure(song.rhythm.beats, truth);
    printf("  %-28s F-measure %.3f, tempo %5.1f for %5.1f\n", name, f_measure,
           rhythm_tempo(&song.rhythm), rhythm_tempo(&(Rhythm){truth}));
    totals->count++;
    totals->f_measures += f_measure;
    totals->audio_seconds += song.milliseconds / 1000.0;
    region_free(&region);
}

static Moments read_labels(const char *path, Region *region)
{
    int32_t *times = REGION_ARRAY(region, int32_t, MAX_BEATS);
    int count = 0;
    FILE *file = fopen(path, "r");
    char line[256];
    while (file && count < MAX_BEATS && fgets(line, sizeof line, file)) {
        char *end;
        times[count] = round_to_int(1000 * strtod(line, &end));
        count += end != line;
    }
    if (!file || fclose(file) != 0 || count == 0) {
        fail(path, "No beat times can be read from it.");
    }
    return (Moments){times, count};
}

static Buffer read_audio(const char *stem, Region *region)
{
    static const char *const endings[] = {"ogg", "wav", "flac", "mp3"};
    FILE *file = NULL;
    for (size_t i = 0; !file && i < COUNT_OF(endings); i++) {
        file = fopen(region_format(region, "%s.%s", stem, endings[i]), "rb");
    }
    if (!file) {
        fail(stem, "There is no audio file of this name.");
    }
    Buffer bytes = {0};
    while (!feof(file) && !ferror(file)) {
        uint8_t *room = buffer_reserve(&bytes, BUFSIZ);
        bytes.size += fread(room, 1, BUFSIZ, file);
    }
    fclose(file);
    return bytes;
}

static void measure_folder(const char *folder, Totals *totals)
{
    Region region = {0};
    glob_t labels;
    if (glob(region_format(&region, "%s/*.beats", folder), 0, NULL, &labels) != 0) {
        fail(folder, "It has no .beats files.");
    }
    printf("Beats of the songs in %s\n", folder);
    for (size_t i = 0; i < labels.gl_pathc; i++) {
        char *stem = region_text(&region, labels.gl_pathv[i]);
        *strrchr(stem, '.') = '\0';
        Buffer file = read_audio(stem, &region);
        measure(strrchr(stem, '/') + 1, buffer_bytes(&file),
                read_labels(labels.gl_pathv[i], &region), totals);
        buffer_free(&file);
    }
    globfree(&labels);
    region_free(&region);
}

static void measure_synthesised(Totals *totals)
{
    static const Score scores[] = {
        {.tempo = 60},
        {.tempo = 85},
        {.tempo = 118, .rest_from = 12, .rest_until = 16},
        {.tempo = 150},
        {.tempo = 190},
        {.tempo = 95, .last_tempo = 135},
        {.tempo = 138, .last_tempo = 104, .jumps = true},
    };
    puts("Beats of synthesised songs, as WAV. For recordings, name their folder in SONGS.");
    for (Style style = STYLE_ROCK; style < STYLE_COUNT; style++) {
        for (size_t i = 0; i < COUNT_OF(scores); i++) {
            Region region = {0};
            Score score = scores[i];
            score.style = style;
            score.seconds = 24;
            score.looseness = 0.012;
            score.sample_rate = 44100;
            score.seed = i;
            Music music = music_play(score, &region);
            const char *change = score.jumps ? ", jumping" : ", speeding up";
            const char *name =
                region_format(&region, "%s%s", style_names[style], score.last_tempo ? change : "");
            measure(name, music_encode(&music, SF_FORMAT_WAV | SF_FORMAT_PCM_16, 2, &region),
                    music.beats, totals);
            region_free(&region);
        }
    }
}

int main(int argc, char **argv)
{
    const char *folder = argc > 1 ? argv[1] : getenv("SONGS");
    Totals totals = {0};
    if (folder && *folder) {
        measure_folder(folder, &totals);
    } else {
        measure_synthesised(&totals);
    }
    printf("  Mean F-measure of %d songs: %.3f, at %.0f times real time with decoding\n",
           totals.count, totals.f_measures / totals.count,
           totals.audio_seconds / totals.cpu_seconds);
    return EXIT_SUCCESS;
}
