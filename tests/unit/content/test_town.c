#include "support/unit.h"

#include "content/town.h"

static bool read_town(const char *text, NamedTown *named, Fault *fault)
{
    json_t *document = json_loads(text, 0, NULL);
    bool is_read = town_read(document, 0, named, fault);
    json_decref(document);
    return is_read;
}

static Buffer saved_form(const char *request)
{
    NamedTown named;
    Fault fault;
    if (!read_town(request, &named, &fault)) {
        fail_msg("%s: %s", fault.pointer, fault.detail);
    }
    Buffer saved = {0};
    town_save(&(JsonWriter){.buffer = &saved}, &named);
    named_town_free(&named);
    return saved;
}

TEST(a_null_field_is_taken_from_the_village_as_an_absent_one_is)
{
    const char *const requests[] = {
        "{\"needs\": null}",
        "{\"activities\": null, \"objects\": null, \"residents\": null}",
        "{\"name\": null, \"walking_speed\": null, \"hour\": null}",
    };
    Buffer village = saved_form("{}");
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        Buffer town = saved_form(requests[i]);
        assert_string_equal(buffer_text(&town), buffer_text(&village));
        buffer_free(&town);
    }
    buffer_free(&village);
}

TEST(an_unknown_field_is_refused_though_it_is_null)
{
    NamedTown named;
    Fault fault;
    assert_false(read_town("{\"neds\": null}", &named, &fault));
    assert_string_equal(fault.pointer, "/neds");
    named_town_free(&named);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_field_is_taken_from_the_village_as_an_absent_one_is),
        cmocka_unit_test(an_unknown_field_is_refused_though_it_is_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
