/* A run is the same on every platform, and however its time is cut up. */
#include "fixture.h"

static void hash_event(const Run *run, const RunEvent *event, void *context)
{
    (void)run;
    uint64_t *hash = context;
    const Course *course = &event->target.course;
    const int numbers[] = {(int)event->type, event->at, event->points, event->target.id,
                           event->target.health};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        *hash = hash_word(*hash, (uint64_t)numbers[i]);
    }
    for (Axis axis = 0; axis < AXES; axis++) {
        *hash = hash_float(*hash, course->position.along[axis]);
        *hash = hash_float(*hash, course->velocity.along[axis]);
    }
    *hash = hash_float(*hash, course_radius(course, event->at));
}

/* When the rules change on purpose, raise RUN_RULES_VERSION with this. */
TEST(the_built_in_modes_play_to_a_pinned_hash)
{
    uint64_t hash = HASH_START;
    PlayerSkill skill = skill_of(0.8f);
    ModeList modes = mode_builtins();
    for (int i = 0; i < modes.count; i++) {
        play_out((RunDefinition){.mode = &modes.items[i].rules, .seed = 3, .steers = true}, &skill,
                 hash_event, &hash);
    }
    assert_int_equal(hash, UINT64_C(0x0c2a6561bb2ebe1f));
}

/* Every 700 ms the player shoots at, and tracks, the oldest target as it stood 300 ms before. */
static uint64_t hash_in_steps(const Mode *mode, Millis step)
{
    Run *run = run_create((RunDefinition){.mode = mode, .seed = 5, .steers = true});
    for (Millis input = 700; input < run_duration(run); input += 700) {
        while (run_now(run) < input) {
            run_advance(run, min_int(run_now(run) + step, input));
        }
        if (run_target_count(run) > 0 && input % 3 != 0) {
            Target target = *first_target(run);
            run_track(run, aim_on(run, &target, input - 600), aim_on(run, &target, input - 300));
            run_shoot(run, aim_on(run, &target, input - 300));
        }
    }
    uint64_t hash = HASH_START;
    RunEvents events = run_events(run);
    for (int i = 0; i < events.count; i++) {
        hash_event(run, &events.items[i], &hash);
    }
    assert_true(run_stats(run)->score > 0);
    run_destroy(run);
    return hash;
}

TEST(the_size_of_an_advance_makes_no_difference)
{
    ModeList modes = mode_builtins();
    for (int i = 0; i < modes.count; i++) {
        uint64_t whole = hash_in_steps(&modes.items[i].rules, 700);
        assert_int_equal(hash_in_steps(&modes.items[i].rules, 33), whole);
        assert_int_equal(hash_in_steps(&modes.items[i].rules, 1), whole);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_modes_play_to_a_pinned_hash),
        cmocka_unit_test(the_size_of_an_advance_makes_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
