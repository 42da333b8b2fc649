#include "support/unit.h"

#include <stdio.h>

#include "server/openapi.h"

static const char root[] = "{'paths':{'/a/{id}':{'$ref':'part/a.json#/paths/~1a~1{id}'}},"
                           "'components':{'s':{'C':{'$ref':'common.json#/components/s/C'}}}}";
static const char common[] = "{'components':{'s':{'C':{'const':1}}}}";

/* The texts have single quotes in place of double ones. */
static void swap_quotes(char *text, char from, char to)
{
    for (text = strchr(text, from); text; text = strchr(text, from)) {
        *text = to;
    }
}

/* The bundle, or the fault. */
static const char *bundle_with(const char *fragment)
{
    char texts[3][512];
    const char *const paths[] = {"common.json", "part/a.json", "root.json"};
    const char *const sources[] = {common, fragment, root};
    EmbeddedFile files[3];
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        snprintf(texts[i], sizeof texts[i], "%s", sources[i]);
        swap_quotes(texts[i], '\'', '"');
        files[i] = (EmbeddedFile){paths[i], texts[i], strlen(texts[i])};
    }
    Buffer out = {0};
    Fault fault;
    bool bundled = openapi_bundle(&(EmbeddedFolder){files, 3}, "root.json", &out, &fault);
    static char result[1024];
    snprintf(result, sizeof result, "%s", bundled ? buffer_text(&out) : fault.detail);
    swap_quotes(result, '"', '\'');
    buffer_free(&out);
    return result;
}

TEST(paths_are_inlined_components_merged_and_references_made_local)
{
    assert_string_equal(
        bundle_with("{'paths':{'/a/{id}':{'get':[{'$ref':'#/components/s/A'}]}},'components':{'s':"
                    "{'A':{'mapping':{'c':'../common.json#/components/s/C'}}}}}"),
        "{'paths':{'/a/{id}':{'get':[{'$ref':'#/components/s/A'}]}},'components':{'s':"
        "{'C':{'const':1},'A':{'mapping':{'c':'#/components/s/C'}}}}}");
}

TEST(a_broken_description_is_refused_with_its_file)
{
    assert_contains(bundle_with("{"), "api/part/a.json: Unreadable JSON");
    assert_contains(bundle_with("{}"), "api/root.json refers to part/a.json#/paths/");
    assert_contains(bundle_with("{'paths':{'/a/{id}':{'$ref':'b.json#/x'}}}"),
                    "There is no api/part/b.json");
    assert_contains(bundle_with("{'paths':{'/a/{id}':{'get':{'$ref':'#/x'}}},'x':1}"),
                    "refers to #/x");
    assert_contains(bundle_with("{'paths':{'/a/{id}':{}},'components':{'s':{'C':{'const':2}}}}"),
                    "defines #/components/s/C, and so does another file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_inlined_components_merged_and_references_made_local),
        cmocka_unit_test(a_broken_description_is_refused_with_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
