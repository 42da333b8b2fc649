#include "support/unit.h"

#include "arena/arena.h"
#include "base/angle.h"
#include "content/kit.h"

enum {
    BLASTER = 1,
    LUNGE = 2,
    DASH = 4,
    GRENADE = 16
};

/* Two players, 8 m apart on the x axis. In a PUSH round a thin wall stands between them, and in a
 * RACE a heal lies halfway, within reach of both. */
static LevelEntity entities[] = {
    {.kind = ENTITY_SPAWN, .position = {-4, 0}, .base = 0},
    {.kind = ENTITY_SPAWN, .position = {4, 0}, .base = 1},
    {.kind = ENTITY_WALL, .size = {0.1f, 10}, .tags = LEVEL_TAG_PUSH},
    {.kind = ENTITY_PICKUP, .name = "heal", .position = {4, 3}},
    {.kind = ENTITY_PICKUP, .name = "heal", .radius = 5, .tags = LEVEL_TAG_RACE},
};
static const Level level = {
    .size = {30, 20}, .entities = entities, .entity_count = COUNT_OF(entities)};

static struct {
    Arena *arena;
    Kit kit;
    Markers markers;
    Input inputs[2];
    ArenaMode mode;
    RoundEvent last_event;
    int event_count;
    Region region;
} duel;

static const Arena *start_seeded_duel(uint64_t seed, uint32_t tags, const Marker *marker)
{
    arena_destroy(duel.arena);
    region_free(&duel.region);
    memset(&duel, 0, sizeof duel);
    Fault fault;
    assert_true(kit_read_builtin("default", &duel.region, &duel.kit, &fault));
    if (marker) {
        duel.markers.items[duel.markers.count++] = *marker;
    }
    Lineup lineup;
    lineup_clear(&lineup);
    lineup_deal_teams(&lineup, &(Roster){2, {1, 2}}, NULL);
    duel.mode = ARENA_LIVE;
    duel.arena = arena_create(&(ArenaDefinition){
        .level = &level,
        .level_tags = tags,
        .respawn = 60,
        .lineup = &lineup,
        .markers = &duel.markers,
        .kits = (const Kit *[]){&duel.kit, &duel.kit},
        .seat_count = 2,
        .random = {seed},
    });
    arena_populate(duel.arena);
    return duel.arena;
}

static const Arena *start_duel(uint32_t tags, const Marker *marker)
{
    return start_seeded_duel(0, tags, marker);
}

static void run(Tick ticks)
{
    for (Tick i = 0; i < ticks; i++) {
        arena_step(duel.arena, duel.mode, duel.inputs, &duel.markers);
        for (int event = 0; event < duel.arena->event_count; event++, duel.event_count++) {
            duel.last_event = duel.arena->events[event];
        }
    }
}

static void press(uint8_t buttons, Tick then_wait)
{
    duel.inputs[0].buttons = buttons;
    run(1);
    duel.inputs[0].buttons = 0;
    run(then_wait);
}

static void run_until_event(void)
{
    for (int before = duel.event_count; duel.event_count == before; run(1)) {
        assert_true(duel.arena->now < 600);
    }
}

static double health_of(int seat)
{
    return gameplay_value(duel.arena->gameplay, seat, ATTRIBUTE_HEALTH);
}

TEST(a_shot_takes_time_to_arrive_and_does_the_kits_damage)
{
    const Arena *arena = start_duel(LEVEL_TAG_COMBAT, NULL);
    press(BLASTER, 8);
    assert_near(health_of(1), 100, 0);
    run(2);
    assert_near(health_of(1), 88, 0);
    assert_near(arena->shots[0].range, 8 - 0.65, 0.05);
    assert_int_equal(arena->bodies[1].attacker, 0);
}

TEST(a_thin_wall_stops_shots_blasts_and_dashes)
{
    const Arena *arena = start_duel(LEVEL_TAG_PUSH, NULL);
    duel.inputs[0].move = (Vec2){1, 0};
    duel.inputs[1].move = (Vec2){-1, 0};
    const uint8_t buttons[] = {DASH, BLASTER, LUNGE, GRENADE};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        press(buttons[i], 30);
    }
    assert_near(arena->bodies[0].position.x, -0.55, 0.02);
    assert_near(arena->bodies[1].position.x, 0.55, 0.02);
    assert_near(health_of(1), 100, 0);
}

TEST(a_shot_wider_than_its_owner_hits_nobody_through_a_wall)
{
    const uint32_t tags[] = {LEVEL_TAG_COMBAT, LEVEL_TAG_PUSH};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        start_duel(tags[i], NULL);
        duel.kit.abilities[duel.kit.slots.items[0].index].actions[0].projectile.radius = 1;
        duel.inputs[1].move = (Vec2){-1, 0};
        run(30);
        press(BLASTER, 30);
        assert_near(health_of(1), tags[i] == LEVEL_TAG_PUSH ? 100 : 88, 0);
    }
}

TEST(a_lunge_strikes_once_and_a_grenade_flies_over_and_burns)
{
    start_duel(LEVEL_TAG_COMBAT, NULL);
    press(GRENADE, 30);
    assert_near(health_of(1), 80, 0);
    run(120);
    assert_near(health_of(1), 80 - 6 * 3, 0);

    duel.inputs[0].move = (Vec2){1, 0};
    run(28);
    duel.inputs[0].move = (Vec2){0, 0};
    press(LUNGE, 20);
    assert_near(health_of(1), 62 - 30, 0);
}

TEST(a_kill_is_reported_and_the_victim_returns_protected_unless_eliminated)
{
    const Arena *arena = start_duel(LEVEL_TAG_COMBAT, NULL);
    duel.inputs[0].buttons = BLASTER;
    run_until_event();
    assert_int_equal(duel.last_event.kind, EVENT_KILL);
    assert_int_equal(duel.last_event.player, 0);
    assert_int_equal(duel.last_event.victim, 1);
    run(59);
    assert_int_equal(arena->living, 1);
    run(1 + 30);
    assert_near(health_of(1), 100, 0);

    run_until_event();
    arena_obey(duel.arena, &(Directive){.action = DIRECTIVE_ELIMINATE, .player = 1});
    run(120);
    assert_int_equal(arena->living, 1);
}

TEST(a_heal_is_left_by_the_healthy_and_returns_after_it_is_taken)
{
    const Arena *arena = start_duel(LEVEL_TAG_COMBAT, NULL);
    duel.inputs[1].move = (Vec2){0, 1};
    run(16);
    duel.inputs[1].move = (Vec2){0, 0};
    run(10);
    assert_int_equal(arena->pickups[0].ready_at, 0);

    gameplay_damage(arena->gameplay, 0, 1, 70);
    run(1);
    assert_near(health_of(1), 80, 0);
    run(15 * TICKS_PER_SECOND - 1);
    assert_near(health_of(1), 80, 0);
    run(1);
    assert_near(health_of(1), 100, 0);
}

TEST(input_is_clamped_and_bodies_do_not_overlap)
{
    const Arena *arena = start_duel(LEVEL_TAG_COMBAT, NULL);
    duel.inputs[0] = (Input){.move = {500, 0}};
    duel.inputs[1] = (Input){.move = {NAN, INFINITY}, .aim = NAN};
    run(15);
    assert_near(arena->bodies[0].velocity.x, 6, 1e-4);
    assert_near(arena->bodies[1].position.x, 4, 0);
    assert_near(fabsf(arena->bodies[1].aim), HALF_TURN, 1e-5);
    run(40);
    assert_true(vec2_distance(arena->bodies[0].position, arena->bodies[1].position) > 0.99f);
}

TEST(a_permit_holds_players_only_in_live_play)
{
    const Arena *arena = start_duel(LEVEL_TAG_COMBAT, NULL);
    arena_obey(duel.arena, &(Directive){.action = DIRECTIVE_PERMIT});
    duel.inputs[0] = (Input){.move = {0, 1}, .buttons = BLASTER | DASH};
    run(30);
    assert_near(arena->bodies[0].position.y, 0, 0);
    assert_int_equal(arena->shot_count, 0);
    duel.mode = ARENA_HARMLESS;
    run(10);
    assert_true(arena->bodies[0].position.y > 1);
}

TEST(entering_a_zone_during_a_pause_is_reported_after_it)
{
    start_duel(LEVEL_TAG_COMBAT,
               &(Marker){.kind = MARKER_HOLD, .radius = 2, .calls = MASK_ALL, .carrier = NOBODY});
    duel.mode = ARENA_HARMLESS;
    duel.inputs[0].move = (Vec2){1, 0};
    run(20);
    assert_int_equal(duel.event_count, 0);
    duel.mode = ARENA_LIVE;
    run(1);
    assert_int_equal(duel.event_count, 1);
    assert_int_equal(duel.last_event.kind, EVENT_ENTER);
}

enum {
    DEAD_HEATS = 64
};

/* Plays on to a tick with an event of each player, and says whose counts first. */
static int first_in_dead_heat(void)
{
    run_until_event();
    assert_int_equal(duel.arena->event_count, 2);
    return duel.arena->events[0].player;
}

/* `heat` plays one with that seed, and gives the seat that is ahead. */
static void assert_no_seat_is_favoured(int (*heat)(uint64_t seed))
{
    int second_seat_leads = 0;
    for (uint64_t seed = 0; seed < DEAD_HEATS; seed++) {
        second_seat_leads += heat(seed);
    }
    assert_in_range(second_seat_leads, DEAD_HEATS / 4, 3 * DEAD_HEATS / 4);
}

static int fall_together(uint64_t seed, uint8_t weapon)
{
    start_seeded_duel(seed, LEVEL_TAG_COMBAT, NULL);
    for (int seat = 0; seat < 2; seat++) {
        gameplay_damage(duel.arena->gameplay, 1 - seat, seat, health_of(seat) - 1);
        duel.inputs[seat] = (Input){.aim = (float)seat * HALF_TURN, .buttons = weapon};
    }
    return first_in_dead_heat();
}

static int fall_to_blasters(uint64_t seed)
{
    return fall_together(seed, BLASTER);
}

static int fall_to_lunges(uint64_t seed)
{
    return fall_together(seed, LUNGE);
}

static int fall_to_grenades(uint64_t seed)
{
    return fall_together(seed, GRENADE);
}

TEST(neither_seat_is_favoured_when_both_fall_together)
{
    assert_no_seat_is_favoured(fall_to_blasters);
    assert_no_seat_is_favoured(fall_to_lunges);
    assert_no_seat_is_favoured(fall_to_grenades);
}

static int reach_own_markers(uint64_t seed)
{
    const Arena *arena = start_seeded_duel(seed, LEVEL_TAG_COMBAT, NULL);
    for (int seat = 0; seat < 2; seat++) {
        duel.markers.items[duel.markers.count++] = (Marker){
            .kind = MARKER_GO,
            .position = arena->bodies[seat].position,
            .radius = 1,
            .calls = mask_of(seat),
            .carrier = NOBODY,
        };
    }
    return first_in_dead_heat();
}

TEST(neither_marker_is_favoured_when_both_are_reached_together)
{
    assert_no_seat_is_favoured(reach_own_markers);
}

static int reach_one_marker(uint64_t seed)
{
    const Marker halfway = {.kind = MARKER_GO, .radius = 5, .calls = 3, .carrier = NOBODY};
    start_seeded_duel(seed, LEVEL_TAG_COMBAT, &halfway);
    return first_in_dead_heat();
}

TEST(neither_seat_is_favoured_when_both_are_as_near_to_one_marker)
{
    assert_no_seat_is_favoured(reach_one_marker);
}

static int reach_one_heal(uint64_t seed)
{
    const Arena *arena = start_seeded_duel(seed, LEVEL_TAG_RACE, NULL);
    gameplay_damage(arena->gameplay, 0, 1, 70);
    gameplay_damage(arena->gameplay, 1, 0, 70);
    run(1);
    assert_near(health_of(0) + health_of(1), 30 + 80, 0);
    return health_of(1) > health_of(0);
}

TEST(neither_seat_is_favoured_when_both_are_as_near_to_a_pickup)
{
    assert_no_seat_is_favoured(reach_one_heal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_takes_time_to_arrive_and_does_the_kits_damage),
        cmocka_unit_test(a_thin_wall_stops_shots_blasts_and_dashes),
        cmocka_unit_test(a_shot_wider_than_its_owner_hits_nobody_through_a_wall),
        cmocka_unit_test(a_lunge_strikes_once_and_a_grenade_flies_over_and_burns),
        cmocka_unit_test(a_kill_is_reported_and_the_victim_returns_protected_unless_eliminated),
        cmocka_unit_test(a_heal_is_left_by_the_healthy_and_returns_after_it_is_taken),
        cmocka_unit_test(input_is_clamped_and_bodies_do_not_overlap),
        cmocka_unit_test(a_permit_holds_players_only_in_live_play),
        cmocka_unit_test(entering_a_zone_during_a_pause_is_reported_after_it),
        cmocka_unit_test(neither_seat_is_favoured_when_both_fall_together),
        cmocka_unit_test(neither_marker_is_favoured_when_both_are_reached_together),
        cmocka_unit_test(neither_seat_is_favoured_when_both_are_as_near_to_one_marker),
        cmocka_unit_test(neither_seat_is_favoured_when_both_are_as_near_to_a_pickup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
