#include "support/unit.h"

#include <stdio.h>

#include "support/things.h"
#include "json/frame.h"
#include "json/parse.h"

static json_t *encode(const Snapshot *baseline, const Snapshot *snapshot)
{
    Buffer text = {0};
    json_frame_encode(baseline, snapshot, &text);
    Fault fault;
    json_t *message = json_parse(buffer_bytes(&text), JSON_DEFAULT_DEPTH, &fault);
    assert_non_null(message);
    buffer_free(&text);
    return message;
}

static const char *key_of(json_int_t id, char key[24])
{
    snprintf(key, 24, "%lld", id);
    return key;
}

/* A client's view: `things` holds the lasting rows by id. Returns the message's events. */
static const json_t *apply(json_t *things, const json_t *message)
{
    const json_t *set = json_object_get(message, "tables");
    if (set) {
        json_object_clear(things);
    } else {
        set = json_object_get(message, "set");
    }
    char key[24];
    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(json_object_get(message, "remove"), "things"), index,
                        item) {
        assert_int_equal(json_object_del(things, key_of(json_integer_value(item), key)), 0);
    }
    json_array_foreach (json_object_get(set, "things"), index, item) {
        key_of(json_integer_value(json_object_get(item, "id")), key);
        if (!json_object_get(things, key)) {
            json_object_set_new(things, key, json_object());
        }
        assert_true(json_object_size(item) > 1);
        json_object_update(json_object_get(things, key), item);
    }
    return json_object_get(set, "events");
}

static void assert_whole(const json_t *value, int32_t cell, int32_t none)
{
    assert_true(cell == none ? json_is_null(value)
                             : json_is_integer(value) && json_integer_value(value) == cell);
}

static void assert_row(const json_t *row, const Snapshot *snapshot, int table, int index)
{
    const int32_t *cells = snapshot_row(snapshot, table, index);
    const char *look = wire_names_text(snapshot->names, cells[3]);
    assert_int_equal(json_object_size(row), 6);
    assert_whole(json_object_get(row, "id"), cells[0], -1);
    assert_near(json_number_value(json_object_get(row, "x")), cells[1] / 20.0, 0);
    assert_ptr_equal(json_object_get(row, "alive"), json_boolean(cells[2]));
    if (look) {
        assert_string_equal(json_string_value(json_object_get(row, "look")), look);
    } else {
        assert_true(json_is_null(json_object_get(row, "look")));
    }
    assert_whole(json_object_get(row, "born"), cells[4], 0);
    assert_whole(json_object_get(row, "owner"), cells[5], -1);
}

static void assert_holds(const json_t *things, const json_t *events, const Snapshot *snapshot)
{
    assert_int_equal(json_object_size(things), snapshot->row_counts[THINGS]);
    for (int i = 0; i < snapshot->row_counts[THINGS]; i++) {
        char key[24];
        key_of(snapshot_row(snapshot, THINGS, i)[0], key);
        assert_row(json_object_get(things, key), snapshot, THINGS, i);
    }
    assert_int_equal(json_array_size(events), snapshot->row_counts[EVENTS]);
    for (int i = 0; i < snapshot->row_counts[EVENTS]; i++) {
        assert_row(json_array_get(events, (size_t)i), snapshot, EVENTS, i);
    }
}

TEST(a_client_that_follows_the_messages_holds_each_snapshot)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        Random random = random_from(seed, 0);
        Film film;
        film_init(&film, &things_schema);
        json_t *things = json_object();
        for (int i = 0; i < 100; i++) {
            things_shoot_frame(&film, &random);
            json_t *message =
                encode(random_chance(&random, 0.05f) ? NULL : film.previous, film.latest);
            assert_int_equal(json_integer_value(json_object_get(message, "tick")),
                             film.latest->tick);
            assert_holds(things, apply(things, message), film.latest);
            json_decref(message);
        }
        json_decref(things);
        film_free(&film);
    }
}

static void assert_encodes(const Snapshot *baseline, const Snapshot *snapshot, const char *expected)
{
    Buffer text = {0};
    json_frame_encode(baseline, snapshot, &text);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

TEST(a_keyframe_has_every_table_and_a_delta_only_what_changed)
{
    Film film;
    film_init(&film, &things_schema);
    film_finish_frame(&film, 3);
    assert_encodes(NULL, film.latest,
                   "{\"type\":\"keyframe\",\"tick\":3,\"tables\":{\"things\":[],\"events\":[]}}");
    assert_encodes(film.latest, film.latest, "{\"type\":\"delta\",\"tick\":3}");

    snapshot_add(film.draft, THINGS, 2);
    snapshot_add(film.draft, THINGS, 7);
    film_finish_frame(&film, 6);
    int32_t *cells = snapshot_add(film.draft, THINGS, 2);
    cells[1] = -78;
    film_finish_frame(&film, 9);
    assert_encodes(film.previous, film.latest,
                   "{\"type\":\"delta\",\"tick\":9,\"set\":{\"things\":[{\"id\":2,\"x\":-3.9}]},"
                   "\"remove\":{\"things\":[7]}}");
    film_free(&film);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_follows_the_messages_holds_each_snapshot),
        cmocka_unit_test(a_keyframe_has_every_table_and_a_delta_only_what_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
