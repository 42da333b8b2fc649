/* Among equally short ways on a grid there is always one that steps diagonally as early as it can,
 * and turns only just past the corner of an obstacle. So each cell stores, for each direction, how
 * far it is to the next cell where such a way could turn (a jump point), and A* visits only those.
 * The technique is known as JPS+. Costs are integers, so equal ways are exactly equal. */
#include "physics/nav_search.h"

#include <stdlib.h>
#include <string.h>

#define GOLDEN_RATIO UINT32_C(0x9E3779B9)

enum {
    DIRECTIONS = 8, /* From +x toward +y; the odd ones are diagonal. */
    NO_DIRECTION = DIRECTIONS,
    MOST_SUCCESSORS = 5, /* Of any cell but the first. */
    STRAIGHT_COST = 70,
    DIAGONAL_COST = 99,
    LONGEST_JUMP = INT8_MAX
};

static const int STEP_X[DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int STEP_Y[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

/* Steps to a jump point, or, negated, the steps that are free when none lies that way. */
typedef int8_t CellJumps[DIRECTIONS];

struct NavJumps {
    const NavGrid *grid;
    int offsets[DIRECTIONS];
    CellJumps *cells;
};

/* A cell that a search has reached. */
typedef struct {
    int32_t cell;
    uint32_t cost;
    uint8_t direction; /* Of the run that reached it... */
    uint8_t steps;     /* ...and its length. */
} Node;

/* A search reaches few cells, so it keeps them in a hash table that stays in the cache. */
typedef struct {
    const NavJumps *jumps;
    Node *nodes;
    int node_count;
    int32_t *slots; /* A node's index plus one, or 0. */
    int slot_bits;
    int32_t *route_end;

    uint64_t *heap; /* Keys of the estimated whole cost. */
    int heap_count;
    int heap_capacity;
    uint32_t mirror; /* All ones to reverse the order of cells, for a search from the far half. */

    int goal_column;
    int goal_row;
    uint64_t nearest; /* The key of the cell with the least estimate of what is left. */
} Search;

static int turned(int direction, int eighths)
{
    return (direction + eighths) & (DIRECTIONS - 1);
}

static int8_t extend_jump(int next_jump, bool next_is_jump_point)
{
    if (next_is_jump_point || abs(next_jump) == LONGEST_JUMP) {
        return 1;
    }
    return (int8_t)(next_jump > 0 ? next_jump + 1 : next_jump - 1);
}

/* Runs against the direction, so that each cell builds on the next one. */
static void measure_jumps(NavJumps *jumps, int direction)
{
    const int32_t *areas = jumps->grid->areas;
    int count = jumps->grid->cell_count;
    CellJumps *cells = jumps->cells;
    int ahead = jumps->offsets[direction];
    bool is_diagonal = direction % 2 == 1;
    int left_turn = turned(direction, is_diagonal ? -1 : -2);
    int right_turn = turned(direction, is_diagonal ? 1 : 2);
    int left = jumps->offsets[left_turn];
    int right = jumps->offsets[right_turn];

    for (int i = 0; i < count; i++) {
        int cell = ahead > 0 ? count - 1 - i : i;
        int next = cell + ahead;
        if (!areas[cell] || !areas[next]) {
            continue;
        }
        const int8_t *onward = cells[next];
        if (!is_diagonal) {
            bool passes_corner = (!areas[cell + left] && areas[next + left]) ||
                                 (!areas[cell + right] && areas[next + right]);
            cells[cell][direction] = extend_jump(onward[direction], passes_corner);
        } else if (areas[cell + left] && areas[cell + right]) {
            bool sees_jump_point = onward[left_turn] > 0 || onward[right_turn] > 0;
            cells[cell][direction] = extend_jump(onward[direction], sees_jump_point);
        }
    }
}

const NavJumps *nav_jumps_create(const NavGrid *grid, Region *region)
{
    NavJumps *jumps = REGION_NEW(region, NavJumps);
    jumps->grid = grid;
    jumps->cells = REGION_ARRAY(region, CellJumps, grid->cell_count);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        jumps->offsets[direction] = STEP_Y[direction] * grid->columns + STEP_X[direction];
    }
    for (int straight = 0; straight < DIRECTIONS; straight += 2) {
        measure_jumps(jumps, straight);
    }
    for (int diagonal = 1; diagonal < DIRECTIONS; diagonal += 2) {
        measure_jumps(jumps, diagonal);
    }
    return jumps;
}

/* The slot that has a cell's node, or the empty one where it belongs. */
static int32_t *slot_of(const Search *search, int cell)
{
    uint32_t slot = (uint32_t)cell * GOLDEN_RATIO >> (32 - search->slot_bits);
    while (search->slots[slot] && search->nodes[search->slots[slot] - 1].cell != cell) {
        slot = (slot + 1) & ((1u << search->slot_bits) - 1);
    }
    return &search->slots[slot];
}

static const Node *node_of(const Search *search, int cell)
{
    return &search->nodes[*slot_of(search, cell) - 1];
}

static void heap_place(uint64_t *heap, int at, uint64_t key)
{
    while (at > 0 && heap[(at - 1) / 2] > key) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at] = key;
}

static uint64_t heap_take(Search *search)
{
    uint64_t *heap = search->heap;
    uint64_t least = heap[0];
    int count = --search->heap_count;
    int at = 0;
    for (int child = 1; child < count; child = 2 * at + 1) {
        child += heap[child + 1] < heap[child];
        heap[at] = heap[child];
        at = child;
    }
    heap_place(heap, at, heap[count]);
    return least;
}

static uint32_t estimate_cost(int across, int down)
{
    int diagonal = min_int(abs(across), abs(down));
    int straight = max_int(abs(across), abs(down)) - diagonal;
    return (uint32_t)(diagonal * DIAGONAL_COST + straight * STRAIGHT_COST);
}

/* A cell as the search stands on it. */
typedef struct {
    int cell;
    int across; /* To the goal. */
    int down;
    uint32_t cost;
} Place;

static Place place_of(const Search *search, int cell, uint32_t cost)
{
    int columns = search->jumps->grid->columns;
    return (Place){cell, search->goal_column - cell % columns, search->goal_row - cell / columns,
                   cost};
}

/* Orders cells by a cost, and then by their numbers. */
static uint64_t key_of(const Search *search, uint32_t cost, int cell)
{
    return (uint64_t)cost << 32 | ((uint32_t)cell ^ search->mirror);
}

static int cell_in(const Search *search, uint64_t key)
{
    return (int)((uint32_t)key ^ search->mirror);
}

static void reach(Search *search, Place place, int direction, int steps)
{
    int32_t *slot = slot_of(search, place.cell);
    if (*slot == 0) {
        *slot = ++search->node_count;
    } else if (search->nodes[*slot - 1].cost <= place.cost) {
        return;
    }
    search->nodes[*slot - 1] = (Node){place.cell, place.cost, (uint8_t)direction, (uint8_t)steps};
    uint32_t estimate = estimate_cost(place.across, place.down);
    uint64_t nearness = key_of(search, estimate, place.cell);
    search->nearest = nearness < search->nearest ? nearness : search->nearest;
    heap_place(search->heap, search->heap_count++,
               key_of(search, place.cost + estimate, place.cell));
}

/* Goes to the next jump point, or stops short of it in line with the goal. */
static void jump(Search *search, Place from, int direction)
{
    int x = STEP_X[direction];
    int y = STEP_Y[direction];
    bool is_diagonal = direction % 2 == 1;
    int to_goal = 0;
    if (is_diagonal) {
        to_goal = min_int(from.across * x, from.down * y);
    } else if (from.across * y == from.down * x) {
        to_goal = from.across * x + from.down * y;
    }
    int steps = (int)search->jumps->cells[from.cell][direction];
    if (to_goal > 0 && to_goal <= abs(steps)) {
        steps = to_goal;
    }
    if (steps > 0) {
        Place to = {from.cell + steps * search->jumps->offsets[direction], from.across - steps * x,
                    from.down - steps * y,
                    from.cost + (uint32_t)steps * (is_diagonal ? DIAGONAL_COST : STRAIGHT_COST)};
        reach(search, to, direction, steps);
    }
}

static void expand(Search *search, Place place, int arrival)
{
    if (arrival == NO_DIRECTION) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            jump(search, place, direction);
        }
        return;
    }
    jump(search, place, arrival);
    int behind = place.cell - search->jumps->offsets[arrival];
    for (int side = -1; side <= 1; side += 2) {
        int sideways = turned(arrival, 2 * side);
        if (arrival % 2 == 1) {
            jump(search, place, turned(arrival, side));
        } else if (search->jumps->grid->areas[behind + search->jumps->offsets[sideways]] ==
                   NAV_BLOCKED) {
            jump(search, place, turned(arrival, side));
            jump(search, place, sideways);
        }
    }
}

static int most_nodes(const NavJumps *jumps, int max_expansions)
{
    int64_t reachable = 1 + DIRECTIONS + (int64_t)MOST_SUCCESSORS * max_int(max_expansions - 1, 0);
    return reachable < jumps->grid->cell_count ? (int)reachable : jumps->grid->cell_count;
}

/* The table is never more than half full. */
static int slot_bits_for(int nodes)
{
    int bits = 1;
    while (1 << bits < 2 * nodes) {
        bits++;
    }
    return bits;
}

size_t nav_search_words(const NavJumps *jumps, int max_expansions)
{
    int nodes = most_nodes(jumps, max_expansions);
    size_t bytes = (size_t)nodes * (sizeof(Node) + sizeof(int32_t)) +
                   (sizeof(int32_t) << slot_bits_for(nodes));
    return (size_t)nodes + DIRECTIONS + (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

/* A workspace holds the heap, the nodes, the route and the slots, in that order. */
static Search lay_out(const NavJumps *jumps, int max_expansions, uint64_t *workspace)
{
    int nodes = most_nodes(jumps, max_expansions);
    Search search = {.jumps = jumps, .heap_capacity = nodes + DIRECTIONS};
    search.heap = workspace;
    search.nodes = (Node *)(workspace + search.heap_capacity);
    search.route_end = (int32_t *)(search.nodes + nodes) + nodes;
    search.slots = search.route_end;
    search.slot_bits = slot_bits_for(nodes);
    memset(search.slots, 0, sizeof(int32_t) << search.slot_bits);
    return search;
}

static void begin(Search *search, int start, int goal)
{
    const NavGrid *grid = search->jumps->grid;
    int middle = grid->cell_count / 2;
    search->mirror = (start == middle ? goal : start) > middle ? UINT32_MAX : 0;
    search->goal_column = goal % grid->columns;
    search->goal_row = goal / grid->columns;
    search->nearest = UINT64_MAX;
    reach(search, place_of(search, start, 0), NO_DIRECTION, 0);
}

/* Written from the end of the array backward. A cell in the middle of a run is left out. */
static NavRoute trace_route(Search *search, int last)
{
    int32_t *end = search->route_end;
    int32_t *first = end;
    int onward = -1;
    int cost = 0;
    for (int cell = last; onward != NO_DIRECTION;) {
        const Node *node = node_of(search, cell);
        if (node->direction != onward) {
            *--first = cell;
        }
        onward = node->direction;
        cost += node->steps * (onward % 2 == 1 ? DIAGONAL_COST : STRAIGHT_COST);
        cell -= node->steps * search->jumps->offsets[onward % DIRECTIONS];
    }
    float length = (float)cost * search->jumps->grid->cell_size / STRAIGHT_COST;
    return (NavRoute){.cells = first, .count = (int)(end - first), .length = length};
}

NavRoute nav_search_run(const NavJumps *jumps, NavTrip trip, uint64_t *workspace)
{
    Search search = lay_out(jumps, trip.max_expansions, workspace);
    begin(&search, trip.start, trip.goal);
    int expansions = 0;
    while (expansions < trip.max_expansions && search.heap_count > 0 &&
           search.heap_count + DIRECTIONS <= search.heap_capacity) {
        uint64_t key = heap_take(&search);
        int cell = cell_in(&search, key);
        if (cell == trip.goal) {
            break;
        }
        const Node *node = node_of(&search, cell);
        Place place = place_of(&search, cell, node->cost);
        bool is_outdated = place.cost + estimate_cost(place.across, place.down) < key >> 32;
        if (!is_outdated) {
            expand(&search, place, node->direction);
            expansions++;
        }
    }
    NavRoute route = trace_route(&search, cell_in(&search, search.nearest));
    route.expansions = expansions;
    return route;
}
