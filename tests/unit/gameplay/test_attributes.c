#include "support/stage.h"

#include "base/random.h"

TEST(adds_come_before_multiplies_and_the_latest_override_wins)
{
    stage("{'attributes': {'x': 10}, 'effects': {"
          " 'double': {'endless': true, 'modifiers': [{'attribute': 'x', 'op': 'multiply', "
          "'value': 2}]},"
          " 'plus': {'endless': true, 'modifiers': [{'attribute': 'x', 'value': 5}]},"
          " 'one': {'endless': true, 'modifiers': [{'attribute': 'x', 'op': 'override', "
          "'value': 1}]},"
          " 'two': {'endless': true, 'modifiers': [{'attribute': 'x', 'op': 'override', "
          "'value': 2}]}}}");
    apply(HERO, HERO, "double");
    apply(HERO, HERO, "plus");
    assert_value(HERO, "x", 30);
    apply(HERO, HERO, "one");
    apply(HERO, HERO, "two");
    assert_value(HERO, "x", 2);
    apply(HERO, HERO, "one");
    assert_value(HERO, "x", 1);

    ModifierView modifiers[INSPECT_MAX_MODIFIERS];
    assert_int_equal(inspect_modifiers(world, HERO, 0, modifiers), 4);
    assert_string_equal(modifiers[1].effect->name, "plus");
    assert_near(modifiers[1].value, 5, 0);
    assert_near(inspect_attribute(world, HERO, 0).base, 10, 0);

    end_effect(HERO, "one");
    assert_value(HERO, "x", 2);
    end_effect(HERO, "two");
    assert_value(HERO, "x", 30);
}

TEST(health_lost_to_a_falling_maximum_stays_lost)
{
    stage("{'attributes': {'health': 100, 'max_health': 100}, 'effects': {'frail': {'seconds': 1,"
          " 'modifiers': [{'attribute': 'max_health', 'op': 'multiply', 'value': 0.5}]}}}");
    apply(RIVAL, HERO, "frail");
    assert_value(HERO, "health", 50);
    run_ticks(30);
    assert_value(HERO, "max_health", 100);
    assert_value(HERO, "health", 50);
}

TEST(a_pool_spawns_full_even_when_a_spawn_effect_raises_its_bound)
{
    stage("{'attributes': {'mana': {'max': 'max_mana'}, 'max_mana': 10, 'rage': {'base': 0, "
          "'max': 9}}, 'spawn_effects': ['wise'], 'effects': {'wise': {'endless': true,"
          " 'modifiers': [{'attribute': 'max_mana', 'value': 5}]}}}");
    assert_value(HERO, "mana", 15);
    assert_value(HERO, "rage", 0);
}

TEST(health_spawns_at_its_base_below_a_bound_of_its_own)
{
    stage("{'attributes': {'health': {'base': 100, 'max': 'overheal'}, 'max_health': 100,"
          " 'overheal': 150}}");
    assert_value(HERO, "health", 100);
}

TEST(a_scale_outlasts_respawns_whatever_the_kit_declares)
{
    stage("{'attributes': {'health': 100, 'max_health': 100, 'size': {'base': 1, 'max': 1}}}");
    gameplay_scale(world, HERO, ATTRIBUTE_MAX_HEALTH, 8);
    gameplay_scale(world, HERO, ATTRIBUTE_SIZE, 3);
    gameplay_scale(world, HERO, ATTRIBUTE_DAMAGE_DEALT, 2);
    slay(HERO, RIVAL);
    gameplay_spawn(world, HERO);
    assert_value(HERO, "health", 800);
    assert_value(HERO, "size", 3);
    gameplay_damage(world, HERO, RIVAL, 10);
    assert_value(RIVAL, "health", 80);
}

TEST(health_that_spawns_below_its_maximum_grows_with_the_scale_of_that)
{
    stage("{'attributes': {'health': 80, 'max_health': 100}}");
    gameplay_scale(world, HERO, ATTRIBUTE_MAX_HEALTH, 8);
    gameplay_spawn(world, HERO);
    assert_value(HERO, "health", 640);
    assert_value(RIVAL, "health", 80);
}

TEST(values_stay_finite_under_the_largest_modifiers)
{
    stage("{'attributes': {'x': 1e15, 'y': 1e15}, 'effects': {'huge': {'endless': true,"
          " 'max_stacks': 1000, 'modifiers': [{'attribute': 'x', 'op': 'multiply', 'value': 1e15},"
          " {'attribute': 'y', 'op': 'multiply', 'value': -1e15},"
          " {'attribute': 'y', 'op': 'multiply', 'value': 0}]}}}");
    for (int i = 0; i < 1000; i++) {
        apply(HERO, HERO, "huge");
    }
    assert_near(value(HERO, "x"), KIT_MAX_VALUE, 0);
    assert_near(value(HERO, "y"), 0, 0);
}

TEST(tags_are_counted_and_match_their_parents)
{
    stage("{'effects': {'long': {'seconds': 2, 'tags': ['status.stunned']},"
          " 'short': {'seconds': 1, 'tags': ['status.stunned', 'statuses']}}}");
    apply(RIVAL, HERO, "long");
    apply(RIVAL, HERO, "short");
    TagView tags[INSPECT_MAX_TAGS];
    assert_int_equal(inspect_tags(world, HERO, tags), 2);
    assert_string_equal(tags[0].name, "status.stunned");
    assert_int_equal(tags[0].count, 2);
    run_ticks(30);
    assert_true(has_tag(HERO, "status") && gameplay_has_tag(world, HERO, TAG_STUNNED));
    assert_false(has_tag(HERO, "status.rooted") || has_tag(HERO, "statuses"));
    run_ticks(30);
    assert_false(has_tag(HERO, "status") || has_tag(HERO, "never.mentioned"));
}

TEST(tags_and_attributes_meet_by_name_across_kits)
{
    stage_kits(kit_of(&region, "{'attributes': {'mana': 5, 'grip': 1}, 'effects': {'oil': {"
                               " 'endless': true, 'tags': ['coat.oil'], 'modifiers': ["
                               " {'attribute': 'grip', 'value': -2}, {'attribute': 'mana', "
                               "'value': 9}], 'triggers': [{'abilities': ['yelp', 'sing']}]}},"
                               " 'abilities': {'sing': {}, 'yelp': {}}}"),
               kit_of(&region, "{'attributes': {'grip': 7}, 'abilities': {'yelp': {'tags': ['a']},"
                               " 'climb': {'blocked_by': ['coat']}}, 'effects': {'wash': "
                               "{'executors': [{'type': 'cleanse', 'tags': ['coat']}]}}}"));
    apply(HERO, RIVAL, "oil");
    assert_value(RIVAL, "grip", 5);
    assert_value(RIVAL, "mana", 0);
    assert_int_equal(count_events(GAMEPLAY_ABILITY_ACTIVATED), 1);
    assert_ptr_equal(last_event(GAMEPLAY_ABILITY_ACTIVATED).ability,
                     &gameplay_kit(world, RIVAL)->abilities[part_of(RIVAL, KIT_ABILITY, "yelp")]);
    assert_int_equal(activate(RIVAL, "climb"), REFUSAL_BLOCKED_BY_TAG);
    apply(RIVAL, RIVAL, "wash");
    assert_value(RIVAL, "grip", 7);
    assert_int_equal(activate(RIVAL, "climb"), REFUSAL_NONE);
}

/* ---- The property test. Its oracle keeps a plain list of stacks, and works from the contract.
 * ---- */

enum {
    ATTRIBUTES = 3, /* Free; within numbers; and below the first. */
    EFFECTS = 10,
    MODIFIERS = 3,
};

typedef struct {
    Tick duration; /* 0 for endless. */
    int limit;
    KitModifier modifiers[MODIFIERS];
    int stacks;
    Tick ends;
    int applied_at;
} Modelled;

static const char *invent_effect(Random *random, Modelled *effect)
{
    *effect = (Modelled){.duration = 3 * random_below(random, 8)};
    effect->limit = 1 + random_below(random, 4);
    const char *modifiers = "";
    for (int i = 0; i < MODIFIERS; i++) {
        KitModifier *modifier = &effect->modifiers[i];
        modifier->attribute.index = random_below(random, ATTRIBUTES);
        int kind = random_below(random, 9);
        modifier->op = kind == 8 ? MODIFIER_OVERRIDE : kind % 2;
        modifier->value = (random_below(random, 41) - 12) / 10.0;
        modifiers = region_format(&region, "%s,{'attribute': 'a%d', 'op': '%s', 'value': %g}",
                                  modifiers, modifier->attribute.index,
                                  modifier_op_names[modifier->op], modifier->value);
    }
    return region_format(&region,
                         "{'seconds': %g, 'endless': %s, 'max_stacks': %d, "
                         "'modifiers': [%s]}",
                         ticks_to_seconds(effect->duration), effect->duration ? "false" : "true",
                         effect->limit, modifiers + 1);
}

static double afresh(const Modelled *effects, int attribute)
{
    double sum = 10;
    double product = 1;
    double overridden = 0;
    int latest = -1;
    for (const Modelled *effect = effects; effect < effects + EFFECTS; effect++) {
        for (int i = 0; i < effect->stacks * MODIFIERS; i++) {
            const KitModifier *modifier = &effect->modifiers[i % MODIFIERS];
            if (modifier->attribute.index != attribute) {
                continue;
            }
            sum += modifier->op == MODIFIER_ADD ? modifier->value : 0;
            product *= modifier->op == MODIFIER_MULTIPLY ? modifier->value : 1;
            if (modifier->op == MODIFIER_OVERRIDE && effect->applied_at >= latest) {
                latest = effect->applied_at;
                overridden = modifier->value;
            }
        }
    }
    double free_value = latest >= 0 ? overridden : sum * product;
    if (attribute == 0) {
        return free_value;
    }
    return attribute == 1 ? fmax(-5, fmin(free_value, 40)) : fmin(free_value, afresh(effects, 0));
}

static void make_a_move(Random *random, Modelled *effects, int move)
{
    int index = random_below(random, EFFECTS);
    int kind = random_below(random, 5);
    Modelled *effect = &effects[index];
    if (kind < 2) {
        gameplay_apply(world, kind ? RIVAL : HERO, HERO, index);
        effect->stacks += effect->stacks < effect->limit;
        effect->ends = effect->duration ? gameplay_now(world) + effect->duration : TICK_NEVER;
        effect->applied_at = move;
    } else if (kind == 2) {
        const KitEffect *removed = &gameplay_kit(world, HERO)->effects[index];
        assert_int_equal(gameplay_end_effect(world, HERO, removed), effect->stacks > 0);
        effect->stacks = 0;
    } else {
        run_ticks(1);
    }
    for (int i = 0; i < EFFECTS; i++) {
        effects[i].stacks = effects[i].ends <= gameplay_now(world) ? 0 : effects[i].stacks;
    }
    gameplay_clear_events(world);
}

TEST(after_any_applications_and_removals_attributes_equal_those_computed_afresh)
{
    for (int seed = 0; seed < 200; seed++) {
        Random random = random_from(seed, 0);
        Modelled effects[EFFECTS];
        const char *text = "";
        for (int i = 0; i < EFFECTS; i++) {
            text = region_format(&region, "%s,'e%d': %s", text, i,
                                 invent_effect(&random, &effects[i]));
        }
        stage(region_format(&region,
                            "{'attributes': {'a0': 10, 'a1': {'base': 10, 'min': -5, 'max': 40},"
                            " 'a2': {'base': 10, 'max': 'a0'}}, 'effects': {%s}}",
                            text + 1));
        for (int move = 0; move < 500; move++) {
            make_a_move(&random, effects, move);
            for (int i = 0; i < ATTRIBUTES; i++) {
                double expected = afresh(effects, i);
                assert_near(inspect_attribute(world, HERO, i).current, expected,
                            1e-7 * (1 + fabs(expected)));
            }
        }
        region_free(&region);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(adds_come_before_multiplies_and_the_latest_override_wins,
                                  release_stage),
        cmocka_unit_test_teardown(health_lost_to_a_falling_maximum_stays_lost, release_stage),
        cmocka_unit_test_teardown(a_pool_spawns_full_even_when_a_spawn_effect_raises_its_bound,
                                  release_stage),
        cmocka_unit_test_teardown(health_spawns_at_its_base_below_a_bound_of_its_own,
                                  release_stage),
        cmocka_unit_test_teardown(a_scale_outlasts_respawns_whatever_the_kit_declares,
                                  release_stage),
        cmocka_unit_test_teardown(health_that_spawns_below_its_maximum_grows_with_the_scale_of_that,
                                  release_stage),
        cmocka_unit_test_teardown(values_stay_finite_under_the_largest_modifiers, release_stage),
        cmocka_unit_test_teardown(tags_are_counted_and_match_their_parents, release_stage),
        cmocka_unit_test_teardown(tags_and_attributes_meet_by_name_across_kits, release_stage),
        cmocka_unit_test_teardown(
            after_any_applications_and_removals_attributes_equal_those_computed_afresh,
            release_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
