/* Among equally short ways on a grid there is always one that steps diagonally as early as it can,
 * and turns only just past the corner of an obstacle. So each cell stores, for each direction, how
 * far it is to the next cell where such a way could turn (a jump point), and A* visits only those.
 * The technique is known as JPS+. Costs are integers, so equal ways are exactly equal. */
#include "physics/nav_search.h"

#include <stdlib.h>

enum {
    DIRECTIONS = 8, /* From +x toward +y; the odd ones are diagonal. */
    NO_DIRECTION = DIRECTIONS,
    STRAIGHT_COST = 70,
    DIAGONAL_COST = 99,
    LONGEST_JUMP = INT8_MAX
};

static const int STEP_X[DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int STEP_Y[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

typedef struct {
    /* Steps to a jump point, or, negated, the steps that are free when none lies that way. */
    int8_t jumps[DIRECTIONS];
    uint32_t cost;
    uint16_t search;   /* The other fields below `jumps` hold only in this search. */
    uint8_t direction; /* Of the run that reached it... */
    uint8_t steps;     /* ...and its length. */
} Node;

struct NavSearch {
    const NavGrid *grid;
    int offsets[DIRECTIONS];
    Node *nodes;
    int32_t *route;
    uint16_t number;

    uint64_t *heap; /* Keys of the estimated whole cost. */
    int heap_count;
    int heap_capacity;
    uint32_t mirror; /* All ones to reverse the order of cells, for a search from the far half. */

    int goal_column;
    int goal_row;
    uint64_t nearest; /* The key of the cell with the least estimate of what is left. */
};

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
static void measure_jumps(NavSearch *search, int direction)
{
    const int32_t *areas = search->grid->areas;
    int count = search->grid->cell_count;
    Node *nodes = search->nodes;
    int ahead = search->offsets[direction];
    bool is_diagonal = direction % 2 == 1;
    int left_turn = turned(direction, is_diagonal ? -1 : -2);
    int right_turn = turned(direction, is_diagonal ? 1 : 2);
    int left = search->offsets[left_turn];
    int right = search->offsets[right_turn];

    for (int i = 0; i < count; i++) {
        int cell = ahead > 0 ? count - 1 - i : i;
        int next = cell + ahead;
        if (!areas[cell] || !areas[next]) {
            continue;
        }
        const int8_t *onward = nodes[next].jumps;
        if (!is_diagonal) {
            bool passes_corner = (!areas[cell + left] && areas[next + left]) ||
                                 (!areas[cell + right] && areas[next + right]);
            nodes[cell].jumps[direction] = extend_jump(onward[direction], passes_corner);
        } else if (areas[cell + left] && areas[cell + right]) {
            bool sees_jump_point = onward[left_turn] > 0 || onward[right_turn] > 0;
            nodes[cell].jumps[direction] = extend_jump(onward[direction], sees_jump_point);
        }
    }
}

NavSearch *nav_search_create(const NavGrid *grid, Region *region)
{
    NavSearch *search = REGION_NEW(region, NavSearch);
    search->grid = grid;
    search->nodes = REGION_ARRAY(region, Node, grid->cell_count);
    search->route = REGION_ARRAY(region, int32_t, grid->cell_count);
    search->heap_capacity = grid->cell_count + DIRECTIONS;
    search->heap = REGION_ARRAY(region, uint64_t, search->heap_capacity);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        search->offsets[direction] = STEP_Y[direction] * grid->columns + STEP_X[direction];
    }
    for (int straight = 0; straight < DIRECTIONS; straight += 2) {
        measure_jumps(search, straight);
    }
    for (int diagonal = 1; diagonal < DIRECTIONS; diagonal += 2) {
        measure_jumps(search, diagonal);
    }
    return search;
}

static void heap_place(uint64_t *heap, int at, uint64_t key)
{
    while (at > 0 && heap[(at - 1) / 2] > key) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at] = key;
}

static uint64_t heap_take(NavSearch *search)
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

static Place place_of(const NavSearch *search, int cell, uint32_t cost)
{
    int columns = search->grid->columns;
    return (Place){cell, search->goal_column - cell % columns, search->goal_row - cell / columns,
                   cost};
}

/* Orders cells by a cost, and then by their numbers. */
static uint64_t key_of(const NavSearch *search, uint32_t cost, int cell)
{
    return (uint64_t)cost << 32 | ((uint32_t)cell ^ search->mirror);
}

static int cell_in(const NavSearch *search, uint64_t key)
{
    return (int)((uint32_t)key ^ search->mirror);
}

static void reach(NavSearch *search, Place place, int direction, int steps)
{
    Node *node = &search->nodes[place.cell];
    if (node->search == search->number && node->cost <= place.cost) {
        return;
    }
    node->search = search->number;
    node->cost = place.cost;
    node->direction = (uint8_t)direction;
    node->steps = (uint8_t)steps;
    uint32_t estimate = estimate_cost(place.across, place.down);
    uint64_t nearness = key_of(search, estimate, place.cell);
    search->nearest = nearness < search->nearest ? nearness : search->nearest;
    heap_place(search->heap, search->heap_count++,
               key_of(search, place.cost + estimate, place.cell));
}

/* Goes to the next jump point, or stops short of it in line with the goal. */
static void jump(NavSearch *search, Place from, int direction)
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
    int steps = (int)search->nodes[from.cell].jumps[direction];
    if (to_goal > 0 && to_goal <= abs(steps)) {
        steps = to_goal;
    }
    if (steps > 0) {
        Place to = {from.cell + steps * search->offsets[direction], from.across - steps * x,
                    from.down - steps * y,
                    from.cost + (uint32_t)steps * (is_diagonal ? DIAGONAL_COST : STRAIGHT_COST)};
        reach(search, to, direction, steps);
    }
}

static void expand(NavSearch *search, Place place)
{
    int arrival = search->nodes[place.cell].direction;
    if (arrival == NO_DIRECTION) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            jump(search, place, direction);
        }
        return;
    }
    jump(search, place, arrival);
    int behind = place.cell - search->offsets[arrival];
    for (int side = -1; side <= 1; side += 2) {
        int sideways = turned(arrival, 2 * side);
        if (arrival % 2 == 1) {
            jump(search, place, turned(arrival, side));
        } else if (search->grid->areas[behind + search->offsets[sideways]] == NAV_BLOCKED) {
            jump(search, place, turned(arrival, side));
            jump(search, place, sideways);
        }
    }
}

static void begin(NavSearch *search, int start, int goal)
{
    const NavGrid *grid = search->grid;
    if (++search->number == 0) {
        for (int cell = 0; cell < grid->cell_count; cell++) {
            search->nodes[cell].search = 0;
        }
        search->number = 1;
    }
    int middle = grid->cell_count / 2;
    search->mirror = (start == middle ? goal : start) > middle ? UINT32_MAX : 0;
    search->heap_count = 0;
    search->goal_column = goal % grid->columns;
    search->goal_row = goal / grid->columns;
    search->nearest = UINT64_MAX;
    reach(search, place_of(search, start, 0), NO_DIRECTION, 0);
}

/* Written from the end of the array backward. A cell in the middle of a run is left out. */
static NavRoute trace_route(NavSearch *search, int last)
{
    int32_t *end = search->route + search->grid->cell_count;
    int32_t *first = end;
    int onward = -1;
    int cost = 0;
    for (int cell = last; onward != NO_DIRECTION;) {
        const Node *node = &search->nodes[cell];
        if (node->direction != onward) {
            *--first = cell;
        }
        onward = node->direction;
        cost += node->steps * (onward % 2 == 1 ? DIAGONAL_COST : STRAIGHT_COST);
        cell -= node->steps * search->offsets[onward % DIRECTIONS];
    }
    float length = (float)cost * search->grid->cell_size / STRAIGHT_COST;
    return (NavRoute){.cells = first, .count = (int)(end - first), .length = length};
}

NavRoute nav_search_run(NavSearch *search, int start, int goal, int max_expansions)
{
    begin(search, start, goal);
    int expansions = 0;
    while (expansions < max_expansions && search->heap_count > 0 &&
           search->heap_count + DIRECTIONS <= search->heap_capacity) {
        uint64_t key = heap_take(search);
        int cell = cell_in(search, key);
        if (cell == goal) {
            break;
        }
        Place place = place_of(search, cell, search->nodes[cell].cost);
        bool is_outdated = place.cost + estimate_cost(place.across, place.down) < key >> 32;
        if (!is_outdated) {
            expand(search, place);
            expansions++;
        }
    }
    NavRoute route = trace_route(search, cell_in(search, search->nearest));
    route.expansions = expansions;
    return route;
}
