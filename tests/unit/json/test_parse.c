#include "support/unit.h"

#include "base/memory.h"
#include "base/random.h"
#include "json/parse.h"

static Fault fault;

static json_t *parse(const char *text, int max_depth)
{
    return json_parse((Bytes){(const uint8_t *)text, strlen(text)}, max_depth, &fault);
}

TEST(every_encoding_gives_the_same_text)
{
    const Bytes encodings[] = {
        LITERAL("\"\xC3\xA9\xF0\x9F\x90\xB7\""),
        LITERAL("\xEF\xBB\xBF\"\xC3\xA9\xF0\x9F\x90\xB7\"\r\n"),
        LITERAL("\xFF\xFE\"\0\xE9\0\x3D\xD8\x37\xDC\"\0"),
        LITERAL("\xFE\xFF\0\"\0\xE9\xD8\x3D\xDC\x37\0\""),
        LITERAL("\"\0\xE9\0\x3D\xD8\x37\xDC\"\0"),
        LITERAL("\0\"\0\xE9\xD8\x3D\xDC\x37\0\""),
    };
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        json_t *value = json_parse(encodings[i], 1, &fault);
        assert_non_null(value);
        assert_string_equal(json_string_value(value), "\u00E9\U0001F437");
        json_decref(value);
    }
}

TEST(broken_encodings_are_refused)
{
    assert_null(json_parse(LITERAL("\xFF\xFE\"\0\x3D\xD8\"\0"), 1, &fault));
    assert_contains(fault.detail, "column 2: this UTF-16");
    assert_null(json_parse(LITERAL("\xFF\xFE\x31\0\x31"), 1, &fault));
    assert_null(json_parse(LITERAL("[1,\0 2]"), 1, &fault));
    assert_contains(fault.detail, "zero byte");
    assert_null(json_parse(LITERAL("[1\0]"), 1, &fault));
    assert_null(json_parse((Bytes){0}, 1, &fault));
    assert_contains(fault.detail, "empty");
}

TEST(a_mistake_is_placed_and_explained)
{
    static const char *const cases[][2] = {
        {" \n", "line 1, column 1: it is empty"},
        {"{\"a\": 1,\n}", "line 1, column 8: JSON allows no comma"},
        {"[\"\u00E9,]\", ]", "line 1, column 7: JSON allows no comma"},
        {"{\n  // it's\n}", "line 2, column 3: JSON has no comments"},
        {"{} /* end */", "column 4: JSON has no comments"},
        {"```json\n{}\n```", "line 1, column 1: this is a Markdown fence"},
        {"{'a': 1}", "column 2: JSON needs double quotes"},
        {"{\u201Ca\u201D: 1}", "column 2: this is a curly quote"},
        {"{\"a\":\u00A01}", "column 6: this is a no-break space"},
        {"[\"caf\xE9\"]", "column 6: this byte is not UTF-8"},
        {"{seed: 1}", "column 2: keys and text need double quotes"},
        {"[true, 1e5, True]", "column 13: write true"},
        {"[-Infinity]", "finite"},
        {"{\"a\": 1\n \"b\": 2}", "line 2, column 2: a comma or a colon is missing"},
        {"[\"C:\\\\a\\games\"]", "column 8: this backslash"},
        {"[\"C:\\users\"]", "column 5: \\u needs four"},
        {"[\"\\u00\u00E9\"]", "column 3: \\u needs four"},
        {"[\"a\n\"]", "line 1, column 4: the line ends inside a string"},
        {"{\"a\": [1", "column 9: the text ends before"},
        {"{\"a\": 1, \"a\": 2}", "duplicate object key near '\"a\"'"},
        {"{\"a\\u0000\": 1}", "a key may not hold"},
        {"[1e999]", "too large"},
        {"{}\n{}", "line 2, column 1: more follows"},
        {"[01]", "line 1, column 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(parse(cases[i][0], 8));
        assert_contains(fault.detail, cases[i][1]);
    }
}

TEST(nesting_works_at_its_limit_and_brackets_in_text_do_not_count)
{
    json_t *value = parse("[[\"\\\"[[[\"], {}]", 2);
    assert_non_null(value);
    json_decref(value);
    assert_null(parse("[{\"a\": []}]", 2));
    assert_contains(fault.detail, "column 8: nesting passes the limit of 2 levels");
}

TEST(an_integer_beyond_64_bits_is_read_as_a_real)
{
    json_t *value = parse("[100000000000000000000]", 1);
    assert_near(json_number_value(json_array_get(value, 0)), 1e20, 0);
    json_decref(value);
}

TEST(damaged_text_gives_a_value_or_a_place)
{
    const Bytes whole =
        LITERAL("{\"a\": [1.5e3, true, null], \"\xC3\xA9\\n\": {\"b\": \"\\u00e9\"}}");
    Random random = random_from(1, 0);
    for (int i = 0; i < 20000; i++) {
        int size = 1 + random_below(&random, (int)whole.size);
        uint8_t *text = memory_copy(whole.data, (size_t)size);
        int at = random_below(&random, size);
        text[at] = (uint8_t)random_below(&random, 256);
        fault = (Fault){0};
        json_t *value = json_parse((Bytes){text, (size_t)size}, 8, &fault);
        assert_true(value || strstr(fault.detail, "column"));
        json_decref(value);
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(broken_encodings_are_refused),
        cmocka_unit_test(a_mistake_is_placed_and_explained),
        cmocka_unit_test(nesting_works_at_its_limit_and_brackets_in_text_do_not_count),
        cmocka_unit_test(an_integer_beyond_64_bits_is_read_as_a_real),
        cmocka_unit_test(damaged_text_gives_a_value_or_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
