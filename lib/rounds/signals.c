#include "rounds/signals.h"

const char *const marker_kind_names[MARKER_KIND_COUNT] = {
    [MARKER_GO] = "go",       [MARKER_HOLD] = "hold", [MARKER_PERFORM] = "perform",
    [MARKER_CARRY] = "carry", [MARKER_HUNT] = "hunt", [MARKER_FREEZE] = "freeze",
};

bool marker_touches(const Marker *marker, Vec2 position, float radius)
{
    Vec2 offset = vec2_subtract(position, marker->position);
    Vec2 outside = {max_float(fabsf(offset.x) - marker->size.x / 2, 0),
                    max_float(fabsf(offset.y) - marker->size.y / 2, 0)};
    float reach = marker->radius + radius;
    return vec2_dot(outside, outside) <= reach * reach;
}
