#include "support/unit.h"

#include "base/buffer.h"
#include "base/fault.h"
#include "base/region.h"
#include "base/text.h"

TEST(a_cut_never_splits_a_character)
{
    char cut[5];
    text_copy(cut, sizeof cut, "ab\xF0\x9F\x90\xB7");
    assert_string_equal(cut, "ab");
    text_copy(cut, sizeof cut, "ab\xC3\xA9z");
    assert_string_equal(cut, "ab\xC3\xA9");
}

TEST(a_message_drops_a_character_that_its_format_cut)
{
    Fault fault;
    fault_set(&fault, "", "\u00E9 ${%.3s} ends", "a\U0001F437");
    assert_string_equal(fault.detail, "\u00E9 ${a} ends");
}

TEST(names_ignore_case_and_the_kind_of_gap)
{
    assert_true(text_same_name("Glitter Pig", "glitter_pig"));
    assert_true(text_same_name("GLITTER-PIG", "glitter_pig"));
    assert_false(text_same_name("glitter", "glitter_pig"));
    assert_false(text_same_name("glitter_pigs", "glitter_pig"));
}

static const char *nearest_to(const char *given)
{
    const char *known[] = {"race", "domination", "glitter_pig", "team_deathmatch", "push"};
    NearestName nearest = {.given = given};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        nearest_name_offer(&nearest, known[i]);
    }
    return nearest.best;
}

TEST(a_typo_or_a_part_finds_its_name)
{
    assert_string_equal(nearest_to("dominaton"), "domination");
    assert_string_equal(nearest_to("psuh"), "push");
    assert_string_equal(nearest_to("pig"), "glitter_pig");
}

TEST(a_pointer_is_built_outward_and_escapes_keys)
{
    Fault fault;
    assert_false(fault_set(&fault, "/value", "Too %s.", "big"));
    fault_within_key(&fault, "a/b~c");
    fault_within(&fault, "/rounds/%d", 3);
    assert_string_equal(fault.pointer, "/rounds/3/a~1b~0c/value");
    assert_string_equal(fault.detail, "Too big.");
}

TEST(formatted_text_outgrows_a_buffer_and_a_region_block)
{
    Buffer buffer = {0};
    buffer_append_text(&buffer, "x");
    buffer_printf(&buffer, "%9000d", 7);
    assert_int_equal(buffer.size, 9001);

    Region region = {0};
    const char *small = region_text(&region, "kept");
    assert_string_equal(region_format(&region, "x%9000d", 7), buffer_text(&buffer));
    assert_string_equal(small, "kept");
    region_free(&region);
    buffer_free(&buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_never_splits_a_character),
        cmocka_unit_test(a_message_drops_a_character_that_its_format_cut),
        cmocka_unit_test(names_ignore_case_and_the_kind_of_gap),
        cmocka_unit_test(a_typo_or_a_part_finds_its_name),
        cmocka_unit_test(a_pointer_is_built_outward_and_escapes_keys),
        cmocka_unit_test(formatted_text_outgrows_a_buffer_and_a_region_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
