#include "support/unit.h"

#include "runtime/settings.h"

typedef struct {
    int port;
    double share;
    const char *folder;
    const char *key;
    bool demo;
    int pace;
    const char *file;
} Values;

static Values values;

static SettingsOutcome read_words(char **words, int count)
{
    static const char *const paces[] = {"real_time", "instant", NULL};
    static const Setting rows[] = {
        {"test-port", "N", "", .integer = &values.port, .min = 1, .max = 100},
        {"share", "X", "", .number = &values.share, .min = -1, .max = 1},
        {"folder", "DIR", "", .text = &values.folder},
        {"test-key", "TEXT", "", .text = &values.key, .secret = true},
        {"demo", NULL, "", .toggle = &values.demo},
        {"pace", "PACE", "", .choice = &values.pace, .choices = paces},
        {0},
    };
    static const SettingGroup groups[] = {{"None", NULL}, {"Flags", rows}};
    values = (Values){.port = 7};
    CommandLine command = {"test", "", groups, COUNT_OF(groups), "FILE", &values.file};
    return settings_read(&command, count, words);
}

#define WORDS(...) ((char *[]){"test", __VA_ARGS__})
#define READ(...) read_words(WORDS(__VA_ARGS__), COUNT_OF(WORDS(__VA_ARGS__)))

TEST(each_kind_of_value_is_read)
{
    assert_int_equal(READ("--share", "-0.5", "--folder=a=b", "--demo", "f", "--pace", "Instant"),
                     SETTINGS_READ);
    assert_int_equal(values.port, 7);
    assert_near(values.share, -0.5, 0);
    assert_string_equal(values.folder, "a=b");
    assert_true(values.demo);
    assert_int_equal(values.pace, 1);
    assert_string_equal(values.file, "f");

    assert_int_equal(READ("f", "--demo", "--no-demo"), SETTINGS_READ);
    assert_false(values.demo);
}

TEST(a_flag_beats_a_variable_and_an_empty_variable_is_unset)
{
    setenv("FRACAS_TEST_PORT", "100", 1);
    setenv("FRACAS_TEST_KEY", "hidden", 1);
    assert_int_equal(READ("f"), SETTINGS_READ);
    assert_int_equal(values.port, 100);
    assert_string_equal(values.key, "hidden");
    assert_int_equal(READ("f", "--test-port", "1"), SETTINGS_READ);
    assert_int_equal(values.port, 1);
    setenv("FRACAS_TEST_PORT", "", 1);
    assert_int_equal(READ("f"), SETTINGS_READ);
    assert_int_equal(values.port, 7);
}

TEST(bad_arguments_are_refused)
{
    char *const refused[] = {
        "--test-port=0",  "--test-port=101", "--test-port=1.5", "--test-port=5x",
        "--test-port",    "--share=nan",     "--folder=",       "--demo=perhaps",
        "--no-folder",    "--pace=slow",     "--test-key=a",    "-x",
        "second-operand",
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(READ("f", refused[i]), SETTINGS_REFUSED);
    }
    assert_int_equal(READ("f", "--folder", "--demo"), SETTINGS_REFUSED);
    assert_int_equal(READ("--demo"), SETTINGS_REFUSED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_value_is_read),
        cmocka_unit_test(a_flag_beats_a_variable_and_an_empty_variable_is_unset),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
