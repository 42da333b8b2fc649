#include "base/random.h"
#include "support/music.h"
#include "support/unit.h"
#include "trainer/beats/analysis.h"

static Region region;

static int free_region(void **state)
{
    (void)state;
    region_free(&region);
    return 0;
}

static Rhythm analyse_in_blocks(const Music *music, int block)
{
    SpectrogramBuilder *builder = spectrogram_begin(music->sample_rate);
    for (int i = 0; i < music->count; i += block) {
        spectrogram_add(builder, music->samples + i, min_int(block, music->count - i));
    }
    Spectrogram spectrogram = spectrogram_finish(builder);
    Rhythm rhythm = analysis_find_rhythm(&spectrogram, &region);
    spectrogram_free(&spectrogram);
    return rhythm;
}

static Rhythm analyse(const Music *music)
{
    return analyse_in_blocks(music, 4096);
}

static void assert_tracked(Score score, double least_f_measure)
{
    score.looseness = 0.01;
    Music music = music_play(score, &region);
    double f_measure = music_f_measure(analyse(&music).beats, music.beats);
    if (f_measure < least_f_measure) {
        fail_msg("%s at %g scored %g", style_names[score.style], score.tempo, f_measure);
    }
}

static void assert_moments_near(Moments found, Moments truth, int milliseconds)
{
    assert_int_equal(found.count, truth.count);
    for (int i = 0; i < min_int(found.count, truth.count); i++) {
        assert_near(found.at[i], truth.at[i], milliseconds);
    }
}

static int count_between(Moments moments, int32_t from, int32_t until)
{
    int count = 0;
    for (int i = 0; i < moments.count; i++) {
        count += moments.at[i] > from && moments.at[i] < until;
    }
    return count;
}

static Music silence(int seconds)
{
    return (Music){REGION_ARRAY(&region, float, (size_t)seconds * 22050), seconds * 22050, 22050};
}

static void add_ping(Music *music, double at, double hertz, double loudness)
{
    float *samples = music->samples + (int)(at * music->sample_rate);
    for (int i = 0; i < music->sample_rate / 2; i++) {
        double time = (double)i / music->sample_rate;
        double swell = (1 - exp(-time / 0.02)) * exp(-time / 0.05);
        samples[i] += (float)(loudness * swell * sin(2 * M_PI * hertz * time));
    }
}

TEST(the_measure_counts_misses_and_extras)
{
    const int32_t truth[] = {1000, 6000, 7000, 8000, 9000};
    const int32_t found[] = {1500, 6070, 7071, 8000, 8010, 9000, 10000};
    assert_near(music_f_measure((Moments){found, 7}, (Moments){truth, 5}), 6.0 / 9, 1e-9);
}

TEST(every_style_is_tracked_on_the_beat)
{
    for (Style style = 0; style < STYLE_COUNT; style++) {
        assert_tracked((Score){style, 92, .seconds = 15, .seed = 101}, 0.95);
        assert_tracked((Score){style, 133, .seconds = 15, .seed = 102}, 0.95);
    }
}

TEST(clicks_are_neither_halved_nor_doubled)
{
    for (int tempo = 60; tempo <= 170; tempo += 10) {
        assert_tracked((Score){STYLE_CLICKS, tempo, .seconds = 15}, 0.95);
    }
}

TEST(a_changing_tempo_is_followed)
{
    assert_tracked((Score){STYLE_ROCK, 90, 140, .seconds = 30}, 0.95);
    assert_tracked((Score){STYLE_BALLAD, 130, 95, .seconds = 30}, 0.95);
    assert_tracked((Score){STYLE_DISCO, 100, 135, .jumps = true, .seconds = 30}, 0.9);
    assert_tracked((Score){STYLE_FUNK, 125, 96, .jumps = true, .seconds = 30}, 0.9);
}

TEST(beats_land_on_the_attack_at_any_rate)
{
    const int rates[] = {LEAST_SAMPLE_RATE, 11025, 22050, 32000, 44100, 48000, 192000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        Score score = {STYLE_CLICKS, 117.3, .seconds = 8.2, .sample_rate = rates[i]};
        Music music = music_play(score, &region);
        Rhythm rhythm = analyse(&music);
        assert_moments_near(rhythm.beats, music.beats, 3);
        assert_near(rhythm_tempo(&rhythm), 117.3, 0.1);
    }
}

TEST(beats_land_on_the_attack_in_a_full_mix)
{
    Music music = music_play((Score){STYLE_ROCK, 120, .seconds = 12}, &region);
    assert_moments_near(analyse(&music).beats, music.beats, 5);
}

TEST(beats_go_on_through_a_break_but_not_through_a_long_silence)
{
    Score score = {STYLE_ROCK, 120, .seconds = 30, .rest_from = 10, .rest_until = 14};
    Music music = music_play(score, &region);
    assert_moments_near(analyse(&music).beats, music.beats, 30);
    score.rest_until = 22;
    music = music_play(score, &region);
    Moments beats = analyse(&music).beats;
    assert_int_equal(count_between(beats, 10000, 22000), 0);
    assert_int_equal(count_between(beats, 22000, 30000), count_between(music.beats, 22000, 30000));
}

TEST(there_are_no_beats_before_or_after_the_music)
{
    Music music = music_play((Score){STYLE_ROCK, 120, .seconds = 20, .rest_until = 4}, &region);
    memset(music.samples + music.count * 4 / 5, 0, music.count / 5 * sizeof(float));
    Moments beats = analyse(&music).beats;
    assert_int_equal(beats.count, 24);
    assert_int_equal(count_between(beats, 4000, 16000), 24);
}

TEST(neither_the_level_nor_the_size_of_blocks_matters)
{
    Music music = music_play((Score){STYLE_FUNK, 104, .seconds = 8, .sample_rate = 44100}, &region);
    Moments beats = analyse(&music).beats;
    assert_true(beats.count > 10);
    for (int i = 0; i < music.count; i++) {
        music.samples[i] /= 512;
    }
    assert_moments_near(analyse_in_blocks(&music, 1).beats, beats, 0);
}

TEST(silence_a_drone_and_noise_have_no_beat)
{
    Music music = silence(20);
    Rhythm rhythm = analyse(&music);
    assert_int_equal(rhythm.beats.count + rhythm.onset_count, 0);

    for (int i = 0; i < music.count; i++) {
        music.samples[i] = (float)sin(2 * M_PI * 441.7 * i / music.sample_rate);
    }
    assert_int_equal(analyse(&music).beats.count, 0);

    Random random = random_from(1, 0);
    for (int i = 0; i < music.count; i++) {
        music.samples[i] = random_between(&random, -1, 1);
    }
    rhythm = analyse(&music);
    assert_int_equal(rhythm.beats.count, 0);
    Moments onsets = rhythm_choose_onsets(&rhythm, (OnsetFilter){ALL_BANDS, 0.5f}, &region);
    assert_in_range(onsets.count, 1, 20);
}

TEST(onsets_are_told_apart_by_band_and_strength)
{
    const double pitches[BAND_COUNT] = {70, 320, 1100, 3300, 6400};
    Music music = silence(7);
    for (int band = 0; band < BAND_COUNT; band++) {
        add_ping(&music, 0.5 + band, pitches[band], 0.5);
    }
    add_ping(&music, 5.7, pitches[BAND_MID], 0.1);
    Rhythm rhythm = analyse(&music);
    for (int band = 0; band < BAND_COUNT; band++) {
        const int32_t expected = 500 + 1000 * band;
        Moments found = rhythm_choose_onsets(&rhythm, (OnsetFilter){1u << band, 0.5f}, &region);
        assert_moments_near(found, (Moments){&expected, 1}, 12);
    }
    Moments soft = rhythm_choose_onsets(&rhythm, (OnsetFilter){1u << BAND_MID, 0.35f}, &region);
    assert_moments_near(soft, (Moments){(const int32_t[]){2500, 5700}, 2}, 12);
}

static const Onset some_onsets[] = {
    {100, {200}}, {180, {0, 255}}, {260, {210}}, {400, {128}}, {500, {127}},
};

TEST(of_close_onsets_the_stronger_is_kept)
{
    const Rhythm rhythm = {.onsets = some_onsets, .onset_count = COUNT_OF(some_onsets)};
    assert_moments_near(rhythm_choose_onsets(&rhythm, (OnsetFilter){ALL_BANDS, 0, 0.1f}, &region),
                        (Moments){(const int32_t[]){180, 400, 500}, 3}, 0);
    assert_moments_near(rhythm_choose_onsets(&rhythm, (OnsetFilter){1, 0.5f, 0.1f}, &region),
                        (Moments){(const int32_t[]){100, 260, 400}, 3}, 0);
}

TEST(the_stored_form_is_fixed_and_checked)
{
    const uint8_t stored[] = {1, 0, 0, 0,   1, 0, 0, 0, 1,   0, 0, 0, 1,
                              2, 3, 0, 180, 0, 0, 0, 0, 255, 0, 0, 0};
    Buffer out = {0};
    rhythm_encode(&(Rhythm){{(const int32_t[]){0x030201}, 1}, &some_onsets[1], 1}, &out);
    assert_true(bytes_equal(buffer_bytes(&out), (Bytes){stored, sizeof stored}));

    Rhythm rhythm;
    assert_true(rhythm_decode(buffer_bytes(&out), &rhythm, &region));
    assert_int_equal(rhythm.beats.at[0], 0x030201);
    assert_int_equal(rhythm.onsets[0].at, 180);
    assert_memory_equal(rhythm.onsets[0].strengths, some_onsets[1].strengths, BAND_COUNT);
    for (size_t size = 0; size < sizeof stored; size++) {
        assert_false(rhythm_decode((Bytes){stored, size}, &rhythm, &region));
    }
    out.data[0]++;
    assert_false(rhythm_decode(buffer_bytes(&out), &rhythm, &region));
    buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_measure_counts_misses_and_extras),
        cmocka_unit_test(every_style_is_tracked_on_the_beat),
        cmocka_unit_test(clicks_are_neither_halved_nor_doubled),
        cmocka_unit_test(a_changing_tempo_is_followed),
        cmocka_unit_test(beats_land_on_the_attack_at_any_rate),
        cmocka_unit_test(beats_land_on_the_attack_in_a_full_mix),
        cmocka_unit_test(beats_go_on_through_a_break_but_not_through_a_long_silence),
        cmocka_unit_test(there_are_no_beats_before_or_after_the_music),
        cmocka_unit_test(neither_the_level_nor_the_size_of_blocks_matters),
        cmocka_unit_test(silence_a_drone_and_noise_have_no_beat),
        cmocka_unit_test(onsets_are_told_apart_by_band_and_strength),
        cmocka_unit_test(of_close_onsets_the_stronger_is_kept),
        cmocka_unit_test(the_stored_form_is_fixed_and_checked),
    };
    return cmocka_run_group_tests(tests, NULL, free_region);
}
