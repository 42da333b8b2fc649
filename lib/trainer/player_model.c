#include "trainer/player_model.h"

#include <string.h>

#include "base/angle.h"
#include "base/memory.h"

enum {
    FRAME_MILLIS = 10,
    REFIRE_MILLIS = 120,
    /* How soon it tries again at a target that has no lifespan. */
    RETRY_MILLIS = 1000,
};

static const Aim AIM_WIDE = {.yaw = HALF_TURN};

/* An active target, and what the player means to do about it. */
typedef struct {
    Target target;
    float hit_chance;
    bool succeeds;
    Millis noticed_at;
    Millis shoots_at;
    Millis retries_at;
} Intent;

struct PlayerModel {
    PlayerSkill skill;
    Run *run;
    Random random;
    Intent intents[MODE_MAX_ACTIVE]; /* Oldest first. */
    int intent_count;
    int previous_region;
    int events_seen;
};

PlayerModel *player_model_create(const PlayerSkill *skill, uint64_t seed, Run *run)
{
    PlayerModel *player = NEW(PlayerModel);
    player->skill = *skill;
    player->run = run;
    player->random = random_from(seed, hash_text(HASH_START, "player"));
    player->previous_region = REGIONS / 2;
    return player;
}

void player_model_destroy(PlayerModel *player)
{
    free(player);
}

static bool matches(RegionFilter filter, int region)
{
    return (filter.row == ANY_LINE || filter.row == region / REGIONS_ACROSS) &&
           (filter.column == ANY_LINE || filter.column == region % REGIONS_ACROSS);
}

static float chance_of(const PlayerSkill *skill, int previous, int region)
{
    for (int i = 0; i < skill->weakness_count; i++) {
        const Weakness *weakness = &skill->weaknesses[i];
        if (matches(weakness->from, previous) && matches(weakness->to, region)) {
            return weakness->hit_chance;
        }
    }
    return skill->hit_chance[region];
}

static Intent *find_intent(PlayerModel *player, int target_id)
{
    for (int i = 0; i < player->intent_count; i++) {
        if (player->intents[i].target.id == target_id) {
            return &player->intents[i];
        }
    }
    return NULL;
}

static void try_from(PlayerModel *player, Intent *intent, Millis start)
{
    Millis lifespan = millis_from_seconds(run_mode(player->run)->target.lifespan);
    float error = player->skill.timing_error;
    Millis planned =
        intent->target.beat + millis_from_seconds(random_between(&player->random, -error, error));
    intent->succeeds = random_chance(&player->random, intent->hit_chance);
    intent->retries_at = lifespan > 0 ? start + lifespan : max_int(start, planned) + RETRY_MILLIS;
    planned = min_int(planned, intent->retries_at - FRAME_MILLIS);
    intent->shoots_at = max_int(planned, intent->noticed_at);
}

static void notice(PlayerModel *player, const Target *target)
{
    Millis since = target->course.since;
    Intent *intent = find_intent(player, target->id);
    if (!intent) {
        intent = &player->intents[player->intent_count++];
        intent->noticed_at = since + millis_from_seconds(player->skill.reaction_time);
    }
    intent->target = *target;
    intent->hit_chance = chance_of(&player->skill, player->previous_region, target->region);
    player->previous_region = target->region;
    try_from(player, intent, since);
}

static void forget(PlayerModel *player, int target_id)
{
    Intent *intent = find_intent(player, target_id);
    assert(intent);
    const Intent *last = &player->intents[--player->intent_count];
    memmove(intent, intent + 1, (size_t)(last - intent) * sizeof *intent);
}

static void watch(PlayerModel *player)
{
    RunEvents events = run_events(player->run);
    for (; player->events_seen < events.count; player->events_seen++) {
        const RunEvent *event = &events.items[player->events_seen];
        if (event->type == RUN_ACTIVATED) {
            notice(player, &event->target);
        } else if (event->type == RUN_DEACTIVATED) {
            forget(player, event->target.id);
        }
    }
}

static AimSample sample(const PlayerModel *player, const Intent *intent, Millis at)
{
    if (!intent->succeeds) {
        return (AimSample){at, AIM_WIDE};
    }
    const RangeBox *box = &run_layout(player->run)->box;
    return (AimSample){at, range_aim_at(course_position(&intent->target.course, box, at))};
}

static void track(PlayerModel *player, Millis from, Millis to)
{
    const Intent *oldest = player->intents;
    if (player->intent_count > 0 && oldest->noticed_at <= from) {
        run_track(player->run, sample(player, oldest, from), sample(player, oldest, to));
    }
}

/* The caller finds what these shots set off in the run's events. */
static void shoot(PlayerModel *player, Millis now)
{
    for (int i = 0; i < player->intent_count; i++) {
        Intent *intent = &player->intents[i];
        if (intent->retries_at <= now) {
            try_from(player, intent, now);
        }
        if (intent->shoots_at <= now) {
            run_shoot(player->run, sample(player, intent, now));
            intent->shoots_at = intent->succeeds ? now + REFIRE_MILLIS : MILLIS_NEVER;
        }
    }
}

bool player_model_step(PlayerModel *player)
{
    Run *run = player->run;
    Millis before = run_now(run);
    player->events_seen = 0;
    run_advance(run, before + FRAME_MILLIS);
    watch(player);
    Millis now = run_now(run);
    if (choices_have(run_mode(run)->damage.types, DAMAGE_TRACKING)) {
        track(player, before, now);
        watch(player);
    }
    shoot(player, now);
    watch(player);
    run_idle(run, now);
    if (now == run_duration(run)) {
        run_finish(run);
    }
    return now < run_duration(run);
}
