#include "ai/flock/player.h"

#define SHOVE_SPEED 6.0f
#define SHOVE_KEPT 0.8f /* From one tick to the next. */

static const FlockPlayerState state_of_deed[DEED_COUNT] = {
    [DEED_DASH] = PLAYER_DASHING,
    [DEED_SMILE] = PLAYER_SMILING,
    [DEED_PET] = PLAYER_PETTING,
    [DEED_FEED] = PLAYER_FEEDING,
};

/* How long each state must last. */
static const Tick state_ticks[PLAYER_STATE_COUNT] = {
    [PLAYER_DASHING] = 9,
    [PLAYER_SMILING] = 18,
    [PLAYER_PETTING] = 15,
    [PLAYER_FEEDING] = 9,
};

/* Scaled down first, since the square of a huge part would overflow. */
static Vec2 at_most_one(Vec2 move)
{
    float largest = max_float(max_float(fabsf(move.x), fabsf(move.y)), 1);
    return vec2_limit((Vec2){move.x / largest, move.y / largest}, 1);
}

static Deed choose_state(FlockPlayer *player, bool wants_to_move, Tick now)
{
    Deed deed = player->next_deed;
    FlockPlayerState at_leisure = wants_to_move ? PLAYER_MOVING : PLAYER_IDLE;
    if (deed != DEED_NONE || player->state != at_leisure) {
        player->state = deed != DEED_NONE ? state_of_deed[deed] : at_leisure;
        player->since = now;
    }
    player->next_deed = DEED_NONE;
    return deed;
}

static Vec2 own_velocity(const FlockPlayer *player, Vec2 move, const PlayerTuning *tuning)
{
    switch (player->state) {
    case PLAYER_DASHING:
        return vec2_scale(player->facing, tuning->dash_speed);
    case PLAYER_PETTING:
        return (Vec2){0, 0};
    default:
        return vec2_scale(move, tuning->speed);
    }
}

Deed flock_player_step(FlockPlayer *player, FlockInput input, const PlayerTuning *tuning, Tick now)
{
    if (input.deed != DEED_NONE) {
        player->next_deed = input.deed;
    }
    if (input.deed == DEED_FEED) {
        player->food = input.food;
    }
    Vec2 move = at_most_one(input.move);
    Vec2 direction = vec2_normalize(move);
    bool wants_to_move = direction.x != 0 || direction.y != 0;
    bool is_free = now - player->since >= state_ticks[player->state];
    if (wants_to_move && (is_free || player->state != PLAYER_DASHING)) {
        player->facing = direction;
    }
    Deed started = is_free ? choose_state(player, wants_to_move, now) : DEED_NONE;

    Vec2 velocity = vec2_add(own_velocity(player, move, tuning), player->shove);
    player->position = vec2_add_scaled(player->position, velocity, TICK_SECONDS);
    bool is_spent = now - player->struck > TICKS_PER_SECOND;
    player->shove = vec2_scale(player->shove, is_spent ? 0 : SHOVE_KEPT);
    return started;
}

void flock_player_strike(FlockPlayer *player, Vec2 direction, Tick now)
{
    if (player->state == PLAYER_DASHING) {
        return;
    }
    player->shove = vec2_scale(direction, SHOVE_SPEED);
    player->strikes_taken++;
    player->struck = now;
}
