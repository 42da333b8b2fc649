#include "physics/shape.h"

#include <float.h>

#include "base/angle.h"

/* How far apart points must be to count as two, and how far one may stray over a straight edge. */
#define SHORTEST_EDGE 1e-3f
#define STRAIGHTNESS 1e-5f

static int next_index(int index, int count)
{
    return index + 1 < count ? index + 1 : 0;
}

static Vec2 turn_back(const Shape *shape, Vec2 direction)
{
    return vec2_rotate(direction, (Vec2){shape->turn.x, -shape->turn.y});
}

static Vec2 to_local(const Shape *shape, Vec2 point)
{
    return turn_back(shape, vec2_subtract(point, shape->position));
}

/* Positive when the points run from +x toward +y. */
static float signed_area(const Vec2 *points, int count)
{
    float doubled = 0;
    for (int i = 2; i < count; i++) {
        doubled += vec2_cross(vec2_subtract(points[i - 1], points[0]),
                              vec2_subtract(points[i], points[0]));
    }
    return doubled / 2;
}

bool shape_is_convex(const Vec2 *points, int count)
{
    if (count < 3 || count > SHAPE_MAX_POINTS) {
        return false;
    }
    float area = signed_area(points, count);
    if (!isfinite(area) || fabsf(area) < SHORTEST_EDGE * SHORTEST_EDGE) {
        return false;
    }
    /* Testing every point against every edge also refuses a star, whose corners all turn alike. */
    for (int i = 0; i < count; i++) {
        Vec2 along = vec2_direction(points[i], points[next_index(i, count)]);
        for (int other = 0; other < count; other++) {
            Vec2 offset = vec2_subtract(points[other], points[i]);
            float inward = area > 0 ? vec2_cross(along, offset) : vec2_cross(offset, along);
            if (other != i && (inward < -STRAIGHTNESS || vec2_length(offset) < SHORTEST_EDGE)) {
                return false;
            }
        }
    }
    return true;
}

Shape shape_circle(Vec2 position, float radius)
{
    return (Shape){.position = position, .turn = {1, 0}, .radius = radius};
}

Shape shape_box(Vec2 position, Vec2 size, float angle)
{
    Vec2 half = vec2_scale(size, 0.5f);
    Vec2 corners[] = {{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}};
    return shape_polygon(position, corners, COUNT_OF(corners), angle);
}

Shape shape_polygon(Vec2 position, const Vec2 *points, int count, float angle)
{
    assert(count >= 3 && count <= SHAPE_MAX_POINTS);
    Shape shape = {.position = position, .turn = angle_to_vector(angle), .point_count = count};
    bool is_reversed = signed_area(points, count) < 0;
    for (int i = 0; i < count; i++) {
        shape.points[i] = points[is_reversed ? count - 1 - i : i];
        shape.radius = max_float(shape.radius, vec2_length(points[i]));
    }
    for (int i = 0; i < count; i++) {
        Vec2 backward = vec2_direction(shape.points[next_index(i, count)], shape.points[i]);
        shape.normals[i] = vec2_perpendicular(backward);
    }
    return shape;
}

static inline Interval project_points(const Shape *polygon, Vec2 local_axis, float offset)
{
    Interval span = {FLT_MAX, -FLT_MAX};
    for (int i = 0; i < polygon->point_count; i++) {
        float along = vec2_dot(polygon->points[i], local_axis);
        span = (Interval){min_float(span.low, along), max_float(span.high, along)};
    }
    return (Interval){span.low + offset, span.high + offset};
}

Interval shape_project(const Shape *shape, Vec2 axis)
{
    float centre = vec2_dot(shape->position, axis);
    if (shape->point_count > 0) {
        return project_points(shape, turn_back(shape, axis), centre);
    }
    float reach = shape->radius * vec2_length(axis);
    return (Interval){centre - reach, centre + reach};
}

static inline float height_over_edge(const Shape *polygon, int edge, Vec2 local)
{
    return vec2_dot(polygon->normals[edge], vec2_subtract(local, polygon->points[edge]));
}

/* The edge that a point is farthest outside, or least inside. */
static inline int facing_edge(const Shape *polygon, Vec2 local, float *height)
{
    int facing = 0;
    float highest = -FLT_MAX;
    for (int i = 0; i < polygon->point_count; i++) {
        float over = height_over_edge(polygon, i, local);
        facing = over > highest ? i : facing;
        highest = max_float(over, highest);
    }
    *height = highest;
    return facing;
}

bool shape_contains(const Shape *shape, Vec2 point)
{
    if (shape->point_count == 0) {
        return vec2_distance_squared(shape->position, point) <= shape->radius * shape->radius;
    }
    float height;
    facing_edge(shape, to_local(shape, point), &height);
    return height <= 0;
}

static bool overlap_disc(Vec2 offset, float reach, Overlap *overlap)
{
    float squared = vec2_dot(offset, offset);
    if (squared >= reach * reach) {
        return false;
    }
    float distance = sqrtf(squared);
    overlap->normal = distance > 1e-12f ? vec2_scale(offset, 1 / distance) : (Vec2){1, 0};
    overlap->depth = reach - distance;
    return true;
}

/* From the nearest point of a polygon's outline to `local`. */
static Vec2 offset_from_outline(const Shape *polygon, Vec2 local)
{
    Vec2 shortest = vec2_subtract(local, polygon->points[0]);
    for (int i = 0; i < polygon->point_count; i++) {
        Vec2 start = polygon->points[i];
        Vec2 edge = vec2_subtract(polygon->points[next_index(i, polygon->point_count)], start);
        Vec2 offset = vec2_subtract(local, start);
        float along = vec2_dot(offset, edge);
        if (along > 0 && along < vec2_dot(edge, edge)) {
            offset = vec2_scale(polygon->normals[i], vec2_dot(polygon->normals[i], offset));
        }
        if (vec2_dot(offset, offset) < vec2_dot(shortest, shortest)) {
            shortest = offset;
        }
    }
    return shortest;
}

bool shape_overlap_circle(const Shape *shape, Vec2 centre, float radius, Overlap *overlap)
{
    if (shape->point_count == 0) {
        Vec2 offset = vec2_subtract(centre, shape->position);
        return overlap_disc(offset, shape->radius + radius, overlap);
    }
    Vec2 local = to_local(shape, centre);
    float height;
    int edge = facing_edge(shape, local, &height);
    if (height >= radius) {
        return false;
    }
    if (height <= STRAIGHTNESS) {
        *overlap = (Overlap){shape->normals[edge], radius - height};
    } else if (!overlap_disc(offset_from_outline(shape, local), radius, overlap)) {
        return false;
    }
    overlap->normal = vec2_rotate(overlap->normal, shape->turn);
    return true;
}

/* The shortest move along an edge normal of `polygon` that takes `other` out of it. A depth of
 * zero or less means that the edge separates them. */
static Overlap shallowest_edge(const Shape *polygon, const Shape *other)
{
    Overlap least = {.depth = FLT_MAX};
    for (int i = 0; i < polygon->point_count && least.depth > 0; i++) {
        Vec2 normal = vec2_rotate(polygon->normals[i], polygon->turn);
        float edge =
            vec2_dot(polygon->normals[i], polygon->points[i]) + vec2_dot(normal, polygon->position);
        float depth = edge - shape_project(other, normal).low;
        if (depth < least.depth) {
            least = (Overlap){normal, depth};
        }
    }
    return least;
}

bool shape_overlap(const Shape *shape, const Shape *other, Overlap *overlap)
{
    if (other->point_count == 0) {
        return shape_overlap_circle(shape, other->position, other->radius, overlap);
    }
    Overlap reverse = {0};
    if (shape->point_count == 0) {
        bool overlaps = shape_overlap_circle(other, shape->position, shape->radius, &reverse);
        *overlap = (Overlap){vec2_scale(reverse.normal, -1), reverse.depth};
        return overlaps;
    }
    *overlap = shallowest_edge(shape, other);
    reverse = shallowest_edge(other, shape);
    if (reverse.depth < overlap->depth) {
        *overlap = (Overlap){vec2_scale(reverse.normal, -1), reverse.depth};
    }
    return overlap->depth > 0;
}

/* Whether an axis parts a polygon from a line of some half width. The axes are the line's normal
 * and the edges', so this is exact for a thin line, and a thick one may yet miss near a corner. */
static inline bool is_separated(const Shape *polygon, Vec2 start, Vec2 end, float radius)
{
    Vec2 across = vec2_perpendicular(vec2_subtract(end, start));
    Interval span = project_points(polygon, across, -vec2_dot(across, start));
    float gap = max_float(span.low, -span.high);
    if (gap * fabsf(gap) > radius * radius * vec2_dot(across, across)) {
        return true;
    }
    float clearance = -FLT_MAX;
    for (int i = 0; i < polygon->point_count; i++) {
        float nearer =
            min_float(height_over_edge(polygon, i, start), height_over_edge(polygon, i, end));
        clearance = max_float(clearance, nearer);
    }
    return clearance > radius;
}

/* For a point that starts at `offset` from the centre of a disc, outside it, and moves by `step`.
 * Replaces `hit` when it enters no later than that. */
static inline bool enter_disc(Vec2 offset, Vec2 step, float radius, Hit *hit)
{
    float squared_step = vec2_dot(step, step);
    float sideways = vec2_cross(offset, step);
    float room = radius * radius * squared_step - sideways * sideways;
    float approach = -vec2_dot(offset, step);
    if (room <= 0 || approach <= 0) {
        return false;
    }
    float fraction = max_float((approach - sqrtf(room)) / squared_step, 0);
    if (fraction > hit->fraction) {
        return false;
    }
    *hit = (Hit){fraction, vec2_normalize(vec2_add_scaled(offset, step, fraction))};
    return true;
}

/* The same for one edge of a polygon, set out by `radius`. Two edges that share a corner agree on
 * which side of a ray it lies, so rounding leaves no crack between them. */
static bool enter_edge(const Shape *polygon, int edge, Vec2 start, Vec2 step, float radius,
                       Hit *hit)
{
    Vec2 normal = polygon->normals[edge];
    float approach = -vec2_dot(normal, step);
    float gap = height_over_edge(polygon, edge, start) - radius;
    if (approach <= 0 || gap < -STRAIGHTNESS || gap > approach * hit->fraction) {
        return false;
    }
    Vec2 origin = vec2_add_scaled(start, normal, -radius);
    Vec2 first = vec2_subtract(polygon->points[edge], origin);
    Vec2 last = vec2_subtract(polygon->points[next_index(edge, polygon->point_count)], origin);
    if (vec2_cross(step, first) < 0 || vec2_cross(step, last) > 0) {
        return false;
    }
    *hit = (Hit){max_float(gap / approach, 0), normal};
    return true;
}

static bool enter_polygon(const Shape *polygon, Vec2 start, Vec2 step, float radius, Hit *hit)
{
    /* A convex outline is entered once, so a hit on an edge is the answer. */
    for (int i = 0; i < polygon->point_count; i++) {
        if (enter_edge(polygon, i, start, step, radius, hit)) {
            return true;
        }
    }
    bool entered = false;
    for (int i = 0; i < polygon->point_count; i++) {
        entered |= enter_disc(vec2_subtract(start, polygon->points[i]), step, radius, hit);
    }
    return entered;
}

bool shape_blocks_line(const Shape *shape, Vec2 from, Vec2 to)
{
    if (shape->point_count > 0) {
        return !is_separated(shape, to_local(shape, from), to_local(shape, to), 0);
    }
    Vec2 step = vec2_subtract(to, from);
    float along = vec2_dot(vec2_subtract(shape->position, from), step);
    float fraction = clamp_float(along / max_float(vec2_dot(step, step), FLT_MIN), 0, 1);
    return shape_contains(shape, vec2_add_scaled(from, step, fraction));
}

bool shape_cast(const Shape *shape, Vec2 from, Vec2 to, float radius, Hit *hit)
{
    Vec2 start = to_local(shape, from);
    Vec2 end = to_local(shape, to);
    bool is_polygon = shape->point_count > 0;
    if (is_polygon && is_separated(shape, start, end, radius)) {
        return false;
    }
    Overlap overlap;
    if (shape_overlap_circle(shape, from, radius, &overlap)) {
        *hit = (Hit){0, overlap.normal};
        return true;
    }
    Vec2 step = turn_back(shape, vec2_subtract(to, from));
    Hit local = {.fraction = 1};
    if (is_polygon ? !enter_polygon(shape, start, step, radius, &local)
                   : !enter_disc(start, step, shape->radius + radius, &local)) {
        return false;
    }
    *hit = (Hit){local.fraction, vec2_rotate(local.normal, shape->turn)};
    return true;
}
