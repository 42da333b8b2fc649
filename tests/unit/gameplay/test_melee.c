/* The built-in kits in a long random fight, for what must hold whatever happens. */
#include "support/stage.h"

#include "base/random.h"

enum {
    FIGHTERS = GAMEPLAY_MAX_ACTORS
};

typedef struct {
    Random random;
    bool alive[FIGHTERS];
    int lasting_cues[FIGHTERS];
    int deaths;
} Melee;

static void handle(Melee *melee, const GameplayEvent *event)
{
    if (event->type == GAMEPLAY_ACTION) {
        gameplay_hit(world, &event->deed, random_below(&melee->random, FIGHTERS));
        gameplay_impact(world, &event->deed, (Vec2){0, 0});
    } else if (event->type == GAMEPLAY_DEATH) {
        assert_true(melee->alive[event->actor]);
        melee->alive[event->actor] = false;
        melee->deaths++;
    } else if (event->type == GAMEPLAY_CUE_STARTED) {
        melee->lasting_cues[event->actor] += event->play.id > 0;
    } else if (event->type == GAMEPLAY_CUE_ENDED) {
        melee->lasting_cues[event->actor]--;
    }
}

static void check_actor(const Melee *melee, int actor)
{
    CuePlay plays[GAMEPLAY_MAX_CUES];
    TagView tags[INSPECT_MAX_TAGS];
    double health = gameplay_value(world, actor, ATTRIBUTE_HEALTH);
    assert_int_equal(gameplay_alive(world, actor), melee->alive[actor]);
    assert_int_equal(inspect_cues(world, actor, plays), melee->lasting_cues[actor]);
    assert_int_equal(health > 0, melee->alive[actor]);
    assert_true(health <= gameplay_value(world, actor, ATTRIBUTE_MAX_HEALTH));
    assert_true(melee->alive[actor] || inspect_tags(world, actor, tags) == 0);
}

static void play_tick(Melee *melee)
{
    gameplay_step(world);
    for (int actor = 0; actor < FIGHTERS; actor++) {
        KitRefs slots = gameplay_kit(world, actor)->slots;
        gameplay_activate(world, actor,
                          slots.items[random_below(&melee->random, slots.count)].index);
        if (!melee->alive[actor]) {
            gameplay_spawn(world, actor);
            gameplay_protect(world, actor, 20);
            melee->alive[actor] = true;
        }
    }
    const GameplayEvents *events = gameplay_events(world);
    for (int i = 0; i < events->count; i++) {
        handle(melee, &events->items[i]);
    }
    gameplay_clear_events(world);
}

TEST(a_full_world_of_16_kits_tells_every_death_and_cue_and_drops_nothing)
{
    const Kit *kits[FIGHTERS];
    for (int i = 0; i < FIGHTERS; i++) {
        const char *name = i % 2 ? "brawler" : "default";
        kits[i] = i < GAMEPLAY_MAX_KITS ? builtin_kit(&region, name) : kits[i % GAMEPLAY_MAX_KITS];
    }
    world = gameplay_create(&region, kits, FIGHTERS, 1);
    Melee melee = {.random = random_from(1, 0)};
    for (int tick = 0; tick < 3000; tick++) {
        play_tick(&melee);
        for (int actor = 0; actor < FIGHTERS; actor++) {
            check_actor(&melee, actor);
        }
    }
    assert_true(melee.deaths > 500);
    assert_int_equal(gameplay_overloads(world), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(
            a_full_world_of_16_kits_tells_every_death_and_cue_and_drops_nothing, release_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
