#include "ai/spatial/factors.h"

#include "base/angle.h"

const FactorKind factor_kinds[FACTOR_TYPE_COUNT] = {
    [FACTOR_DISTANCE] =
        {"distance",
         "The straight distance to the nearest of `points`, or to the agent when there are none.",
         .prefers_low = true},
    [FACTOR_DIRECTION] =
        {"direction",
         "The angle, from 0 to 180 degrees, between `direction` and the way to the point from the "
         "first of `points`, or from the agent when there are none.",
         .prefers_low = true},
    [FACTOR_LINE_OF_SIGHT] = {"line_of_sight",
                              "The share of `points` that can be seen from the point.",
                              .is_share = true},
    [FACTOR_COVER] =
        {"cover",
         "How well the point is covered from `points`, as the mean over them: 0 in sight, 0.5 when "
         "hidden, and up to 1 as what hides it comes from `radius` away to right beside it.",
         .is_share = true},
    [FACTOR_PATH_LENGTH] = {"path_length",
                            "How far the agent must walk round the obstacles, and within `zones` "
                            "when given. A point that it cannot reach is dropped.",
                            .prefers_low = true},
    [FACTOR_FRIEND_PROXIMITY] =
        {"friend_proximity",
         "How crowded the point is by the friends at `points`: each counts 1 at the point itself, "
         "and 0 from `radius` away. Prefer high to gather, and low to spread out."},
    [FACTOR_ZONE] = {"zone", "1 in one of `zones`, and otherwise 0.", .is_share = true},
    [FACTOR_HYSTERESIS] =
        {"hysteresis",
         "Favours the last choice, the first of `points`, so that an agent does not dither: within "
         "`radius` of it, 1 when `held_seconds` is 0, fading to 0 at `seconds`.",
         .is_share = true},
};

static float measure_distance(const Query *query, const Factor *factor, Vec2 point)
{
    float least = factor->point_count > 0 ? INFINITY : vec2_distance(query->agent, point);
    for (int i = 0; i < factor->point_count; i++) {
        least = min_float(least, vec2_distance(factor->points[i], point));
    }
    return least;
}

static float measure_direction(const Query *query, const Factor *factor, Vec2 point)
{
    Vec2 way = vec2_subtract(point, factor->point_count > 0 ? factor->points[0] : query->agent);
    Vec2 turn = {vec2_dot(factor->direction, way), vec2_cross(factor->direction, way)};
    return fabsf(angle_of_vector(turn)) / RADIANS_PER_DEGREE;
}

static float measure_sight(const Query *query, const Factor *factor, Vec2 point)
{
    int seen = 0;
    for (int i = 0; i < factor->point_count; i++) {
        seen += space_line_of_sight(query->space, point, factor->points[i]);
    }
    return (float)seen / (float)max_int(factor->point_count, 1);
}

static float measure_cover(const Query *query, const Factor *factor, Vec2 point)
{
    float total = 0;
    for (const Vec2 *threat = factor->points; threat < factor->points + factor->point_count;
         threat++) {
        SpaceHit hit;
        if (!space_line_of_sight(query->space, point, *threat) &&
            space_sweep(query->space, point, *threat, 0, &hit)) {
            total +=
                1 -
                0.5f * min_float(hit.fraction * vec2_distance(point, *threat) / factor->radius, 1);
        }
    }
    return total / (float)max_int(factor->point_count, 1);
}

/* A place to stand may lie in a cell that is not free, so the cells round it count too. */
static float measure_path(const Query *query, const Factor *factor, Vec2 point)
{
    const NavGrid *grid = query->zones->grid;
    int cell = nav_grid_cell_at(grid, point);
    if (grid->areas[cell] != NAV_BLOCKED) {
        return factor->ways[cell];
    }
    float least = INFINITY;
    for (int around = 0; around < 9; around++) {
        Vec2 offset = {(float)(around % 3 - 1), floorf((float)around / 3) - 1};
        int near = nav_grid_cell_at(grid, vec2_add_scaled(point, offset, grid->cell_size));
        Vec2 centre = nav_grid_centre(grid, near);
        if (space_line_of_sight(query->space, centre, point)) {
            least = min_float(least, factor->ways[near] + vec2_distance(centre, point));
        }
    }
    /* Against a wall, the first free cell may be further off than those. */
    int far = least == INFINITY ? zones_cell_for(query->zones, point) : -1;
    return far < 0 ? least : factor->ways[far] + vec2_distance(nav_grid_centre(grid, far), point);
}

static float measure_friends(const Query *query, const Factor *factor, Vec2 point)
{
    (void)query;
    float crowding = 0;
    for (int i = 0; i < factor->point_count; i++) {
        crowding += max_float(1 - vec2_distance(factor->points[i], point) / factor->radius, 0);
    }
    return crowding;
}

static float measure_zone(const Query *query, const Factor *factor, Vec2 point)
{
    int zone = zones_find(query->zones, point);
    return zone != ZONE_NONE && mask_has(factor->zones, zone);
}

static float measure_hysteresis(const Query *query, const Factor *factor, Vec2 point)
{
    (void)query;
    bool is_there =
        factor->point_count > 0 && vec2_distance(factor->points[0], point) <= factor->radius;
    return is_there ? max_float(1 - factor->held_seconds / factor->seconds, 0) : 0;
}

float factor_measure(const Query *query, const Factor *factor, Vec2 point)
{
    static float (*const measures[FACTOR_TYPE_COUNT])(const Query *, const Factor *, Vec2) = {
        [FACTOR_DISTANCE] = measure_distance,   [FACTOR_DIRECTION] = measure_direction,
        [FACTOR_LINE_OF_SIGHT] = measure_sight, [FACTOR_COVER] = measure_cover,
        [FACTOR_PATH_LENGTH] = measure_path,    [FACTOR_FRIEND_PROXIMITY] = measure_friends,
        [FACTOR_ZONE] = measure_zone,           [FACTOR_HYSTERESIS] = measure_hysteresis,
    };
    return measures[factor->type](query, factor, point);
}
