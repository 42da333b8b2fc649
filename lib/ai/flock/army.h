/* A square grid of places that marches round the player. It grows from its centre, so nobody is
 * moved by a newcomer, and the last place fills any gap. It knows creatures only by number. */
#pragma once

#include "ai/flock/tuning.h"

typedef struct {
    ArmyTuning tuning;
    int count;
    int *members; /* By place. */
    int *places;  /* By creature, and only for members. */
    Vec2 centre;
} Army;

Army army_create(Region *region, ArmyTuning tuning, int creature_count);

/* Marches on for one tick, within the field of these boids. */
void army_step(Army *army, const Boids *field, Vec2 player);

/* The first to join starts the army where it stands. */
void army_join(Army *army, int creature, Vec2 position);
void army_leave(Army *army, int creature);

/* Where a member should stand. */
Vec2 army_position(const Army *army, int creature);
