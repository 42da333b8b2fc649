#include "support/unit.h"

#include <stdio.h>

#include "base/random.h"
#include "json/writer.h"

static Buffer buffer;
static JsonWriter writer;

static JsonWriter *fresh(void)
{
    buffer.size = 0;
    writer = (JsonWriter){.buffer = &buffer};
    return &writer;
}

static int release(void **test_state)
{
    (void)test_state;
    buffer_free(&buffer);
    return 0;
}

TEST(values_nest_with_their_commas)
{
    json_begin_object(fresh(), NULL);
    json_begin_array(&writer, "none");
    json_end_array(&writer);
    json_begin_array(&writer, "a\"b");
    json_write_int(&writer, NULL, INT64_MIN);
    json_write_bool(&writer, NULL, true);
    json_write_raw(&writer, NULL, (Bytes){(const uint8_t *)"{}", 2});
    json_write_raw(&writer, NULL, (Bytes){0});
    json_write_text(&writer, NULL, NULL);
    json_end_array(&writer);
    json_write_seconds(&writer, "at", 31);
    json_end_object(&writer);
    assert_string_equal(buffer_text(&buffer),
                        "{\"none\":[],\"a\\\"b\":[-9223372036854775808,true,{},null,null],"
                        "\"at\":1.033}");
}

TEST(text_is_escaped_and_always_valid)
{
    json_write_text(fresh(), NULL, "\\\n\x01\u00E9\U0001F437 \xE9 \xED\xA0\x80 \xC0\x80 \xE2\x82");
    assert_string_equal(buffer_text(&buffer), "\"\\\\\\n\\u0001\u00E9\U0001F437 \uFFFD "
                                              "\uFFFD\uFFFD\uFFFD \uFFFD\uFFFD \uFFFD\uFFFD\"");
}

TEST(numbers_look_as_people_write_them)
{
    const double doubles[] = {0.1, -0.0, -2.5, 100, 0.1 + 0.2, 1e21, 5e-324, NAN, -INFINITY};
    fresh();
    for (size_t i = 0; i < COUNT_OF(doubles); i++) {
        json_write_double(&writer, NULL, doubles[i]);
    }
    json_write_float(&writer, NULL, 0.1f);
    json_write_float(&writer, NULL, 3e10f);
    assert_string_equal(buffer_text(&buffer),
                        "0.1,0,-2.5,100,0.30000000000000004,1e+21,5e-324,null,null,0.1,3e+10");
}

static int significant_digits(const char *text)
{
    int count = 0;
    int through_last_nonzero = 0;
    for (; *text && *text != 'e'; text++) {
        if (*text >= '1' && *text <= '9') {
            through_last_nonzero = ++count;
        } else if (*text == '0' && count > 0) {
            count++;
        }
    }
    return through_last_nonzero;
}

/* What the text reads as with one digit fewer, or NaN when it has only one. */
static double with_a_digit_fewer(const char *text, double value)
{
    char shorter[400];
    int digits = significant_digits(text);
    snprintf(shorter, sizeof shorter, "%.*g", digits - 1, value);
    return digits > 1 ? strtod(shorter, NULL) : NAN;
}

TEST(numbers_read_back_exactly_and_have_no_spare_digit)
{
    Random random = random_from(2, 0);
    for (int i = 0; i < 30000; i++) {
        double whole = (double)(int64_t)random_next(&random);
        whole = trunc(ldexp(whole, -random_below(&random, 63)));
        double value = whole / pow(10, random_below(&random, 40) - 10);
        json_write_double(fresh(), NULL, value);
        assert_true(strtod(buffer_text(&buffer), NULL) == value);
        assert_true(with_a_digit_fewer(buffer_text(&buffer), value) != value);

        float narrow = (float)value;
        json_write_float(fresh(), NULL, narrow);
        assert_true((float)strtod(buffer_text(&buffer), NULL) == narrow);
        assert_true((float)with_a_digit_fewer(buffer_text(&buffer), narrow) != narrow);
    }
}

TEST(times_are_rfc_3339)
{
    json_write_time(fresh(), NULL, 951782400250);
    json_write_time(&writer, NULL, -1);
    json_write_time(&writer, NULL, INT64_MAX);
    assert_string_equal(buffer_text(&buffer),
                        "\"2000-02-29T00:00:00.250Z\",\"1969-12-31T23:59:59.999Z\",null");
}

TEST(an_optional_time_of_zero_is_null)
{
    json_write_optional_time(fresh(), NULL, 0);
    json_write_optional_time(&writer, NULL, 1);
    assert_string_equal(buffer_text(&buffer), "null,\"1970-01-01T00:00:00.001Z\"");
}

TEST(a_jansson_value_keeps_its_order)
{
    const char *text = "{\"z\":[1,0.1,false,null],\"a\":{\"b\":\"c\\u0000d\"}}";
    json_t *value = json_loads(text, JSON_ALLOW_NUL, NULL);
    json_write_value(fresh(), NULL, value);
    assert_string_equal(buffer_text(&buffer), text);
    json_decref(value);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_nest_with_their_commas),
        cmocka_unit_test(text_is_escaped_and_always_valid),
        cmocka_unit_test(numbers_look_as_people_write_them),
        cmocka_unit_test(numbers_read_back_exactly_and_have_no_spare_digit),
        cmocka_unit_test(times_are_rfc_3339),
        cmocka_unit_test(an_optional_time_of_zero_is_null),
        cmocka_unit_test(a_jansson_value_keeps_its_order),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
