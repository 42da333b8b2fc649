/* The viewer predicts movement with a port of the arena's, and tests/browser/play-movement.test.mjs
 * holds that port to these same vectors. A change to movement must be made in both. */
#include "support/unit.h"

#include "arena/arena.h"
#include "content/kit.h"
#include "content/level.h"
#include "match/people.h"

#define VECTORS "tests/vectors/movement.json"

static const Markers no_markers;
static const KitAction harmless_dash = {.type = ACTION_DASH};

static float float_at(const json_t *object, const char *key, size_t index)
{
    return (float)json_number_value(json_array_get(json_object_get(object, key), index));
}

static Vec2 vec2_at(const json_t *object, const char *key)
{
    return (Vec2){float_at(object, key, 0), float_at(object, key, 1)};
}

static void set_attribute(Arena *arena, int attribute, const json_t *value)
{
    double factor = json_number_value(value) / gameplay_value(arena->gameplay, 0, attribute);
    gameplay_scale(arena->gameplay, 0, attribute, factor);
}

static Arena *start_walk(const json_t *walk, const Level *level, const Kit *kit)
{
    Lineup lineup;
    lineup_clear(&lineup);
    lineup_deal_teams(&lineup, &(Roster){1, {1}}, NULL);
    Arena *arena = arena_create(&(ArenaDefinition){
        .level = level,
        .level_tags = LEVEL_TAG_COMBAT,
        .lineup = &lineup,
        .markers = &no_markers,
        .kits = &kit,
        .seat_count = 1,
    });
    arena_populate(arena);
    set_attribute(arena, ATTRIBUTE_SPEED, json_object_get(walk, "speed"));
    set_attribute(arena, ATTRIBUTE_SIZE, json_object_get(walk, "radius"));
    arena->bodies[0].position = vec2_at(walk, "start");
    return arena;
}

static void run_leg(Arena *arena, const json_t *leg)
{
    bool is_held = json_is_true(json_object_get(leg, "held"));
    arena_obey(arena, &(Directive){.action = DIRECTIVE_PERMIT, .may_move = !is_held});
    if (json_object_get(leg, "dash")) {
        arena->bodies[0].dash = (Dash){
            .deed.action = &harmless_dash,
            .velocity = vec2_at(leg, "dash"),
            .left = (Tick)float_at(leg, "dash", 2),
        };
    }
    Vec2 move = vec2_at(leg, "move");
    Input input =
        input_from_controls((Controls){(int8_t)move.x, (int8_t)move.y, .lock = CONTROLS_NO_LOCK});
    for (json_int_t left = json_integer_value(json_object_get(leg, "ticks")); left > 0; left--) {
        arena_step(arena, ARENA_LIVE, &input, &no_markers);
    }
}

static void check_walk(const json_t *walk, const Level *level, const Kit *kit)
{
    Arena *arena = start_walk(walk, level, kit);
    const Body *body = &arena->bodies[0];
    const json_t *legs = json_object_get(walk, "legs");
    assert_true(json_array_size(legs) > 0);
    for (size_t leg = 0; leg < json_array_size(legs); leg++) {
        run_leg(arena, json_array_get(legs, leg));
        float end[] = {body->position.x, body->position.y, body->velocity.x, body->velocity.y};
        for (size_t i = 0; i < COUNT_OF(end); i++) {
            float recorded = float_at(json_array_get(legs, leg), "end", i);
            if (end[i] != recorded) {
                fail_msg("Leg %zu of \"%s\" has %.9g for %.9g", leg,
                         json_string_value(json_object_get(walk, "name")), end[i], recorded);
            }
        }
    }
    arena_destroy(arena);
}

TEST(each_walk_ends_exactly_where_the_viewer_predicts)
{
    json_t *vectors = json_load_file(VECTORS, 0, NULL);
    assert_non_null(vectors);
    Region region = {0};
    Fault fault;
    Level level;
    Kit kit;
    assert_true(level_read(json_object_get(vectors, "level"), &region, &level, &fault));
    assert_true(kit_read_builtin("default", &region, &kit, &fault));
    const json_t *walks = json_object_get(vectors, "walks");
    assert_true(json_array_size(walks) > 0);
    for (size_t i = 0; i < json_array_size(walks); i++) {
        check_walk(json_array_get(walks, i), &level, &kit);
    }
    region_free(&region);
    json_decref(vectors);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_walk_ends_exactly_where_the_viewer_predicts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
