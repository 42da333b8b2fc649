#include "ai/spatial/flood.h"

#define DIAGONAL 1.41421356f

Flood flood_create(Flood flood, Region *region)
{
    int count = flood.grid->cell_count;
    flood.costs = REGION_ARRAY(region, float, count);
    flood.parents = REGION_ARRAY(region, int32_t, count);
    flood.heap = REGION_ARRAY(region, int32_t, count);
    flood.heap_places = REGION_ARRAY(region, int32_t, count);
    for (int cell = 0; cell < count; cell++) {
        flood.costs[cell] = INFINITY;
        flood.heap_places[cell] = -1;
    }
    return flood;
}

static bool is_cheaper(const Flood *flood, int cell, int other)
{
    return flood->costs[cell] != flood->costs[other] ? flood->costs[cell] < flood->costs[other]
                                                     : cell < other;
}

static void put(Flood *flood, int place, int cell)
{
    flood->heap[place] = cell;
    flood->heap_places[cell] = place;
}

static void reach(Flood *flood, int cell, int parent, float cost)
{
    if (cost >= flood->costs[cell]) {
        return;
    }
    flood->costs[cell] = cost;
    flood->parents[cell] = parent;
    int hole = flood->heap_places[cell] >= 0 ? flood->heap_places[cell] : flood->heap_count++;
    for (; hole > 0 && is_cheaper(flood, cell, flood->heap[(hole - 1) / 2]);
         hole = (hole - 1) / 2) {
        put(flood, hole, flood->heap[(hole - 1) / 2]);
    }
    put(flood, hole, cell);
}

void flood_add_source(Flood *flood, int cell)
{
    reach(flood, cell, -1, 0);
}

static int take_cheapest(Flood *flood)
{
    int cheapest = flood->heap[0];
    int last = flood->heap[--flood->heap_count];
    int hole = 0;
    for (int child = 1; child < flood->heap_count; child = 2 * hole + 1) {
        child += child + 1 < flood->heap_count &&
                 is_cheaper(flood, flood->heap[child + 1], flood->heap[child]);
        if (!is_cheaper(flood, flood->heap[child], last)) {
            break;
        }
        put(flood, hole, flood->heap[child]);
        hole = child;
    }
    put(flood, hole, last);
    flood->heap_places[cheapest] = -1;
    return cheapest;
}

static void step(Flood *flood, int from, int to, float cells)
{
    if (flood->is_open[to]) {
        reach(flood, to, from,
              flood->costs[from] +
                  cells * flood->grid->cell_size * (flood->terrain ? flood->terrain[to] : 1));
    }
}

int flood_next(Flood *flood)
{
    if (flood->heap_count == 0) {
        return -1;
    }
    int cell = take_cheapest(flood);
    const int sides[] = {1, flood->grid->columns, -1, -flood->grid->columns, 1};
    for (int i = 0; i < 4; i++) {
        step(flood, cell, cell + sides[i], 1);
        if (flood->takes_diagonals && flood->is_open[cell + sides[i]] &&
            flood->is_open[cell + sides[i + 1]]) {
            step(flood, cell, cell + sides[i] + sides[i + 1], DIAGONAL);
        }
    }
    return cell;
}
