/* Kits that are legal but unlike the built-in ones, in real matches. */
#include "support/kits.h"

#include "base/angle.h"
#include "match/view.h"
#include "support/matches.h"

#define BODY "'attributes': {'health': 100, 'max_health': 100, 'speed': 6, 'size': 0.5}"

static TestMatch *match;

/* Two teams, the first with the kit's `parts` and the second with the default kit. */
static Arena *start(int bots_a_team, const char *parts)
{
    match = test_match_start("{'teams': [{'bots': %d}, {'bots': %d}], 'timing': {'countdown': 0}, "
                             "'rounds': [{'type': 'team_deathmatch', 'seconds': 1}, 'domination']}",
                             bots_a_team, bots_a_team);
    hosted_destroy(match->hosted);
    const char *text = region_format(&match->region, "{" BODY ", %s}", parts);
    match->setup.config.teams[0].kit = kit_of(&match->region, text);
    match->hosted = hosted_create(&match->setup.config);
    return match->hosted->arena;
}

static Arena *start_with_action(int bots_a_team, const char *action)
{
    Buffer parts = {0};
    buffer_printf(&parts, "'slots': ['act'], 'abilities': {'act': {'actions': [%s]}}", action);
    Arena *arena = start(bots_a_team, buffer_text(&parts));
    buffer_free(&parts);
    return arena;
}

static int finish(void **test_state __attribute__((unused)))
{
    test_match_free(match);
    return 0;
}

/* Everyone stands and aims along +x, and these players hold their first button. */
static void hold(Mask players, Tick ticks)
{
    Input inputs[MAX_PLAYERS] = {0};
    FOR_EACH_IN_MASK (seat, players) {
        inputs[seat].buttons = 1;
    }
    for (Tick i = 0; i < ticks; i++) {
        arena_step(match->hosted->arena, ARENA_LIVE, inputs, &(Markers){0});
    }
}

static int flying_shots_of(const Arena *arena, int seat)
{
    int count = 0;
    for (const Shot *shot = arena->shots; shot < arena->shots + arena->shot_count; shot++) {
        count += shot->is_flying && shot->deed.source.actor == seat;
    }
    return count;
}

static const void *first_row(ViewTable table)
{
    const Snapshot *frame = match->hosted->film.latest;
    assert_true(frame->row_counts[table] > 0);
    return snapshot_row(frame, table, 0);
}

TEST(a_player_who_fills_the_air_does_not_silence_another)
{
    const Arena *arena =
        start_with_action(1, "{'type': 'projectile', 'count': 16, 'speed': 1, 'range': 0.5}");
    hold(mask_of(0), 10);
    assert_int_equal(flying_shots_of(arena, 0), ARENA_MAX_SHOTS);
    hold(mask_of(0) | mask_of(1), 1);
    assert_int_equal(flying_shots_of(arena, 1), 1);

    hold(0, 30);
    hold(mask_of(0), 1);
    assert_int_equal(flying_shots_of(arena, 0), 16);
}

TEST(a_full_spread_makes_an_even_ring)
{
    const Arena *arena = start_with_action(1, "{'type': 'projectile', 'count': 4, 'spread': 360}");
    hold(mask_of(0), 1);
    for (int i = 0; i < 4; i++) {
        float gap = angle_wrap(arena->shots[(i + 1) % 4].angle - arena->shots[i].angle);
        assert_near(gap, FULL_TURN / 4, 1e-5);
    }
}

TEST(a_wide_shot_leaves_a_player_whose_back_is_to_the_wall)
{
    Arena *arena = start_with_action(1, "{'type': 'projectile', 'radius': 2, 'speed': 3}");
    Vec2 *position = &arena->bodies[0].position;
    *position = space_move(arena->space, *position, 0.5f, (Vec2){-100, 0}).position;
    hold(mask_of(0), 1);
    hold(0, 3);
    assert_int_equal(flying_shots_of(arena, 0), 1);
}

TEST(areas_draw_on_the_work_of_their_owner)
{
    Buffer parts = {0};
    buffer_append_text(&parts, "'slots': ['a'], 'effects': {'echo': {'triggers': [{'abilities': "
                               "['b']}]}}, 'abilities': {");
    for (const char *name = "ab"; *name; name++) {
        buffer_printf(&parts, "'%c': {'actions': [", *name);
        for (int i = 0; i < KIT_MAX_LIST; i++) {
            buffer_printf(&parts, "%s{'type': 'area', 'radius': 200, 'affects': 'both'}",
                          i ? "," : "");
        }
        buffer_append_text(&parts, *name == 'a' ? "], 'effects': ['echo']}," : "]}}");
    }
    const Arena *arena = start(MAX_PLAYERS / 2, buffer_text(&parts));
    buffer_free(&parts);
    hold(mask_of(0), 1);
    assert_true(gameplay_overloads(arena->gameplay) > 0);
}

TEST(frames_show_what_a_kit_sets_off_as_each_round_opens)
{
    start(1, "'spawn_effects': ['enter'], 'cues': {'flash': {}, 'glow': {'lifetime': 'activator'}},"
             "'effects': {'enter': {'endless': true, 'cues': ['flash', 'glow'], 'triggers': "
             "[{'abilities': ['orb']}]}},"
             "'abilities': {'orb': {'actions': [{'type': 'projectile', 'speed': 1.4}]}}");
    assert_int_equal(((const CueRow *)first_row(VIEW_BURSTS))->player, 0);

    test_match_run_to(match, PHASE_INTERMISSION);
    test_match_run_to(match, PHASE_PLAY);
    Tick opened = match->hosted->tick;
    while (match->hosted->film.latest->tick < opened) {
        test_match_run(match, 1);
    }
    assert_int_equal(((const CueRow *)first_row(VIEW_BURSTS))->started, opened);
    assert_int_equal(((const CueRow *)first_row(VIEW_CUES))->started, opened);
    const ShotRow *shot = first_row(VIEW_SHOTS);
    assert_int_equal(shot->fired, opened);
    assert_int_equal(shot->speed, 14);
}

/* A frame's ids have 31 bits, which a busy kit's effects would use up within one round. */
TEST(effects_and_abilities_use_up_no_ids_of_cues)
{
    const Arena *arena = start(1, "'slots': ['act'], 'cues': {'glow': {'unique': 'actor'}},"
                                  "'effects': {'buff': {'seconds': 1, 'cues': ['glow']}},"
                                  "'abilities': {'act': {'seconds': 1, 'effects': ['buff']}}");
    hold(mask_of(0), 1);
    assert_int_equal(arena->cue_count, 1);
    assert_int_equal(arena->cues[0].play.id, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_player_who_fills_the_air_does_not_silence_another, finish),
        cmocka_unit_test_teardown(a_full_spread_makes_an_even_ring, finish),
        cmocka_unit_test_teardown(a_wide_shot_leaves_a_player_whose_back_is_to_the_wall, finish),
        cmocka_unit_test_teardown(areas_draw_on_the_work_of_their_owner, finish),
        cmocka_unit_test_teardown(frames_show_what_a_kit_sets_off_as_each_round_opens, finish),
        cmocka_unit_test_teardown(effects_and_abilities_use_up_no_ids_of_cues, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
