/* The player of a flock, as a state machine. Idle and moving give way to any deed; a deed runs to
 * its end, and the latest one that was asked for meanwhile follows it. */
#pragma once

#include "ai/flock/tuning.h"

typedef enum {
    DEED_NONE,
    DEED_DASH,
    DEED_SMILE,
    DEED_PET,
    DEED_FEED,
    DEED_COUNT,
} Deed;

typedef enum {
    PLAYER_IDLE,
    PLAYER_MOVING,
    PLAYER_DASHING,
    PLAYER_SMILING,
    PLAYER_PETTING,
    PLAYER_FEEDING,
    PLAYER_STATE_COUNT,
} FlockPlayerState;

typedef struct {
    Vec2 move; /* Shortened to a length of 1 if it is longer. */
    Deed deed;
    FoodKind food; /* For DEED_FEED. */
} FlockInput;

typedef struct {
    FlockPlayerState state;
    Tick since;
    Vec2 position;
    Vec2 facing;
    Vec2 shove; /* The velocity that is left from being struck. */
    Deed next_deed;
    FoodKind food; /* That of the latest DEED_FEED. */
    int strikes_taken;
    Tick struck; /* When last, or 0. */
} FlockPlayer;

/* Moves the player for one tick, and gives the deed that starts in it. */
Deed flock_player_step(FlockPlayer *player, FlockInput input, const PlayerTuning *tuning, Tick now);

/* Shoves the player that way, unless a dash dodges it. */
void flock_player_strike(FlockPlayer *player, Vec2 direction, Tick now);
