#include "ai/flock/food.h"

enum {
    FLIGHT_TICKS = 12
};

Foods foods_create(Region *region, int capacity)
{
    return (Foods){pool_create(region, capacity), REGION_ARRAY(region, Food, capacity)};
}

static int oldest_of_full_pool(const Foods *foods)
{
    int oldest = 0;
    for (int slot = 1; slot < foods->pool.capacity; slot++) {
        if (foods->items[slot].dropped < foods->items[oldest].dropped) {
            oldest = slot;
        }
    }
    return oldest;
}

Handle foods_drop(Foods *foods, FoodKind kind, Vec2 position, Tick now)
{
    if (foods->pool.count == foods->pool.capacity) {
        pool_release(&foods->pool, oldest_of_full_pool(foods));
    }
    Handle handle = pool_take(&foods->pool);
    foods->items[handle.slot] = (Food){kind, FOOD_FULL, position, now, now + FLIGHT_TICKS};
    return handle;
}

const Food *foods_find(const Foods *foods, Handle handle)
{
    return pool_holds(&foods->pool, handle) ? &foods->items[handle.slot] : NULL;
}

bool foods_bite(Foods *foods, Handle handle, const EatTuning *tuning, Tick now)
{
    Food *food = &foods->items[handle.slot];
    if (!pool_holds(&foods->pool, handle) || now < food->next_bite) {
        return false;
    }
    if (food->state == FOOD_FULL) {
        food->state = FOOD_HALF;
        food->next_bite = now + tuning->bite_ticks;
    } else {
        pool_release(&foods->pool, handle.slot);
    }
    return true;
}

void foods_spoil(Foods *foods, const EatTuning *tuning, Tick now)
{
    for (int slot = 0; slot < foods->pool.capacity; slot++) {
        if (pool_is_taken(&foods->pool, slot) &&
            now - foods->items[slot].dropped >= tuning->spoil_ticks) {
            pool_release(&foods->pool, slot);
        }
    }
}

static bool tempts(const FlockTuning *tuning, FoodKind kind, float hunger)
{
    return hunger >= tuning->hunger.full_below &&
           hunger * tuning->foods[kind].tastiness >= tuning->hunger.appetite;
}

Handle foods_choose(const Foods *foods, const FlockTuning *tuning, Vec2 position, float hunger)
{
    Handle best = {0};
    float best_taste = -1;
    float best_squared = 0;
    for (int slot = 0, left = foods->pool.count; left > 0; slot++) {
        if (!pool_is_taken(&foods->pool, slot)) {
            continue;
        }
        left--;
        const Food *food = &foods->items[slot];
        float squared = vec2_distance_squared(position, food->position);
        if (squared > tuning->eat.smell * tuning->eat.smell ||
            !tempts(tuning, food->kind, hunger)) {
            continue;
        }
        float taste = tuning->foods[food->kind].tastiness;
        if (taste > best_taste || (taste == best_taste && squared < best_squared)) {
            best = pool_handle(&foods->pool, slot);
            best_taste = taste;
            best_squared = squared;
        }
    }
    return best;
}
