#include <sndfile.h>

#include "base/little_endian.h"
#include "base/random.h"
#include "content/song.h"
#include "support/music.h"
#include "support/unit.h"

enum {
    WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    FLOAT_WAV = SF_FORMAT_WAV | SF_FORMAT_FLOAT,
    MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
};

static const struct {
    int format;
    const char *media_type;
} formats[] = {
    {WAV, "audio/wav"},
    {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, "audio/flac"},
    {SF_FORMAT_OGG | SF_FORMAT_VORBIS, "audio/ogg"},
    {MP3, "audio/mpeg"},
};

static Region region;
static Song song;
static Fault fault;

static int free_region(void **state)
{
    (void)state;
    region_free(&region);
    return 0;
}

static Music rock(double seconds)
{
    return music_play((Score){STYLE_ROCK, 120, .seconds = seconds, .sample_rate = 32000}, &region);
}

static SongOutcome read_song(Bytes file)
{
    return song_read(file, (SongLimits){.max_seconds = 8}, &song, &region, &fault);
}

static void assert_refused(Bytes file, const char *cause)
{
    assert_int_equal(read_song(file), SONG_UNUSABLE);
    assert_contains(fault.detail, cause);
}

static void assert_heard(Bytes file, const Music *music)
{
    assert_int_equal(read_song(file), SONG_READ);
    assert_int_equal(song.rhythm.beats.count, music->beats.count);
    for (int i = 0; i < music->beats.count; i++) {
        assert_near(song.rhythm.beats.at[i], music->beats.at[i], 6);
    }
}

static uint8_t *writable(Bytes file)
{
    return (uint8_t *)file.data;
}

#define TITLE_TAG "ID3\3\0\0\0\0\0\17TIT2\0\0\0\5\0\0\0Caf\xE9"

static Bytes joined(Bytes first, Bytes second)
{
    uint8_t *both = REGION_ARRAY(&region, uint8_t, first.size + second.size);
    memcpy(both, first.data, first.size);
    memcpy(both + first.size, second.data, second.size);
    return (Bytes){both, first.size + second.size};
}

TEST(each_format_gives_the_same_beats)
{
    Music music = rock(6);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        assert_heard(music_encode(&music, formats[i].format, 2, &region), &music);
        assert_string_equal(song.audio.media_type, formats[i].media_type);
        assert_int_equal(song.milliseconds, 6000);
        assert_false(song.audio.is_cut_off || song.audio.holds_more);
    }
}

TEST(a_cut_off_file_gives_what_is_left_and_says_so)
{
    Music music = rock(8);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Bytes file = music_encode(&music, formats[i].format, 1, &region);
        assert_int_equal(read_song((Bytes){file.data, file.size * 3 / 4}), SONG_READ);
        assert_true(song.audio.is_cut_off);
        assert_in_range(song.milliseconds, 4500, 6500);
        assert_near(rhythm_tempo(&song.rhythm), 120, 0.5);
        assert_refused((Bytes){file.data, file.size / 8}, "cut off");
        assert_refused((Bytes){file.data, 40}, "cut off");
    }
}

TEST(files_joined_end_to_end_give_the_first_and_say_so)
{
    Music music = rock(3);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Bytes file = music_encode(&music, formats[i].format, 1, &region);
        Bytes tagged = joined(LITERAL(TITLE_TAG), file);
        assert_heard(joined(file, file), &music);
        assert_true(song.audio.holds_more);
        assert_heard(joined(tagged, tagged), &music);
        assert_true(song.audio.holds_more);
        assert_heard(joined(file, LITERAL(TITLE_TAG)), &music);
        assert_false(song.audio.holds_more);
    }
}

TEST(a_wav_whose_lengths_fell_behind_says_that_it_holds_more)
{
    Music music = rock(4);
    Bytes whole = music_encode(&music, WAV, 1, &region);
    music.count = 3 * music.sample_rate;
    memcpy(writable(whole), music_encode(&music, WAV, 1, &region).data, 44);
    assert_int_equal(read_song(whole), SONG_READ);
    assert_int_equal(song.milliseconds, 3000);
    assert_true(song.audio.holds_more);
}

TEST(a_wav_from_a_pipe_declares_any_length_and_is_whole)
{
    Music music = rock(4);
    Bytes file = music_encode(&music, WAV, 1, &region);
    memset(writable(file) + 4, 0xFF, 4);
    memset(writable(file) + 40, 0xFF, 4);
    assert_heard(file, &music);
    assert_false(song.audio.is_cut_off || song.audio.holds_more);
}

TEST(a_wav_that_was_never_closed_is_read_to_its_end)
{
    Music music = rock(3);
    Bytes file = music_encode(&music, WAV, 1, &region);
    memset(writable(file) + 4, 0, 4);
    memset(writable(file) + 40, 0, 4);
    assert_heard(file, &music);
    assert_int_equal(song.milliseconds, 3000);
    assert_false(song.audio.is_cut_off || song.audio.holds_more);
}

TEST(a_tagged_mp3_gives_its_title)
{
    Music music = rock(4);
    assert_heard(joined(LITERAL(TITLE_TAG), music_encode(&music, MP3, 1, &region)), &music);
    assert_string_equal(song.audio.title, "Café");
}

TEST(an_mp3_is_found_after_padding_a_footer_or_part_of_a_frame)
{
    Music music = rock(3);
    Bytes frames = music_encode(&music, MP3, 1, &region);
    Bytes padded = joined(LITERAL(TITLE_TAG "\0\0\0\0\0"), frames);
    assert_heard(padded, &music);
    assert_string_equal(song.audio.title, "Café");
    assert_int_equal(read_song((Bytes){padded.data, padded.size * 9 / 10}), SONG_READ);
    assert_true(song.audio.is_cut_off);
    assert_heard(joined(LITERAL("ID3\4\0\20\0\0\0\0003DI\4\0\20\0\0\0\0"), frames), &music);
    assert_heard(joined(LITERAL("\7\xFF\xFB\x90\1\2"), frames), &music);
}

/* The first frame that libsndfile writes is the Xing header. */
static Bytes without_first_frame(Bytes file)
{
    const uint8_t *second = memmem(file.data + 1, file.size - 1, file.data, 2);
    assert_non_null(second);
    return (Bytes){second, file.size - (second - file.data)};
}

TEST(an_mp3_of_varying_bit_rate_that_states_no_length_is_read_whole)
{
    static const int sample_rates[] = {8000, 22050, 32000, 44100};
    const int codec_delay = 1105; /* Samples, which only the header tells a decoder to drop. */
    for (size_t i = 0; i < COUNT_OF(sample_rates); i++) {
        Score score = {STYLE_CLICKS, 120, .seconds = 5, .sample_rate = sample_rates[i]};
        Music music = music_play(score, &region);
        Random random = random_from(1, 0);
        for (int at = 0; at < music.sample_rate / 20; at++) {
            music.samples[at] = (float)random_below(&random, 100) / 1000; /* For large frames. */
        }
        Bytes file = without_first_frame(music_encode(&music, MP3, 1 + (int)i % 2, &region));
        assert_int_equal(read_song(file), SONG_READ);
        assert_in_range(song.audio.sample_count, music.count, music.count + 3 * 1152);
        assert_false(song.audio.is_cut_off || song.audio.holds_more);
        Moments found = song.rhythm.beats;
        assert_near(found.at[found.count - 1] - 1000.0 * codec_delay / music.sample_rate,
                    music.beats.at[music.beats.count - 1], 6);
    }
}

static Bytes with_length(Bytes name, size_t length, Bytes contents)
{
    Bytes header = joined(name, LITERAL("\0\0\0\0"));
    little_endian_put(writable(header) + name.size, length, 4);
    return joined(header, contents);
}

/* As ffmpeg copies frames of 32,000 Hz in mono into one. */
static Bytes in_a_wav(Bytes frames)
{
    Bytes start = LITERAL("WAVEfmt \36\0\0\0\x55\0\1\0\0\x7D\0\0\0\0\0\0\x80\4\0\0"
                          "\14\0\1\0\2\0\0\0\x80\4\1\0\x71\5"
                          "LIST\20\0\0\0INFOINAM\4\0\0\0Tea\0");
    Bytes chunks = joined(start, with_length(LITERAL("data"), frames.size, frames));
    return with_length(LITERAL("RIFF"), chunks.size, chunks);
}

TEST(an_mp3_in_a_wav_is_read_whole)
{
    for (int starts_loud = 0; starts_loud < 2; starts_loud++) {
        Music music =
            music_play((Score){STYLE_CLICKS, 120, .seconds = 5, .sample_rate = 32000}, &region);
        Random random = random_from(1, 0);
        for (int at = 0; at < starts_loud * music.sample_rate / 20; at++) {
            music.samples[at] = (float)random_below(&random, 100) / 1000;
        }
        Bytes file = in_a_wav(without_first_frame(music_encode(&music, MP3, 1, &region)));
        assert_int_equal(read_song(file), SONG_READ);
        assert_in_range(song.audio.sample_count, music.count, music.count + 3 * 1152);
        assert_false(song.audio.is_cut_off || song.audio.holds_more);
        assert_string_equal(song.audio.title, "Tea");
        assert_int_equal(read_song((Bytes){file.data, file.size * 3 / 4}), SONG_READ);
        assert_true(song.audio.is_cut_off);
    }
}

TEST(an_rf64_file_is_judged_by_its_long_lengths)
{
    Music music = rock(4);
    Bytes file = music_encode(&music, SF_FORMAT_RF64 | SF_FORMAT_PCM_16, 1, &region);
    assert_heard(file, &music);
    assert_false(song.audio.is_cut_off || song.audio.holds_more);
    assert_int_equal(read_song((Bytes){file.data, file.size * 3 / 4}), SONG_READ);
    assert_true(song.audio.is_cut_off);
    memset(writable(file) + 20, 0, 24);
    assert_heard(file, &music);
    assert_false(song.audio.is_cut_off || song.audio.holds_more);
}

/* An APE tag as large as one with a cover, and then one of ID3v1. */
static Bytes with_end_tags(Bytes file)
{
    static const uint8_t cover[10000] = {1};
    static const uint8_t id3[128] = {'T', 'A', 'G'};
    Bytes start = LITERAL("APETAGEX\xD0\7\0\0");
    size_t size = sizeof cover + 32;
    Bytes header = with_length(start, size, LITERAL("\1\0\0\0\0\0\0\xA0\0\0\0\0\0\0\0\0"));
    Bytes footer = with_length(start, size, LITERAL("\1\0\0\0\0\0\0\x80\0\0\0\0\0\0\0\0"));
    Bytes ape = joined(joined(header, (Bytes){cover, sizeof cover}), footer);
    return joined(joined(file, ape), (Bytes){id3, sizeof id3});
}

TEST(tags_at_the_end_are_no_audio)
{
    Music music = rock(3);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        assert_heard(with_end_tags(music_encode(&music, formats[i].format, 1, &region)), &music);
        assert_false(song.audio.is_cut_off || song.audio.holds_more);
    }
}

TEST(damage_is_noticed_in_a_flac_that_states_no_length)
{
    Music music = rock(6);
    Bytes file = music_encode(&music, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 1, &region);
    memset(writable(file) + 22, 0, 20); /* The count of samples, and their digest. */
    assert_heard(with_end_tags(file), &music);
    assert_false(song.audio.is_cut_off || song.audio.holds_more);
    assert_heard(joined(file, file), &music);
    assert_true(song.audio.holds_more && !song.audio.is_cut_off);
    memset(writable(file) + file.size / 2, 0, 3000);
    assert_int_equal(read_song(file), SONG_READ);
    assert_true(song.audio.is_cut_off);
}

TEST(tags_do_not_make_another_format_an_mp3)
{
    Music music = rock(3);
    Bytes tag = LITERAL(TITLE_TAG);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        assert_heard(joined(tag, music_encode(&music, formats[i].format, 1, &region)), &music);
        assert_string_equal(song.audio.media_type, formats[i].media_type);
    }
    Bytes aiff = music_encode(&music, SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 1, &region);
    assert_refused(joined(tag, aiff), "AIFF");
    Bytes sun = music_encode(&music, SF_FORMAT_AU | SF_FORMAT_PCM_16, 1, &region);
    assert_refused(joined(tag, sun), "no MP3 audio");
}

TEST(a_title_with_a_control_character_is_passed_over)
{
    Music music = rock(3);
    Bytes frames = music_encode(&music, MP3, 1, &region);
    for (const char *control = "\x1B\x7F\x9B"; *control; control++) {
        static const char tag[] = "ID3\3\0\0\0\0\0\17TIT2\0\0\0\5\0\0\0Caf";
        Buffer file = {0};
        buffer_append(&file, tag, sizeof tag - 1);
        buffer_append(&file, control, 1);
        buffer_append(&file, frames.data, frames.size);
        Audio *audio = audio_open(buffer_bytes(&file), &(Fault){0});
        assert_non_null(audio);
        assert_string_equal(audio_facts(audio)->title, "");
        audio_close(audio);
        buffer_free(&file);
    }
}

TEST(many_channels_and_channels_in_opposite_phase_are_heard)
{
    Music music = rock(3);
    assert_heard(music_encode(&music, SF_FORMAT_WAVEX | SF_FORMAT_PCM_16, 48, &region), &music);
    assert_refused(music_encode(&music, WAV, 49, &region), "49 channels at 32000 Hz");

    Bytes file = music_encode(&music, WAV, 2, &region);
    for (size_t right = 46; right < file.size; right += 4) {
        writable(file)[right] ^= 0xFF;
        writable(file)[right + 1] ^= 0xFF;
    }
    assert_heard(file, &music);
}

TEST(samples_that_are_no_numbers_are_read_as_silence)
{
    Music music = rock(4);
    music.samples[100] = NAN;
    music.samples[200] = -INFINITY;
    music.samples[300] = 1e30f;
    assert_heard(music_encode(&music, FLOAT_WAV, 1, &region), &music);
    assert_int_equal(song.audio.bad_samples, 3);
    for (int i = 0; i < music.count; i++) {
        music.samples[i] = NAN;
    }
    assert_refused(music_encode(&music, FLOAT_WAV, 1, &region), "NaN");
}

TEST(the_length_is_held_between_its_limits_exactly)
{
    Music music = rock(9);
    music.count = 8 * music.sample_rate + 1;
    assert_int_equal(read_song(music_encode(&music, WAV, 1, &region)), SONG_TOO_LONG);
    music.count--;
    assert_int_equal(read_song(music_encode(&music, WAV, 1, &region)), SONG_READ);
    music.count = 2 * music.sample_rate;
    assert_int_equal(read_song(music_encode(&music, WAV, 1, &region)), SONG_READ);
    music.count--;
    assert_refused(music_encode(&music, WAV, 1, &region), "too short");
    music.sample_rate = 3999;
    assert_refused(music_encode(&music, WAV, 1, &region), "3999 Hz");
}

static bool always(const void *context)
{
    (void)context;
    return true;
}

TEST(decoding_can_be_stopped)
{
    Music music = rock(3);
    Bytes file = music_encode(&music, WAV, 1, &region);
    assert_int_equal(song_read(file, (SongLimits){8, always}, &song, &region, &fault),
                     SONG_STOPPED);
}

TEST(another_format_is_named)
{
    assert_refused((Bytes){0}, "empty");
    assert_refused(LITERAL("\xFF\xF1\x50\x80\0"), "AAC");
    assert_refused(LITERAL("ID3\3\0\0\0\0\0\0\xFF\xF1\x50\x80\0"), "AAC");
    assert_refused(LITERAL("\0\0\0\40ftypM4A "), "M4A");
    assert_refused(LITERAL("\0\0\0\40ftypisom"), "video");
    assert_refused(LITERAL("RIFF\0\0\0\0AVI LIST"), "video");
    assert_refused(LITERAL("OggS........................\x80theora"), "ffmpeg -vn");
    assert_refused(LITERAL("{\"url\": \"song.mp3\"}"), "text");
    assert_refused(LITERAL("--a\r\nContent-Disposition: form-data"), "form");
    assert_refused(LITERAL("\1\2\3"), "not in a known");
    Music music = rock(1);
    assert_refused(music_encode(&music, SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 1, &region), "AIFF");
}

TEST(a_damaged_file_gives_a_reason_or_beats_in_order)
{
    Music music = music_play((Score){STYLE_ROCK, 120, .seconds = 3, .sample_rate = 8000}, &region);
    Random random = random_from(3, 0);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Bytes file = music_encode(&music, formats[i].format, 1, &region);
        for (int round = 0; round < 25; round++) {
            int at = random_below(&random, round % 2 ? 64 : (int)file.size);
            uint8_t flips = (uint8_t)random_next(&random);
            writable(file)[at] ^= flips;
            fault.detail[0] = '\0';
            assert_true(read_song(file) != SONG_UNUSABLE || fault.detail[0]);
            for (int beat = 1; beat < song.rhythm.beats.count; beat++) {
                assert_true(song.rhythm.beats.at[beat] > song.rhythm.beats.at[beat - 1]);
            }
            writable(file)[at] ^= flips;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_the_same_beats),
        cmocka_unit_test(a_cut_off_file_gives_what_is_left_and_says_so),
        cmocka_unit_test(files_joined_end_to_end_give_the_first_and_say_so),
        cmocka_unit_test(a_wav_whose_lengths_fell_behind_says_that_it_holds_more),
        cmocka_unit_test(a_wav_from_a_pipe_declares_any_length_and_is_whole),
        cmocka_unit_test(a_wav_that_was_never_closed_is_read_to_its_end),
        cmocka_unit_test(a_tagged_mp3_gives_its_title),
        cmocka_unit_test(an_mp3_is_found_after_padding_a_footer_or_part_of_a_frame),
        cmocka_unit_test(an_mp3_of_varying_bit_rate_that_states_no_length_is_read_whole),
        cmocka_unit_test(an_mp3_in_a_wav_is_read_whole),
        cmocka_unit_test(an_rf64_file_is_judged_by_its_long_lengths),
        cmocka_unit_test(tags_at_the_end_are_no_audio),
        cmocka_unit_test(damage_is_noticed_in_a_flac_that_states_no_length),
        cmocka_unit_test(tags_do_not_make_another_format_an_mp3),
        cmocka_unit_test(a_title_with_a_control_character_is_passed_over),
        cmocka_unit_test(many_channels_and_channels_in_opposite_phase_are_heard),
        cmocka_unit_test(samples_that_are_no_numbers_are_read_as_silence),
        cmocka_unit_test(the_length_is_held_between_its_limits_exactly),
        cmocka_unit_test(decoding_can_be_stopped),
        cmocka_unit_test(another_format_is_named),
        cmocka_unit_test(a_damaged_file_gives_a_reason_or_beats_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, free_region);
}
