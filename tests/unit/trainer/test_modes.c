#include "content/mode_fields.h"
#include "fixture.h"

/* Goes between other members. Each renewal comes before the target can expire. */
#define RENEWING                                                                                   \
    ", 'activation': {'renew': true}, 'beat': {'lead': 0.2}, 'target': {'lifespan': 1.1}, "

TEST(a_mode_that_cannot_work_is_refused_with_the_reason)
{
    const struct {
        const char *members;
        const char *pointer;
        const char *reason;
    } cases[] = {
        {"'spawning': {'selection': 'bordering'}", "/spawning/selection", "\"grid\""},
        {"'area': {'distribution': 'grid'}, 'grid': {'columns': 22}", "/grid/columns",
         "21 columns"},
        {"'area': {'distribution': 'grid'}, 'grid': {'rows': 7}", "/grid/rows", "6 rows"},
        {"'area': {'distribution': 'grid'}, 'spawning': {'count': 26}", "/spawning/count",
         "for 25"},
        {"'spawning': {'count': 200}", "/spawning/count", "room for"},
        {"'spawning': {'count': 3, 'max_live': 2}", "/spawning/count", "max_live"},
        {"'bounds': {'start_threshold': 20}", "/bounds/end_threshold", "above"},
        {"'scaling': {'end_threshold': 1}", "/scaling/end_threshold", "above"},
        {"'bounds': {'policy': 'dynamic', 'min_width': 2050}", "/bounds/min_width", "2000"},
        {"'bounds': {'policy': 'dynamic', 'min_depth': 1}", "/bounds/min_depth", "total area"},
        {"'area': {'width': 100, 'height': 50}", "/recent/count", "nothing could spawn"},
        {"'activation': {'min_speed': 601}", "/activation/min_speed", "max_speed"},
        {"'activation': {'responses': ['add_immunity', 'remove_immunity']}",
         "/activation/responses", "undo"},
        {"'deactivation': {'responses': ['destroy', 'reactivate']}", "/deactivation/responses",
         "undo"},
        {"'deactivation': {'responses': ['reactivate']}", "/deactivation/responses", "destroyed"},
        {"'spawning': {'responses': ['change_velocity']}, 'area': {'movement_axes': ['forward']}",
         "/area/movement_axes", "no room"},
        {"'target': {'lifespan': 0}", "/target/lifespan", "on_expiration"},
        {"'target': {'lifespan': 0.5}", "/target/lifespan", "before its beat"},
        {"'target': {'lifespan': 0.05}, 'beat': {'lead': 0}", "/target/lifespan", "0.1"},
        {"'deactivation': {'conditions': []}", "/deactivation/conditions", "Nothing would"},
        {"'deactivation': {'conditions': ['on_specific_health_lost'], 'health_lost': 101}",
         "/deactivation/health_lost", "only 100"},
        {"'activation': {'renew': true}", "/activation/renew", "before its beat"},
        {"'damage': {'types': []}", "/damage/types", "hit"},
        {"'spawning': {'responses': ['add_immunity']}", "/activation/responses", "immune"},
        {"'activation': {'responses': ['toggle_immunity']}", "/activation/responses", "immune"},
        {LASTING ", 'deactivation': {'responses': ['add_immunity']}", "/activation/responses",
         "immune"},
        {LASTING RENEWING "'deactivation': {'responses': ['add_immunity']}",
         "/activation/responses", "immune"},
        {LASTING RENEWING "'deactivation': {'responses': ['add_immunity'], "
                          "'conditions': ['on_any_external_damage_taken']}",
         "/activation/responses", "immune"},
        {"'spawning': {'responses': ['add_immunity']}, 'destruction': {'conditions': []}" RENEWING
         "'deactivation': {'responses': ['remove_immunity']}",
         "/activation/responses", "immune"},
        {"'spawning': {'responses': ['hide_target']}", "/spawning/responses/0", "Unknown"},
        {"'colors': {'peak': 'red'}", "/colors/peak", "#ff8800"},
        {"'base': 'mutli'", "/base", "\"multi\""},
        {"'version': 2, 'novelty': 1", "/version", "Upgrade"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Mode mode;
        Fault fault;
        if (try_mode(cases[i].members, &mode, &fault)) {
            fail_msg("Accepted %s", cases[i].members);
        }
        assert_string_equal(fault.pointer, cases[i].pointer);
        assert_contains(fault.detail, cases[i].reason);
    }
}

TEST(a_target_may_sit_out_the_activation_that_destroys_it)
{
    mode_with("'destruction': {'conditions': ['on_expiration']}, "
              "'deactivation': {'responses': ['add_immunity']}");
}

TEST(a_mode_changes_only_what_it_names_in_its_base)
{
    Mode mode = mode_with("'base': 'Cluster-Hard', 'grid': {'rows': 9, 'columns': null}");
    assert_int_equal(mode.grid.rows, 9);
    assert_int_equal(mode.grid.columns, mode_find_builtin("cluster_hard")->rules.grid.columns);
    assert_int_equal(mode.spawning.selection, SELECTION_NEARBY_GRID_BLOCK);
}

TEST(what_is_written_reads_back_as_the_same_rules)
{
    ModeList modes = mode_builtins();
    char last[MODE_FINGERPRINT_SIZE] = "";
    for (int i = 0; i < modes.count; i++) {
        Buffer text = {0};
        mode_write(&(JsonWriter){.buffer = &text}, NULL, &modes.items[i]);
        Region region = {0};
        ModeDocument read;
        Fault fault;
        assert_true(mode_parse(buffer_bytes(&text), &region, &read, &fault));
        char written[MODE_FINGERPRINT_SIZE];
        mode_fingerprint(&modes.items[i].rules, written);
        assert_string_not_equal(written, last);
        mode_fingerprint(&read.rules, last);
        assert_string_equal(written, last);
        region_free(&region);
        buffer_free(&text);
    }
}

static void count_activations(const Run *run, const RunEvent *event, void *count)
{
    (void)run;
    *(int *)count += event->type == RUN_ACTIVATED;
}

TEST(every_built_in_mode_uses_each_beat_and_can_be_played_without_a_miss)
{
    ModeList modes = mode_builtins();
    assert_int_equal(modes.count, 18);
    for (int i = 0; i < modes.count; i++) {
        const Mode *mode = &modes.items[i].rules;
        PlayerSkill skill = skill_of(1);
        int activations = 0;
        RunStats stats =
            play_out((RunDefinition){.mode = mode}, &skill, count_activations, &activations);
        assert_near(activations, mode->beat.tempo - 1, 1);
        assert_near(stats_completion(&stats), 1, 0);
        skill = skill_of(0);
        stats = play_out((RunDefinition){.mode = mode}, &skill, NULL, NULL);
        assert_true(stats.score == 0 && stats.hits == 0 && stats.targets >= activations - 2);
    }
}

/* Sets one field of one section to something within its range, and often at an end of it. */
static void mutate(json_t *document, Random *random)
{
    const JsonField *section =
        &mode_rules_shape.fields[1 + random_below(random, mode_rules_shape.field_count - 1)];
    const JsonField *field =
        &section->shape->fields[random_below(random, section->shape->field_count)];
    json_t *value = NULL;
    if (field->names) {
        value = json_string(field->names[random_below(random, field->name_count)]);
        value = value && field->kind == JSON_KIND_FLAGS ? json_pack("[o]", value) : value;
    } else if (field->kind == JSON_KIND_BOOL) {
        value = json_true();
    } else if (field->has_max) {
        double share = clamp_float(random_between(random, -0.2f, 1.1f), 0, 1);
        double number = field->min + (field->max - field->min) * share * share * share;
        value = json_real(field->kind == JSON_KIND_INT ? floor(number) : number);
    }
    if (value) {
        json_t *change =
            json_pack("{s:{s:o}}", json_field_key(section), json_field_key(field), value);
        json_object_update_recursive(document, change);
        json_decref(change);
    }
}

static void assert_sound(const Run *run, const RunEvent *event, void *context)
{
    (void)context;
    const Mode *mode = run_mode(run);
    const RangeBox *box = &run_layout(run)->box;
    assert_true(run_target_count(run) <= mode->spawning.max_live);
    if (event->target.id) {
        float radius = course_radius(&event->target.course, run_now(run));
        assert_true(radius >= MODE_LEAST_RADIUS && radius <= mode_largest_radius(mode));
        RangeVector place = place_at(run, &event->target, run_now(run));
        for (Axis axis = 0; axis < AXES; axis++) {
            assert_true(place.along[axis] >= box->low.along[axis]);
            assert_true(place.along[axis] <= box->high.along[axis]);
        }
    }
}

TEST(any_mode_that_is_accepted_can_be_scored_in)
{
    Random random = random_from(1, 0);
    PlayerSkill skill = skill_of(0.9f);
    skill.reaction_time = 0;
    int accepted = 0;
    for (int trial = 0; trial < 2000; trial++) {
        json_t *document = json_pack("{s:s}", "base", mode_builtins().items[trial % 18].name);
        for (int change = 0; change < 12; change++) {
            mutate(document, &random);
        }
        Region region = {0};
        ModeDocument mode;
        Fault fault;
        if (mode_read(document, NULL, &region, &mode, &fault)) {
            accepted++;
            RunDefinition definition = {
                .mode = &mode.rules, .seed = (uint64_t)trial, .steers = true};
            if (play_out(definition, &skill, assert_sound, NULL).score == 0) {
                fail_msg("No score in %s", json_dumps(document, 0));
            }
        }
        region_free(&region);
        json_decref(document);
    }
    assert_true(accepted > 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mode_that_cannot_work_is_refused_with_the_reason),
        cmocka_unit_test(a_target_may_sit_out_the_activation_that_destroys_it),
        cmocka_unit_test(a_mode_changes_only_what_it_names_in_its_base),
        cmocka_unit_test(what_is_written_reads_back_as_the_same_rules),
        cmocka_unit_test(every_built_in_mode_uses_each_beat_and_can_be_played_without_a_miss),
        cmocka_unit_test(any_mode_that_is_accepted_can_be_scored_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
