/* Each look sorts the boids by cell, row after row, into one array for each coordinate. A cell is
 * at least as wide as a boid sees, so its neighbours lie in three unbroken runs of those arrays,
 * which are read four at a time with no branch. The lanes are spelt out, rather than left to the
 * compiler, so that sums have the same order, and the same bits, everywhere. */
#include "ai/flock/boids.h"

#include <string.h>

#include "base/ticks.h"

enum {
    LANES = 4,
    RUNS = 3,
    MAX_CELLS_PER_BOID = 4,
};

#define NEAREST_SQUARED 0.01f /* Any nearer pushes no harder. */
#define EDGE_MARGIN 3.0f
#define EDGE_PUSH 4.0f /* For each metre within the margin. */
#define SPEED_KEEPING 2.0f

typedef float Floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t Flags __attribute__((vector_size(LANES * sizeof(int32_t)))); /* -1 is true. */

typedef struct BoidGrid {
    float cells_per_metre;
    int columns; /* These count an empty border, so that every boid has cells all round. */
    int rows;
    int *starts; /* A cell's boids have the places starts[cell] up to starts[cell + 1]. */
    int *cells;  /* By boid. */
    int *boids;  /* By place, as are the rest. */
    float *x;
    float *y;
    float *velocity_x;
    float *velocity_y;
    float sight_squared;
    float faintest_push; /* At the edge of personal space. It is taken off, so a push fades out. */
    unsigned looks;
} BoidGrid;

typedef struct {
    Floats push_x;
    Floats push_y;
    Floats offset_x;
    Floats offset_y;
    Floats velocity_x;
    Floats velocity_y;
    Flags count;
} Sums;

static BoidGrid *create_grid(Region *region, int count, Vec2 size, BoidRules rules)
{
    float sparse_width = sqrtf(size.x * size.y / (float)(MAX_CELLS_PER_BOID * max_int(count, 1)));
    BoidGrid *grid = REGION_NEW(region, BoidGrid);
    grid->cells_per_metre = 1 / max_float(rules.sight, sparse_width);
    grid->sight_squared = rules.sight * rules.sight;
    grid->faintest_push = 1 / (rules.personal_space * rules.personal_space + NEAREST_SQUARED);
    grid->columns = (int)(size.x * grid->cells_per_metre) + 3;
    grid->rows = (int)(size.y * grid->cells_per_metre) + 3;
    grid->starts = REGION_ARRAY(region, int, grid->columns * grid->rows + 1);
    grid->cells = REGION_ARRAY(region, int, count);
    grid->boids = REGION_ARRAY(region, int, count);
    grid->x = REGION_ARRAY(region, float, count + LANES);
    grid->y = REGION_ARRAY(region, float, count + LANES);
    grid->velocity_x = REGION_ARRAY(region, float, count + LANES);
    grid->velocity_y = REGION_ARRAY(region, float, count + LANES);
    return grid;
}

Boids boids_create(Region *region, int count, Vec2 size, BoidRules rules)
{
    assert(rules.personal_space > 0 && rules.personal_space <= rules.sight && rules.attention > 0);
    return (Boids){
        .count = count,
        .half_size = vec2_scale(size, 0.5f),
        .rules = rules,
        .positions = REGION_ARRAY(region, Vec2, count),
        .velocities = REGION_ARRAY(region, Vec2, count),
        .neighbours = REGION_ARRAY(region, Neighbours, count),
        .grid = create_grid(region, count, size, rules),
    };
}

static void sort_into_cells(const Boids *boids)
{
    BoidGrid *grid = boids->grid;
    int cell_count = grid->columns * grid->rows;
    memset(grid->starts, 0, ((size_t)cell_count + 1) * sizeof(int));
    for (int i = 0; i < boids->count; i++) {
        Vec2 from_corner = vec2_add(boids->positions[i], boids->half_size);
        int column = (int)(from_corner.x * grid->cells_per_metre) + 1;
        int row = (int)(from_corner.y * grid->cells_per_metre) + 1;
        grid->cells[i] = row * grid->columns + column;
        grid->starts[grid->cells[i]]++;
    }
    for (int cell = 1; cell <= cell_count; cell++) {
        grid->starts[cell] += grid->starts[cell - 1];
    }
    for (int i = boids->count - 1; i >= 0; i--) {
        int place = --grid->starts[grid->cells[i]];
        grid->boids[place] = i;
        grid->x[place] = boids->positions[i].x;
        grid->y[place] = boids->positions[i].y;
        grid->velocity_x[place] = boids->velocities[i].x;
        grid->velocity_y[place] = boids->velocities[i].y;
    }
}

static inline Floats load(const float *first)
{
    Floats lanes;
    memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

static inline Floats only_where(Flags flags, Floats lanes)
{
    return (Floats)((Flags)lanes & flags);
}

static inline float total(Floats lanes)
{
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

/* Adds what a boid at `from` sees of the four at `first`, but for any at `end` or past it. */
static inline void add_four(Sums *sums, const BoidGrid *grid, Vec2 from, int first, int end)
{
    Floats x = load(grid->x + first) - from.x;
    Floats y = load(grid->y + first) - from.y;
    Floats squared = x * x + y * y;
    Flags in_run = (Flags){0, 1, 2, 3} < end - first;
    Flags seen = in_run & (squared < grid->sight_squared) & (squared > 0);
    x = only_where(seen, x);
    y = only_where(seen, y);
    Floats strength = 1 / (squared + NEAREST_SQUARED) - grid->faintest_push;
    strength = only_where(strength > 0, strength);
    sums->push_x -= x * strength;
    sums->push_y -= y * strength;
    sums->offset_x += x;
    sums->offset_y += y;
    sums->velocity_x += only_where(seen, load(grid->velocity_x + first));
    sums->velocity_y += only_where(seen, load(grid->velocity_y + first));
    sums->count -= seen;
}

static inline Neighbours look_from(const BoidGrid *grid, int attention, int place)
{
    int top_left = grid->cells[grid->boids[place]] - grid->columns - 1;
    int candidates = 0;
    for (int run = 0; run < RUNS; run++) {
        int left = top_left + run * grid->columns;
        candidates += grid->starts[left + 3] - grid->starts[left];
    }
    /* A sample is every so-manyth four, and starts elsewhere at each look, so none stays unseen. */
    int stride = 1;
    int skipped = 0;
    if (candidates > attention) {
        stride = (candidates - 1) / attention + 1;
        skipped = (int)((grid->looks + (unsigned)place) % (unsigned)stride);
    }

    Vec2 from = {grid->x[place], grid->y[place]};
    Sums sums = {0};
    for (int run = 0; run < RUNS; run++) {
        int left = top_left + run * grid->columns;
        int end = grid->starts[left + 3];
        for (int first = grid->starts[left] + skipped * LANES; first < end;
             first += stride * LANES) {
            add_four(&sums, grid, from, first, end);
        }
    }

    int count = sums.count[0] + sums.count[1] + sums.count[2] + sums.count[3];
    if (count == 0) {
        return (Neighbours){.velocity = {grid->velocity_x[place], grid->velocity_y[place]}};
    }
    float share = 1 / (float)count;
    return (Neighbours){
        .push = vec2_scale((Vec2){total(sums.push_x), total(sums.push_y)}, (float)stride),
        .to_centre = vec2_scale((Vec2){total(sums.offset_x), total(sums.offset_y)}, share),
        .velocity = vec2_scale((Vec2){total(sums.velocity_x), total(sums.velocity_y)}, share),
        .count = count,
    };
}

void boids_look(Boids *boids)
{
    sort_into_cells(boids);
    boids->grid->looks++;
    /* A copy, which the compiler can see that no store below changes. */
    const BoidGrid grid = *boids->grid;
    for (int place = 0; place < boids->count; place++) {
        boids->neighbours[grid.boids[place]] = look_from(&grid, boids->rules.attention, place);
    }
}

Vec2 boids_flocking(const Boids *boids, int index)
{
    const BoidRules *rules = &boids->rules;
    const Neighbours *seen = &boids->neighbours[index];
    Vec2 position = boids->positions[index];
    Vec2 velocity = boids->velocities[index];
    Vec2 cruising = vec2_scale(vec2_normalize(velocity), rules->speed);
    Vec2 inward = vec2_subtract(boids_confine(boids, position, EDGE_MARGIN), position);

    Vec2 sum = vec2_scale(seen->push, rules->separation);
    sum = vec2_add_scaled(sum, seen->to_centre, rules->cohesion);
    sum = vec2_add_scaled(sum, vec2_subtract(seen->velocity, velocity), rules->alignment);
    sum = vec2_add_scaled(sum, vec2_subtract(cruising, velocity), SPEED_KEEPING);
    return vec2_add_scaled(sum, inward, EDGE_PUSH);
}

void boids_move(Boids *boids, int index, Vec2 acceleration, float top_speed)
{
    Vec2 velocity = vec2_add_scaled(boids->velocities[index], acceleration, TICK_SECONDS);
    velocity = vec2_limit(velocity, top_speed);
    Vec2 wanted = vec2_add_scaled(boids->positions[index], velocity, TICK_SECONDS);
    Vec2 reached = boids_confine(boids, wanted, 0);
    boids->positions[index] = reached;
    boids->velocities[index] = (Vec2){
        reached.x == wanted.x ? velocity.x : 0,
        reached.y == wanted.y ? velocity.y : 0,
    };
}
