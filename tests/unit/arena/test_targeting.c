#include "support/unit.h"

#include "arena/arena.h"
#include "base/angle.h"
#include "content/kit.h"

enum {
    HERO,
    ALLY,
    FOE,
    OTHER_FOE,
    SEATS,
};

enum {
    BLASTER = 1,
    LUNGE = 2, /* Its assist reaches 6 m. */
    RESPAWN_TICKS = 5,
};

static LevelEntity entities[] = {
    {.kind = ENTITY_SPAWN, .position = {-4, 0}, .base = 0},
    {.kind = ENTITY_SPAWN, .position = {4, 0}, .base = 1},
    {.kind = ENTITY_WALL, .position = {-2, 0}, .size = {0.2f, 1}},
};
static const Level level = {
    .size = {80, 80}, .entities = entities, .entity_count = COUNT_OF(entities)};

static const Markers no_markers;
static Region region;
static Kit kit;
static Arena *arena;
static Input inputs[SEATS];

static int clear_scene(void **test_state __attribute__((unused)))
{
    arena_destroy(arena);
    arena = NULL;
    region_free(&region);
    return 0;
}

static Vec2 polar(float metres, float degrees)
{
    return vec2_scale(angle_to_vector(degrees * RADIANS_PER_DEGREE), metres);
}

/* The hero, a person, stands at the centre and faces along x, with a wall close behind. */
static void set_scene(Vec2 foe, Vec2 other_foe)
{
    clear_scene(NULL);
    Fault fault;
    assert_true(kit_read_builtin("default", &region, &kit, &fault));
    Lineup lineup;
    lineup_clear(&lineup);
    lineup_deal_teams(&lineup, &(Roster){2, {3, 12}}, NULL);
    arena = arena_create(&(ArenaDefinition){
        .level = &level,
        .respawn = RESPAWN_TICKS,
        .lineup = &lineup,
        .markers = &no_markers,
        .kits = (const Kit *[]){&kit, &kit, &kit, &kit},
        .seat_count = SEATS,
    });
    arena_populate(arena);
    const Vec2 places[SEATS] = {{0, 0}, polar(2, -30), foe, other_foe};
    for (int seat = 0; seat < SEATS; seat++) {
        arena->bodies[seat].position = places[seat];
        inputs[seat] = (Input){.is_assisted = seat == HERO};
    }
}

static void step(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        arena_step(arena, ARENA_LIVE, inputs, &no_markers);
    }
}

static int held_lock(void)
{
    step(1);
    return arena->targeting[HERO].lock;
}

static int ask_for_lock(int target)
{
    inputs[HERO].locks = target != NOBODY;
    inputs[HERO].target = (int8_t)target;
    return held_lock();
}

/* The way that the hero's lunge goes. They are held in place until it does. */
static double lunge_degrees(void)
{
    inputs[HERO].buttons = LUNGE;
    Body *body = &arena->bodies[HERO];
    for (int i = 0; i < TICKS_PER_SECOND && body->dash.left == 0; i++) {
        body->position = body->velocity = (Vec2){0, 0};
        step(1);
    }
    assert_true(body->dash.left > 0);
    return angle_of_vector(body->dash.velocity) / RADIANS_PER_DEGREE;
}

static void shoot_dead(int victim, int shooter)
{
    gameplay_damage(arena->gameplay, GAMEPLAY_NOBODY, victim, 99);
    inputs[shooter].aim = angle_of_vector(
        vec2_subtract(arena->bodies[victim].position, arena->bodies[shooter].position));
    inputs[shooter].buttons = BLASTER;
    for (int i = 0; i < TICKS_PER_SECOND && mask_has(arena->living, victim); i++) {
        step(1);
    }
    inputs[shooter].buttons = 0;
    assert_false(mask_has(arena->living, victim));
}

TEST(only_a_living_enemy_in_range_can_be_locked)
{
    set_scene(polar(ARENA_LOCK_RANGE - 0.1f, 90), polar(ARENA_LOCK_RANGE + 0.1f, 0));
    assert_int_equal(ask_for_lock(FOE), FOE);
    const int refused[] = {OTHER_FOE, ALLY, HERO, SEATS, 127, -128, NOBODY};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(ask_for_lock(FOE), FOE);
        assert_int_equal(ask_for_lock(refused[i]), NOBODY);
    }
}

TEST(distance_breaks_a_lock_until_it_is_asked_for_anew)
{
    set_scene(polar(10, 0), polar(10, 90));
    ask_for_lock(FOE);
    arena->bodies[FOE].position = polar(ARENA_LOCK_BREAK_RANGE - 0.1f, 0);
    assert_int_equal(held_lock(), FOE);
    arena->bodies[FOE].position = polar(ARENA_LOCK_BREAK_RANGE + 0.1f, 0);
    assert_int_equal(held_lock(), NOBODY);
    arena->bodies[FOE].position = polar(10, 0);
    assert_int_equal(held_lock(), NOBODY);
    ask_for_lock(NOBODY);
    assert_int_equal(ask_for_lock(FOE), FOE);
}

TEST(either_death_breaks_a_lock_and_a_respawn_does_not_mend_it)
{
    const int fights[][2] = {{FOE, HERO}, {HERO, FOE}};
    for (size_t i = 0; i < COUNT_OF(fights); i++) {
        set_scene(polar(5, 0), polar(10, 90));
        assert_int_equal(ask_for_lock(FOE), FOE);
        shoot_dead(fights[i][0], fights[i][1]);
        assert_int_equal(arena->targeting[HERO].lock, NOBODY);
        step(RESPAWN_TICKS);
        assert_int_equal(mask_count(arena->living), SEATS);
        assert_int_equal(held_lock(), NOBODY);
    }
}

TEST(movement_aims_an_assisted_ability_ahead_of_a_lock)
{
    set_scene(polar(4, 20), polar(4, 120));
    ask_for_lock(FOE);
    inputs[HERO].move = polar(0.3f, 90);
    assert_near(lunge_degrees(), 90, 0.1);
}

TEST(movement_snaps_to_a_target_very_near_its_direction)
{
    set_scene(polar(4, 20), polar(4, 102));
    ask_for_lock(FOE);
    inputs[HERO].move = polar(1, 90);
    assert_near(lunge_degrees(), 102, 0.5);
}

TEST(a_resting_stick_leaves_it_to_the_lock_wherever_that_is)
{
    set_scene(polar(15, -120), polar(3, 10));
    ask_for_lock(FOE);
    inputs[HERO].move = polar(0.2f, 90);
    assert_near(lunge_degrees(), -120, 0.5);
}

TEST(without_a_lock_it_takes_the_nearest_enemy_ahead)
{
    set_scene(polar(5, 5), polar(4, 50));
    assert_near(lunge_degrees(), 50, 0.1);
    set_scene(polar(5, 5), polar(2, 70));
    assert_near(lunge_degrees(), 5, 0.1);
}

TEST(enemies_who_are_far_or_hidden_draw_no_assist)
{
    set_scene(polar(6.5f, 20), polar(4, 180));
    assert_near(lunge_degrees(), 0, 0.1);
    set_scene(polar(6.5f, 20), polar(4, 180));
    inputs[HERO].aim = 160 * RADIANS_PER_DEGREE;
    assert_near(lunge_degrees(), 160, 0.1);
}

TEST(bots_and_abilities_that_do_not_ask_get_no_assist)
{
    set_scene(polar(4, 40), polar(10, 90));
    inputs[HERO].is_assisted = false;
    assert_near(lunge_degrees(), 0, 0.1);

    set_scene(polar(4, 40), polar(10, 90));
    inputs[HERO].buttons = BLASTER;
    ask_for_lock(FOE);
    assert_int_equal(arena->shot_count, 1);
    assert_near(arena->shots[0].angle / RADIANS_PER_DEGREE, 0, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_living_enemy_in_range_can_be_locked),
        cmocka_unit_test(distance_breaks_a_lock_until_it_is_asked_for_anew),
        cmocka_unit_test(either_death_breaks_a_lock_and_a_respawn_does_not_mend_it),
        cmocka_unit_test(movement_aims_an_assisted_ability_ahead_of_a_lock),
        cmocka_unit_test(movement_snaps_to_a_target_very_near_its_direction),
        cmocka_unit_test(a_resting_stick_leaves_it_to_the_lock_wherever_that_is),
        cmocka_unit_test(without_a_lock_it_takes_the_nearest_enemy_ahead),
        cmocka_unit_test(enemies_who_are_far_or_hidden_draw_no_assist),
        cmocka_unit_test(bots_and_abilities_that_do_not_ask_get_no_assist),
    };
    return cmocka_run_group_tests(tests, NULL, clear_scene);
}
