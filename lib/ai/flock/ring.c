#include "ai/flock/ring.h"

#include "ai/combat/tokens.h"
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

/* The turn is the one token in the player's bank. So the striker keeps it until it leaves the ring,
 * and it then goes to whoever has been ready longest. */
static void hand_out_turn(Ring *ring, Tick now)
{
    TokenClaim claims[RING_MAX_PLACES];
    int count = 0;
    for (int place = 0; place < ring->tuning.places; place++) {
        Tick ready_since = ring->places[place].ready_since;
        if (ready_since < now - MUSTER_TICKS) {
            claims[count++] = (TokenClaim){.claimant = place,
                                           .cost = 1,
                                           .holds = place == ring->striking,
                                           .since = ready_since};
        }
    }
    tokens_deal(claims, count, (const int[]){1});
    for (const TokenClaim *claim = claims; claim < claims + count; claim++) {
        if (claim->holds && claim->claimant != ring->striking) {
            ring->striking = claim->claimant;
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
