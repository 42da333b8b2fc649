#include "support/unit.h"

#include "base/angle.h"
#include "base/ticks.h"
#include "content/builtin.h"
#include "content/level.h"
#include "physics/nav.h"

#define GIANT_RADIUS 1.0f
#define NARROWEST_PASSAGE 2.6f

typedef void LevelCheck(const Level *level, uint32_t tag, Region *region);

static void check_every_round(LevelCheck *check)
{
    Region region = {0};
    BuiltinNames list = builtin_list("levels", &region);
    assert_true(list.count >= 3);
    for (int i = 0; i < list.count; i++) {
        json_t *document = json_loads(builtin_find("levels", list.names[i])->data, 0, NULL);
        Level level;
        Fault fault;
        if (!level_read(document, &region, &level, &fault)) {
            fail_msg("%s%s: %s", list.names[i], fault.pointer, fault.detail);
        }
        json_decref(document);
        assert_string_equal(level.name, list.names[i]);
        for (int bit = 0; bit < LEVEL_TAG_COUNT; bit++) {
            check(&level, 1u << bit, &region);
        }
    }
    region_free(&region);
}

static bool is_a(const LevelEntity *entity, EntityKind kind, uint32_t tag)
{
    return entity->kind == kind && level_entity_fits(entity, tag);
}

static bool are_opposite(const LevelEntity *a, const LevelEntity *b)
{
    int other_base = a->base == LEVEL_NO_BASE ? LEVEL_NO_BASE : 1 - a->base;
    if (a->kind != b->kind || a->tags != b->tags || a->spin != b->spin || b->base != other_base ||
        a->position.x != -b->position.x || a->position.y != -b->position.y ||
        (a->kind == ENTITY_PICKUP && strcmp(a->name, b->name) != 0)) {
        return false;
    }
    Shape first = level_entity_shape(a);
    Shape second = level_entity_shape(b);
    for (int degrees = 0; degrees < 180; degrees += 5) {
        Vec2 axis = angle_to_vector(degrees * RADIANS_PER_DEGREE);
        Interval span = shape_project(&first, axis);
        Interval opposite = shape_project(&second, axis);
        if (fabsf(span.low + opposite.high) + fabsf(span.high + opposite.low) > 1e-4f) {
            return false;
        }
    }
    return true;
}

static void check_symmetry(const Level *level, uint32_t tag, Region *region)
{
    for (int i = 0; i < level->entity_count; i++) {
        const LevelEntity *entity = &level->entities[i];
        bool is_matched = entity->tags == LEVEL_TAG_RACE;
        for (int other = 0; other < level->entity_count && !is_matched; other++) {
            is_matched = are_opposite(entity, &level->entities[other]);
        }
        if (!is_matched) {
            fail_msg("%s: entity %d has no opposite", level->name, i);
        }
        assert_true(entity->base != 0 || entity->position.x < 0);
    }
    NavGrid grid = nav_grid_create(level_build_space(level, tag, region), LEVEL_PLAYER_RADIUS,
                                   NAV_CELL_SIZE, region);
    for (int cell = 0; cell < grid.cell_count; cell++) {
        assert_int_equal(grid.areas[cell], grid.areas[grid.cell_count - 1 - cell]);
    }
}

TEST(each_level_is_the_same_after_a_half_turn)
{
    check_every_round(check_symmetry);
}

static void check_spawns_are_hidden(const Level *level, uint32_t tag, Region *region)
{
    Space *space = level_build_space(level, tag, region);
    int pairs = 0;
    for (int i = 0; i < level->entity_count; i++) {
        for (int other = 0; other < level->entity_count; other++) {
            const LevelEntity *a = &level->entities[i];
            const LevelEntity *b = &level->entities[other];
            if (is_a(a, ENTITY_SPAWN, tag) && is_a(b, ENTITY_SPAWN, tag) && a->base == 0 &&
                b->base == 1) {
                space_set_time(space, pairs++);
                assert_false(space_line_of_sight(space, a->position, b->position));
            }
        }
    }
    assert_int_equal(pairs, 8 * 8);
}

TEST(no_spawn_sees_one_of_the_other_base)
{
    check_every_round(check_spawns_are_hidden);
}

static void check_room_for_giant(const Level *level, uint32_t tag, Region *region)
{
    const Space *space = level_build_space(level, tag, region);
    NavGrid fine = nav_grid_create(space, NARROWEST_PASSAGE / 2 - 0.1f, 0.125f, region);
    assert_int_equal(fine.area_count, 1);
    const Nav *nav = nav_create(space, GIANT_RADIUS, NAV_CELL_SIZE, region);
    assert_int_equal(nav_grid(nav)->area_count, 1);
    for (int i = 0; i < level->entity_count; i++) {
        const LevelEntity *entity = &level->entities[i];
        if (is_a(entity, ENTITY_SPAWN, 0) || is_a(entity, ENTITY_PICKUP, tag) ||
            is_a(entity, ENTITY_SITE, tag)) {
            assert_true(nav_is_clear(nav, entity->position, entity->position));
        }
    }
}

TEST(a_giant_can_get_everywhere)
{
    check_every_round(check_room_for_giant);
}

static void walk(Space *space, const Nav *nav, Vec2 position, Vec2 goal)
{
    const float stride = 0.2f;
    Vec2 waypoints[32];
    NavPath path = nav_find_path(nav, (NavQuery){position, goal, 300}, waypoints, 32);
    assert_int_equal(path.status, NAV_FOUND);
    Tick tick = 0;
    for (int next = 0; next < path.count; tick++) {
        assert_true(tick <= path.length / stride + path.count);
        space_set_time(space, ticks_to_seconds(tick));
        Vec2 step = vec2_limit(vec2_subtract(waypoints[next], position), stride);
        position = space_move(space, position, LEVEL_PLAYER_RADIUS, step).position;
        next += vec2_distance(position, waypoints[next]) < 0.02f;
    }
    assert_near(vec2_distance(position, goal), 0, 0.02);
}

static void check_walks(const Level *level, uint32_t tag, Region *region)
{
    Space *space = level_build_space(level, tag, region);
    const Nav *nav = nav_create(space, LEVEL_PLAYER_RADIUS, NAV_CELL_SIZE, region);
    const LevelEntity *end = level->entities + level->entity_count;
    for (const LevelEntity *spawn = level->entities; spawn < end; spawn++) {
        for (const LevelEntity *goal = level->entities; goal < end; goal++) {
            if (is_a(spawn, ENTITY_SPAWN, tag) &&
                (is_a(goal, ENTITY_SITE, tag) || is_a(goal, ENTITY_PICKUP, tag))) {
                walk(space, nav, spawn->position, goal->position);
            }
        }
    }
}

TEST(a_player_who_follows_a_path_arrives_without_delay)
{
    check_every_round(check_walks);
}

static void check_sites(const Level *level, uint32_t tag, Region *region)
{
    (void)region;
    static const int expected[LEVEL_TAG_COUNT] = {0, 3, 1, 2, 0, 0, 2, 8};
    int sites = 0;
    for (int i = 0; i < level->entity_count; i++) {
        if (is_a(&level->entities[i], ENTITY_SITE, tag)) {
            assert_int_equal(level->entities[i].order, tag == LEVEL_TAG_RACE ? sites : 0);
            sites++;
        }
    }
    assert_int_equal(sites, expected[__builtin_ctz(tag)]);
}

TEST(each_round_type_has_its_sites)
{
    check_every_round(check_sites);
}

static void check_start_line(const Level *level, uint32_t tag, Region *region)
{
    if (tag != LEVEL_TAG_RACE) {
        return;
    }
    const LevelEntity *first = level->entities;
    while (!is_a(first, ENTITY_SITE, tag)) {
        first++;
    }
    const Space *space = level_build_space(level, tag, region);
    const Nav *nav = nav_create(space, LEVEL_PLAYER_RADIUS, NAV_CELL_SIZE, region);
    Interval lengths = {INFINITY, 0};
    int spawns = 0;
    for (int i = 0; i < level->entity_count; i++) {
        const LevelEntity *entity = &level->entities[i];
        if (entity->kind == ENTITY_SPAWN && entity->tags == tag) {
            NavQuery query = {entity->position, first->position, 1000};
            float length = nav_find_path(nav, query, NULL, 0).length;
            lengths = (Interval){min_float(lengths.low, length), max_float(lengths.high, length)};
            spawns++;
        }
    }
    assert_int_equal(spawns, 8);
    assert_near(lengths.low, lengths.high, 0.05);
}

TEST(racers_start_equally_far_from_the_first_checkpoint)
{
    check_every_round(check_start_line);
}

TEST(a_built_in_document_is_found_only_by_its_kind_and_whole_name)
{
    assert_string_equal(builtin_find("levels", "garden")->path, "levels/garden.json");
    assert_null(builtin_find("levels", "gard"));
    assert_null(builtin_find("levels", "garden.json"));
    assert_null(builtin_find("level", "garden"));
    assert_null(builtin_find("kits", "garden"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_is_the_same_after_a_half_turn),
        cmocka_unit_test(no_spawn_sees_one_of_the_other_base),
        cmocka_unit_test(a_giant_can_get_everywhere),
        cmocka_unit_test(a_player_who_follows_a_path_arrives_without_delay),
        cmocka_unit_test(each_round_type_has_its_sites),
        cmocka_unit_test(racers_start_equally_far_from_the_first_checkpoint),
        cmocka_unit_test(a_built_in_document_is_found_only_by_its_kind_and_whole_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
