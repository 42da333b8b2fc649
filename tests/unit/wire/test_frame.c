#include "support/unit.h"

#include "support/things.h"
#include "wire/bits.h"
#include "wire/frame.h"

static void assert_same(const Snapshot *decoded, const Snapshot *sent)
{
    assert_non_null(decoded);
    assert_int_equal(decoded->tick, sent->tick);
    assert_int_equal(decoded->name_count, sent->name_count);
    for (int number = 1; number <= sent->name_count; number++) {
        assert_string_equal(wire_names_text(decoded->names, number),
                            wire_names_text(sent->names, number));
    }
    for (int table = 0; table < things_schema.table_count; table++) {
        assert_int_equal(decoded->row_counts[table], sent->row_counts[table]);
        assert_true(
            bytes_equal(buffer_bytes(&decoded->rows[table]), buffer_bytes(&sent->rows[table])));
    }
}

TEST(any_run_of_snapshots_survives_the_round_trip)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        Random random = random_from(seed, 0);
        Film film;
        film_init(&film, &things_schema);
        FrameDecoder decoder = {0};
        Buffer frame = {0};
        for (int i = 0; i < 100; i++) {
            things_shoot_frame(&film, &random);
            frame.size = 0;
            frame_encode(random_chance(&random, 0.05f) ? NULL : film.previous, film.latest, &frame);
            assert_true(frame_decode(&decoder, buffer_bytes(&frame)));
            assert_same(decoder.current, film.latest);
        }
        assert_string_equal(decoder.schema.tables[EVENTS].columns[3].name, "born");
        assert_int_equal(decoder.schema.tables[THINGS].columns[0].scale, 20);
        buffer_free(&frame);
        frame_decoder_free(&decoder);
        film_free(&film);
    }
}

TEST(a_cut_frame_is_refused_and_a_damaged_one_does_no_harm)
{
    Random random = random_from(99, 0);
    Film film;
    film_init(&film, &things_schema);
    for (int i = 0; i < 6; i++) {
        things_shoot_frame(&film, &random);
    }
    Buffer keyframe = {0};
    Buffer delta = {0};
    frame_encode(NULL, film.previous, &keyframe);
    frame_encode(film.previous, film.latest, &delta);

    FrameDecoder decoder = {0};
    assert_false(frame_decode(&decoder, buffer_bytes(&delta)));
    for (size_t size = 0; size < delta.size; size++) {
        assert_true(frame_decode(&decoder, buffer_bytes(&keyframe)));
        assert_false(frame_decode(&decoder, (Bytes){delta.data, size}));
        assert_null(decoder.current);
    }
    int refused = 0;
    for (size_t bit = 0; bit < keyframe.size * 8; bit++) {
        keyframe.data[bit / 8] ^= 1 << bit % 8;
        frame_decode(&decoder, buffer_bytes(&keyframe));
        refused += !frame_decode(&decoder, buffer_bytes(&delta));
        keyframe.data[bit / 8] ^= 1 << bit % 8;
    }
    assert_true(refused > 0);

    buffer_free(&keyframe);
    buffer_free(&delta);
    frame_decoder_free(&decoder);
    film_free(&film);
}

TEST(numbers_have_the_documented_codes)
{
    Buffer output = {0};
    BitWriter writer = {.output = &output};
    bits_write_unsigned(&writer, 0); /* 100 */
    bits_write_unsigned(&writer, 5); /* 01001 */
    bits_write_signed(&writer, -2);  /* 111 */
    bits_finish(&writer);
    assert_true(bytes_equal(buffer_bytes(&output), (Bytes){(const uint8_t *)"\x89\xE0", 2}));
    buffer_free(&output);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_run_of_snapshots_survives_the_round_trip),
        cmocka_unit_test(a_cut_frame_is_refused_and_a_damaged_one_does_no_harm),
        cmocka_unit_test(numbers_have_the_documented_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
