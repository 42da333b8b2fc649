/* Songs. libsndfile is given only files whose headers are written here, so that a find is a fault
 * of ours and not of its parsers. */
#include "content/audio_format.h"
#include "content/song.h"
#include "fuzz.h"
#include "trainer/beats/spectrogram.h"
#include "wire/reel.h"

enum {
    WAV_FLOAT = 3,
    LAYOUT_BYTES = 4,
    NOTE_BYTES = 8,
    MOST_SECONDS = 12,
    MOST_SAMPLES = 100000,
};

static void append_text(Buffer *out, const char *text)
{
    buffer_append(out, text, strlen(text));
}

static void append_float(Buffer *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    reel_append_number(out, bits, sizeof bits);
}

/* As a recorder writes it at the start, with no lengths. */
static void append_wav_header(Buffer *out, int sample_rate, int channels)
{
    uint64_t frame_bytes = channels * sizeof(float);
    append_text(out, "RIFF");
    reel_append_number(out, 0, 4);
    append_text(out, "WAVEfmt ");
    reel_append_number(out, 16, 4);
    reel_append_number(out, WAV_FLOAT, 2);
    reel_append_number(out, channels, 2);
    reel_append_number(out, sample_rate, 4);
    reel_append_number(out, (uint32_t)(sample_rate * frame_bytes), 4);
    reel_append_number(out, frame_bytes, 2);
    reel_append_number(out, 32, 2);
    append_text(out, "data");
    reel_append_number(out, 0, 4);
}

/* ---- What is read of a file before libsndfile gets it ---- */

static bool read_container(Trial *trial)
{
    Bytes file = trial->input.parts[0];
    AudioView view;
    const AudioFormat *format = audio_format_of(file, &view, &trial->fault);
    if (!trial_accepts(trial, format != NULL)) {
        return false;
    }
    Buffer *seen = trial_writer(trial)->buffer;
    for (size_t i = 0; i < COUNT_OF(view.pieces); i++) {
        buffer_append(seen, view.pieces[i].data, view.pieces[i].size);
    }
    REQUIRE(seen->size > 0 && seen->size <= file.size + sizeof view.lead_in);
    REQUIRE(format->is_cut_off(file, true) || !format->is_cut_off(file, false));
    REQUIRE(format->holds_more(file, 0) || !format->holds_more(file, 10000));
    return true;
}

static void sow_containers(Seeds *seeds)
{
    /* Two pages with their checksums, which hold the three packets of the headers. */
    static const char ogg[] = "OggS\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\266\56\64\75\1\7\1vorbis"
                              "OggS\0\4\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\345\153\206\214\2\1\1\3\5";
    static const char tag[] = "ID3\3\0\0\0\0\0\2\0\0";
    static const uint8_t mp3_frame[24] = {0xFF, 0xF3, 0x14, 0xC0, 'X', 'i', 'n', 'g'};
    Buffer file = {0};
    append_wav_header(&file, 8000, 1);
    append_float(&file, 1);
    seed_buffer(seeds, &file);
    seed_finish(seeds);

    seed_bytes(seeds, bytes_of("fLaC"));
    seed_finish(seeds);
    seed_bytes(seeds, (Bytes){(const uint8_t *)ogg, sizeof ogg - 1});
    seed_finish(seeds);

    buffer_append(&file, tag, sizeof tag); /* Its terminator is padding. */
    for (int i = 0; i < 5; i++) {
        buffer_append(&file, mp3_frame, sizeof mp3_frame);
    }
    seed_buffer(seeds, &file);
    seed_finish(seeds);
}

/* ---- Sound. The parts are a rate and a count of channels, and then notes ---- */

/* A note is a fading square wave: its milliseconds, its half period, its fade, and any float as its
 * level. So a few bytes make seconds of sound. */
static void append_notes(Buffer *out, Bytes notes, int sample_rate, int channels)
{
    int64_t room = min_int(MOST_SECONDS * sample_rate, MOST_SAMPLES / channels);
    while (notes.size >= NOTE_BYTES) {
        int64_t count = (int64_t)reel_take_number(&notes, 2) * sample_rate / 1000;
        int half_period = 1 + (int)reel_take_number(&notes, 1);
        float fade = 1 - (float)reel_take_number(&notes, 1) / 4096;
        uint32_t bits = (uint32_t)reel_take_number(&notes, 4);
        float level;
        memcpy(&level, &bits, sizeof level);
        for (int i = 0; i < count && room > 0; i++, room--) {
            for (int channel = 0; channel < channels; channel++) {
                append_float(out, i / half_period % 2 ? -level : level);
            }
            level *= fade;
        }
    }
}

static void check_moments(Moments moments, const Song *song)
{
    for (int i = 0; i < moments.count; i++) {
        REQUIRE(moments.at[i] > (i > 0 ? moments.at[i - 1] : -1));
        REQUIRE(moments.at[i] <= song->milliseconds);
    }
}

static void check_rhythm(Trial *trial, const Song *song)
{
    const Rhythm *rhythm = &song->rhythm;
    check_moments(rhythm->beats, song);
    check_moments(rhythm_choose_onsets(rhythm, (OnsetFilter){ALL_BANDS}, &trial->region), song);
    double tempo = rhythm_tempo(rhythm);
    REQUIRE(isfinite(tempo) && (tempo > 0) == (rhythm->beats.count > 0));

    Buffer stored = {0};
    rhythm_encode(rhythm, &stored);
    Rhythm again;
    REQUIRE(rhythm_decode(buffer_bytes(&stored), &again, &trial->region));
    rhythm_encode(&again, trial_writer(trial)->buffer);
    REQUIRE(bytes_equal(buffer_bytes(&stored), buffer_bytes(&trial->output)));
    buffer_free(&stored);
}

static bool read_sound(Trial *trial)
{
    Bytes layout = trial->input.parts[0];
    if (layout.size < LAYOUT_BYTES) {
        return false;
    }
    int sample_rate = (int)reel_take_number(&layout, 3);
    int channels = 1 + (int)reel_take_number(&layout, 1);
    Buffer *file = trial_writer(trial)->buffer;
    append_wav_header(file, sample_rate, channels);
    append_notes(file, trial->input.parts[1], sample_rate, channels);

    Song song;
    SongOutcome outcome = song_read(buffer_bytes(file), (SongLimits){MOST_SECONDS}, &song,
                                    &trial->region, &trial->fault);
    if (!trial_accepts(trial, outcome == SONG_READ)) {
        return false;
    }
    check_rhythm(trial, &song);
    return true;
}

static void sow_sounds(Seeds *seeds)
{
    static const struct {
        int sample_rate;
        int channels;
        int notes;
    } sounds[] = {{LEAST_SAMPLE_RATE, 1, 12}, {LEAST_SAMPLE_RATE, 2, 6}, {32000, 1, 5}};
    for (size_t i = 0; i < COUNT_OF(sounds); i++) {
        Buffer part = {0};
        reel_append_number(&part, sounds[i].sample_rate, 3);
        reel_append_number(&part, sounds[i].channels - 1, 1);
        seed_buffer(seeds, &part);
        for (int note = 0; note < sounds[i].notes; note++) {
            reel_append_number(&part, 450, 2);
            reel_append_number(&part, note % 2 ? 3 : 30, 1);
            reel_append_number(&part, 40, 1);
            append_float(&part, 0.5f);
        }
        seed_buffer(seeds, &part);
        seed_finish(seeds);
    }
}

const Reader audio_readers[] = {
    {"container", read_container, sow_containers},
    {"sound", read_sound, sow_sounds},
    {0},
};
