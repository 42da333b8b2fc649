/* Position queries: generate points, drop those that a factor rules out, and score the rest.
 *
 * A factor measures one number at a point. It may bound that number, and it scores the point from 0
 * to 1 by where the number lies in its range, which unless given is that of the points that are
 * left. A point's score is the weighted mean. A query allocates nothing. */
#pragma once

#include "ai/spatial/zones.h"

enum {
    MAX_FACTORS = 16
};

typedef enum {
    GENERATOR_GRID,
    GENERATOR_RING,
    GENERATOR_CONE,
    GENERATOR_GIVEN,
    GENERATOR_TYPE_COUNT,
} GeneratorType;

typedef struct {
    GeneratorType type;
    Vec2 centre;
    Vec2 size; /* Of a grid, with `spacing` between its points. */
    float spacing;
    float radii[2]; /* Of a ring or a cone: the innermost and outermost of `rings`... */
    int rings;
    int spokes;   /* ...each with this many points... */
    float angle;  /* ...about this direction, in radians... */
    float arc;    /* ...and, for a cone, over this width. */
    Vec2 *points; /* Given. */
    int point_count;
} Generator;

typedef enum {
    FACTOR_DISTANCE,
    FACTOR_DIRECTION,
    FACTOR_LINE_OF_SIGHT,
    FACTOR_COVER,
    FACTOR_PATH_LENGTH,
    FACTOR_FRIEND_PROXIMITY,
    FACTOR_ZONE,
    FACTOR_HYSTERESIS,
    FACTOR_TYPE_COUNT,
} FactorType;

typedef struct {
    const char *name;
    const char *help; /* What it measures, and from which of a factor's members. */
    bool prefers_low; /* Unless the factor says otherwise. */
    bool is_share;    /* It measures from 0 to 1, which is then its range. */
} FactorKind;

extern const FactorKind factor_kinds[FACTOR_TYPE_COUNT];

typedef struct {
    FactorType type;
    float weight; /* 0 only filters. */
    bool prefers_low;
    bool has_ideal; /* The nearer the number is to `ideal`, the better. */
    float ideal;
    bool has_range;
    float range[2];
    float min; /* A point outside these is dropped. */
    float max;

    Vec2 *points; /* What it measures to. */
    int point_count;
    Vec2 direction;
    float radius;
    float seconds;      /* How long a hysteresis takes to fade... */
    float held_seconds; /* ...and how much of that has gone. */
    Mask zones;
    const float *ways; /* For a path length: zones_measure_ways from the agent. */
} Factor;

typedef struct {
    Vec2 agent;
    float agent_radius; /* A point where it cannot stand is dropped. */
    const Space *space; /* May be NULL, as may the zones, unless a factor needs them. */
    const Zones *zones;
    Generator generator;
    Factor *factors;
    int factor_count;
} Query;

enum {
    CANDIDATE_KEPT = -1,
    CANDIDATE_BLOCKED = -2
};

typedef struct {
    Vec2 position;
    int verdict; /* One of those two, or the factor that dropped it. */
    float score;
    float values[MAX_FACTORS];
    float shares[MAX_FACTORS]; /* They add up to the score. */
} Candidate;

int64_t generator_count(const Generator *generator);

/* Fills in one candidate for each of the generator's points, in order. Gives the place of the best,
 * which among equals is the first, or -1 when none is kept. */
int query_run(const Query *query, Candidate *candidates);
