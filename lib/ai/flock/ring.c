#include "ai/flock/ring.h"

#include "base/angle.h"

enum {
    MUSTER_TICKS = TICKS_PER_SECOND /* So that the ring is seen to form before it strikes. */
};

#define RADIANS_PER_SECOND 0.25f

static const RingPlace vacant = {RING_NOBODY, TICK_NEVER};

Ring ring_create(RingTuning tuning)
{
    assert(tuning.places > 0 && tuning.places <= RING_MAX_PLACES);
    Ring ring = {.tuning = tuning, .striking = RING_NO_PLACE};
    for (int place = 0; place < tuning.places; place++) {
        ring.places[place] = vacant;
    }
    return ring;
}

/* The whole rule for turns: one at a time, and to whoever has been ready longest. */
static void hand_out_turn(Ring *ring, Tick now)
{
    if (ring->striking != RING_NO_PLACE) {
        return;
    }
    Tick earliest = now - MUSTER_TICKS;
    for (int place = 0; place < ring->tuning.places; place++) {
        if (ring->places[place].ready_since < earliest) {
            earliest = ring->places[place].ready_since;
            ring->striking = place;
            ring->turn_started = now;
        }
    }
}

void ring_step(Ring *ring, Vec2 centre, Tick now)
{
    ring->centre = centre;
    ring->angle = angle_wrap(ring->angle + RADIANS_PER_SECOND * TICK_SECONDS);
    hand_out_turn(ring, now);
}

int ring_join(Ring *ring, int creature, Vec2 position)
{
    if (ring->taken == ring->tuning.places) {
        return RING_NO_PLACE;
    }
    int nearest = RING_NO_PLACE;
    float nearest_squared = INFINITY;
    for (int place = 0; place < ring->tuning.places; place++) {
        float squared = vec2_distance_squared(position, ring_position(ring, place));
        if (ring->places[place].holder == RING_NOBODY && squared < nearest_squared) {
            nearest = place;
            nearest_squared = squared;
        }
    }
    ring->places[nearest].holder = creature;
    ring->taken++;
    return nearest;
}

void ring_leave(Ring *ring, int place)
{
    assert(ring->places[place].holder != RING_NOBODY);
    ring->places[place] = vacant;
    ring->taken--;
    if (ring->striking == place) {
        ring->striking = RING_NO_PLACE;
    }
}

void ring_report_ready(Ring *ring, int place, Tick now)
{
    ring->places[place].ready_since = min_int(ring->places[place].ready_since, now);
}

Vec2 ring_position(const Ring *ring, int place)
{
    float angle = ring->angle + FULL_TURN * (float)place / (float)ring->tuning.places;
    return vec2_add_scaled(ring->centre, angle_to_vector(angle), ring->tuning.radius);
}
