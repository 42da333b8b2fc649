#include "ai/spatial/factors.h"

#include <float.h>

#include "base/angle.h"

/* The slack keeps a length that is a whole number of spacings from losing its last point. */
static int64_t points_along(float length, float spacing)
{
    return (int64_t)min_float(length / spacing + 1e-4f, 1e6f) + 1;
}

int64_t generator_count(const Generator *generator)
{
    switch (generator->type) {
    case GENERATOR_GRID:
        return points_along(generator->size.x, generator->spacing) *
               points_along(generator->size.y, generator->spacing);
    case GENERATOR_GIVEN:
        return generator->point_count;
    default:
        return (int64_t)generator->rings * generator->spokes;
    }
}

/* From 0 to 1 over `count` steps. A lone one stands at `alone`. */
static float spread(int index, int count, float alone)
{
    return count > 1 ? (float)index / (float)(count - 1) : alone;
}

static Vec2 generate(const Generator *generator, int index)
{
    if (generator->type == GENERATOR_GIVEN) {
        return generator->points[index];
    }
    if (generator->type == GENERATOR_GRID) {
        int columns = (int)points_along(generator->size.x, generator->spacing);
        int rows = (int)points_along(generator->size.y, generator->spacing);
        int row = index / columns;
        Vec2 steps = {(float)(index % columns) - (float)(columns - 1) / 2,
                      (float)row - (float)(rows - 1) / 2};
        return vec2_add_scaled(generator->centre, steps, generator->spacing);
    }
    int spoke = index % generator->spokes;
    float outward = spread(index / generator->spokes, generator->rings, 1);
    float turn = generator->type == GENERATOR_RING
                     ? FULL_TURN * (float)spoke / (float)generator->spokes
                     : generator->arc * (spread(spoke, generator->spokes, 0.5f) - 0.5f);
    float radius = generator->radii[0] + (generator->radii[1] - generator->radii[0]) * outward;
    return vec2_add_scaled(generator->centre, angle_to_vector(generator->angle + turn), radius);
}

/* How far a factor's value may be off because a generated point was rounded. Values as close as
 * that count as equal, or rounding would rank the points of a ring by their distance. */
static float slack_of(const Generator *generator, const Factor *factor)
{
    if (generator->type == GENERATOR_GIVEN) {
        return 0;
    }
    bool is_grid = generator->type == GENERATOR_GRID;
    float reach = is_grid ? vec2_length(generator->size) : generator->radii[1];
    float step = is_grid ? generator->spacing : reach / (float)generator->rings;
    float metres = 4 * FLT_EPSILON * (vec2_length(generator->centre) + 2 * reach);
    switch (factor->type) {
    case FACTOR_DISTANCE:
        return metres;
    case FACTOR_DIRECTION:
        return metres / step / RADIANS_PER_DEGREE;
    case FACTOR_FRIEND_PROXIMITY:
        return metres / factor->radius * (float)factor->point_count;
    default:
        return 0;
    }
}

static void measure(const Query *query, const float *slacks, Candidate *candidate)
{
    bool fits = !query->space || space_fits(query->space, candidate->position, query->agent_radius);
    candidate->verdict = fits ? CANDIDATE_KEPT : CANDIDATE_BLOCKED;
    for (int i = 0; i < query->factor_count && candidate->verdict == CANDIDATE_KEPT; i++) {
        const Factor *factor = &query->factors[i];
        float value = candidate->values[i] = factor_measure(query, factor, candidate->position);
        if (value == INFINITY || value < factor->min - slacks[i] ||
            value > factor->max + slacks[i]) {
            candidate->verdict = i;
        }
    }
}

static Interval range_of(const Factor *factor, int index, float slack, const Candidate *candidates,
                         int count)
{
    if (factor->has_range) {
        return (Interval){factor->range[0], factor->range[1]};
    }
    Interval range =
        factor_kinds[factor->type].is_share ? (Interval){0, 1} : (Interval){INFINITY, -INFINITY};
    for (const Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (candidate->verdict == CANDIDATE_KEPT) {
            range = (Interval){min_float(range.low, candidate->values[index]),
                               max_float(range.high, candidate->values[index])};
        }
    }
    return range.high - range.low > 2 * slack ? range : (Interval){range.low, range.low};
}

/* Where nothing parts the points, each is as good as can be had. */
static float goodness(const Factor *factor, Interval range, float value)
{
    float best = factor->has_ideal ? factor->ideal : factor->prefers_low ? range.low : range.high;
    float worst_gap = max_float(fabsf(range.low - best), fabsf(range.high - best));
    return range.high > range.low
               ? 1 - fabsf(clamp_float(value, range.low, range.high) - best) / worst_gap
               : 1;
}

int query_run(const Query *query, Candidate *candidates)
{
    int count = (int)generator_count(&query->generator);
    float slacks[MAX_FACTORS];
    float total_weight = 0;
    for (int i = 0; i < query->factor_count; i++) {
        slacks[i] = slack_of(&query->generator, &query->factors[i]);
        total_weight += query->factors[i].weight;
    }
    for (int i = 0; i < count; i++) {
        candidates[i].position = generate(&query->generator, i);
        candidates[i].score = 0;
        measure(query, slacks, &candidates[i]);
    }
    for (int i = 0; i < query->factor_count; i++) {
        const Factor *factor = &query->factors[i];
        Interval range = range_of(factor, i, slacks[i], candidates, count);
        float weight = total_weight > 0 ? factor->weight / total_weight : 0;
        for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
            candidate->shares[i] = candidate->verdict == CANDIDATE_KEPT
                                       ? weight * goodness(factor, range, candidate->values[i])
                                       : 0;
            candidate->score += candidate->shares[i];
        }
    }
    int best = -1;
    for (int i = 0; i < count; i++) {
        best = candidates[i].verdict == CANDIDATE_KEPT &&
                       (best < 0 || candidates[i].score > candidates[best].score)
                   ? i
                   : best;
    }
    return best;
}
