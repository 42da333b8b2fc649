#include "ai/goap/search.h"

#include "base/hash.h"

/* For a path, an estimate and the extra for greed alike, so that their sum fits. */
#define HEAVIEST (INT64_C(1) << 61)

#define UNREACHED INT64_MAX

enum {
    FIRST_SLOTS = 64,
    DETOUR_STEPS = 8, /* How much worse a greedy search rates a step that is not in the sketch. */
    /* A slot has a node's number, from 1, under the top bits of its hash. */
    NUMBER_MASK = (1 << 24) - 1,
};

typedef enum {
    ESTIMATE_INHERITED,
    ESTIMATE_GLIMPSED, /* Raised by a labelling that was cut short. */
    ESTIMATE_COMPLETE,
} EstimateStage;

typedef struct {
    int64_t weight; /* Of the lightest known path to it. */
    int64_t estimate;
    int parent;
    GoapLandmarkSet landmarks;
    uint32_t hash;
    uint16_t taken; /* The operator from its parent. */
    uint8_t stage;
    bool is_closed;
    uint64_t state[];
} Node;

/* ---- Nodes ---- */

static Node *node_at(const GoapSearch *search, int index)
{
    return (Node *)(search->nodes + (size_t)index * search->node_size);
}

static uint32_t slot_value(uint32_t hash, int index)
{
    return (hash & ~(uint32_t)NUMBER_MASK) | (uint32_t)(index + 1);
}

static void spread_slots(GoapSearch *search, uint32_t slot_count)
{
    search->slot_mask = slot_count - 1;
    memset(search->slots, 0, slot_count * sizeof *search->slots);
    for (int i = 0; i < search->node_count; i++) {
        uint32_t hash = node_at(search, i)->hash;
        uint32_t at = hash & search->slot_mask;
        while (search->slots[at]) {
            at = (at + 1) & search->slot_mask;
        }
        search->slots[at] = slot_value(hash, i);
    }
}

static bool same_state(const uint64_t *a, const uint64_t *b, int word_count)
{
    uint64_t difference = 0;
    for (int i = 0; i < word_count; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference == 0;
}

/* The slot of the node with that state, or the empty one where it would go. */
static inline uint32_t *slot_for(const GoapSearch *search, const uint64_t *state, uint32_t hash)
{
    int word_count = search->definition.task->word_count;
    uint32_t at = hash & search->slot_mask;
    for (; search->slots[at]; at = (at + 1) & search->slot_mask) {
        int index = (int)(search->slots[at] & NUMBER_MASK) - 1;
        if (search->slots[at] == slot_value(hash, index) &&
            same_state(node_at(search, index)->state, state, word_count)) {
            break;
        }
    }
    return &search->slots[at];
}

/* The node with the state that has been written just past the last. If there is none, it is that
 * one, which is then counted. */
static inline int find_or_add(GoapSearch *search)
{
    Node *fresh = node_at(search, search->node_count);
    uint64_t mixed = HASH_START;
    for (int i = 0; i < search->definition.task->word_count; i++) {
        mixed = hash_word(mixed, fresh->state[i]);
    }
    uint32_t hash = (uint32_t)((mixed * HASH_START) >> 32);
    uint32_t *slot = slot_for(search, fresh->state, hash);
    if (*slot) {
        return (int)(*slot & NUMBER_MASK) - 1;
    }
    *fresh = (Node){.weight = UNREACHED, .hash = hash};
    *slot = slot_value(hash, search->node_count++);
    if (2 * (uint32_t)search->node_count > search->slot_mask) {
        spread_slots(search, 2 * (search->slot_mask + 1));
    }
    return search->node_count - 1;
}

int goap_search_overlap(const GoapSearch *search, const GoapSearch *other, int sample_size)
{
    int count = 0;
    for (int i = 0; i < sample_size; i++) {
        const Node *node = node_at(search, (2 * i + 1) * search->node_count / (2 * sample_size));
        count += *slot_for(other, node->state, node->hash) != 0;
    }
    return count;
}

double goap_search_closed_part(const GoapSearch *search)
{
    return 1 - (double)min_int(search->open.count, search->node_count) / search->node_count;
}

static int64_t key_of(const GoapSearch *search, const Node *node)
{
    if (search->definition.kind == GOAP_SEARCH_GREEDY) {
        return node->estimate;
    }
    int64_t key = node->weight + node->estimate;
    if (search->definition.greed > 0) {
        double extra = search->definition.greed * (double)node->estimate;
        key += extra < (double)HEAVIEST ? (int64_t)extra : HEAVIEST;
    }
    return key;
}

/* Among equal keys, the nearest to the goal goes first, and then the oldest, so that free actions
 * cannot lead the search away for ever. The bits of a positive float sort as it does. */
static GoapEntry entry_for(const GoapSearch *search, int index)
{
    const Node *node = node_at(search, index);
    float estimate = (float)node->estimate;
    uint32_t bits;
    memcpy(&bits, &estimate, sizeof bits);
    return (GoapEntry){key_of(search, node), (uint64_t)bits << 32 | (uint32_t)index};
}

static bool is_of_interest(const GoapSearch *search, const Node *node)
{
    return node->estimate != GOAP_DEAD_END && node->weight + node->estimate < search->ceiling;
}

/* ---- Starting ---- */

static bool start_estimates(GoapSearch *search, GoapScratch *scratch, GoapEffort *effort)
{
    bool is_greedy = search->definition.kind == GOAP_SEARCH_GREEDY;
    const GoapTask *task = search->definition.task;
    const GoapRelaxation *relaxation = search->definition.relaxation;
    int64_t *weights = GOAP_TAKE(scratch, int64_t, task->operator_count);
    if (!weights) {
        return false;
    }
    for (int i = 0; i < task->operator_count; i++) {
        weights[i] = is_greedy ? 1 : task->operators[i].weight;
    }
    return goap_shortfall_start(&search->shortfall, relaxation, weights, scratch, effort) &&
           (is_greedy ? goap_sketch_start(&search->sketch, relaxation, scratch)
                      : goap_landmarks_start(&search->landmarks, relaxation, weights,
                                             goap_take_share(scratch, 3)));
}

static bool divide_memory(GoapSearch *search, GoapScratch scratch)
{
    search->node_size =
        sizeof(Node) + (size_t)search->definition.task->word_count * sizeof(uint64_t);
    /* A node has from two to four slots, and may be in the heap more than once. */
    size_t each = search->node_size + 4 * sizeof(uint32_t) + sizeof(GoapEntry);
    search->node_capacity = (int)goap_min((int64_t)(scratch.left / each), NUMBER_MASK);
    size_t slot_count = FIRST_SLOTS;
    while (slot_count < 2 * (size_t)search->node_capacity) {
        slot_count *= 2;
    }
    search->slots = GOAP_TAKE(&scratch, uint32_t, slot_count);
    search->nodes = goap_take(&scratch, (size_t)search->node_capacity, search->node_size);
    search->open_capacity =
        (int)goap_min((int64_t)(scratch.left / sizeof(GoapEntry)), INT32_MAX / 2);
    search->open = (GoapHeap){GOAP_TAKE(&scratch, GoapEntry, search->open_capacity)};
    return !scratch.is_spent && search->node_capacity > 1 && search->open_capacity > 1;
}

void goap_search_start(GoapSearch *search, const GoapSearchDefinition *definition,
                       GoapScratch scratch, GoapEffort *effort)
{
    search->definition = *definition;
    search->state = GOAP_SEARCH_FULL;
    search->ceiling = GOAP_DEAD_END;
    search->least_dropped = GOAP_DEAD_END;
    search->bound = 0;
    search->node_count = 0;
    search->is_stubborn = definition->kind != GOAP_SEARCH_BLIND &&
                          goap_stubborn_start(&search->stubborn, definition->task,
                                              definition->start, &scratch, effort);
    if ((definition->kind != GOAP_SEARCH_BLIND && !start_estimates(search, &scratch, effort)) ||
        !divide_memory(search, scratch)) {
        return;
    }
    search->state = GOAP_SEARCH_UNDER_WAY;
    spread_slots(search, FIRST_SLOTS);
    Node *root = node_at(search, 0);
    memcpy(root->state, definition->start, search->node_size - sizeof(Node));
    find_or_add(search);
    root->weight = 0;
    root->parent = GOAP_NONE;
    root->stage = ESTIMATE_GLIMPSED;
    goap_heap_push(&search->open, entry_for(search, 0));
}

/* ---- Expanding ---- */

typedef struct {
    GoapSearch *search;
    GoapEffort *effort;
    const Node *parent;
    int index;
    int64_t shares; /* Of the parent's landmarks. */
} Expansion;

static int64_t first_estimate(const Expansion *expansion, const Node *child, int taken)
{
    GoapSearch *search = expansion->search;
    const GoapTask *task = search->definition.task;
    if (search->definition.kind == GOAP_SEARCH_BLIND) {
        return goap_guard_holds(&task->goal, child->state) ? 0 : task->lightest;
    }
    if (search->definition.kind == GOAP_SEARCH_GREEDY) {
        return expansion->parent->estimate + (search->sketch.is_used[taken] ? 0 : DETOUR_STEPS);
    }
    int64_t inherited = expansion->shares - goap_landmarks_share(&search->landmarks, taken) +
                        goap_shortfall_weight(&search->shortfall, child->state, expansion->effort);
    int64_t step = task->operators[taken].weight;
    return goap_min(goap_max(inherited, expansion->parent->estimate - step), HEAVIEST);
}

static void reach_child(const Expansion *expansion, int index, int taken, int64_t weight)
{
    GoapSearch *search = expansion->search;
    Node *child = node_at(search, index);
    GoapSearchKind kind = search->definition.kind;
    bool is_lighter =
        kind == GOAP_SEARCH_GREEDY ? child->weight == UNREACHED : weight < child->weight;
    bool may_inherit_more = kind == GOAP_SEARCH_INFORMED && weight == child->weight &&
                            child->stage == ESTIMATE_INHERITED;
    if (!is_lighter && !may_inherit_more) {
        return;
    }
    int64_t estimate = first_estimate(expansion, child, taken);
    if (is_lighter || estimate > child->estimate) {
        child->parent = expansion->index;
        child->taken = (uint16_t)taken;
        child->weight = weight;
        child->estimate = goap_max(child->estimate, estimate);
    }
    if (is_lighter && is_of_interest(search, child)) {
        child->is_closed = false;
        goap_heap_push(&search->open, entry_for(search, index));
        expansion->effort->work += 50;
    }
}

static void add_child(const Expansion *expansion, int taken)
{
    GoapSearch *search = expansion->search;
    const GoapTask *task = search->definition.task;
    const GoapCounter *windows = search->definition.windows;
    const GoapOperator *own = &task->operators[taken];
    /* One node and one entry stay free: for the state below, and for a node that is put back. */
    if (search->node_count + 1 >= search->node_capacity ||
        search->open.count + 1 >= search->open_capacity) {
        search->state = GOAP_SEARCH_FULL;
        return;
    }
    uint64_t *state = node_at(search, search->node_count)->state;
    for (int i = 0; i < task->word_count; i++) {
        state[i] = expansion->parent->state[i];
    }
    bool is_exact = goap_operate(task, windows ? windows : task->counters, own, state);
    int64_t weight = expansion->parent->weight + own->weight;
    if ((!is_exact && !windows) || weight > HEAVIEST) {
        search->least_dropped = goap_min(search->least_dropped, weight);
        return;
    }
    expansion->effort->work += 24 + 3 * task->word_count;
    reach_child(expansion, find_or_add(search), taken, weight);
}

static void try_watchers(const Expansion *expansion, int bit)
{
    const GoapTask *task = expansion->search->definition.task;
    for (int i = task->first_watcher[bit]; i != GOAP_NONE; i = task->operators[i].next_watcher) {
        const GoapGuard *guard = &task->operators[i].guard;
        expansion->effort->work += 2 + guard->check_count;
        if (goap_guard_holds(guard, expansion->parent->state)) {
            add_child(expansion, i);
        }
    }
}

static void try_all(const Expansion *expansion)
{
    const GoapTask *task = expansion->search->definition.task;
    const uint64_t *state = expansion->parent->state;
    for (int word = 0; word < task->bit_word_count; word++) {
        for (uint64_t bits = state[word] & task->watched[word]; bits; bits &= bits - 1) {
            try_watchers(expansion, 64 * word + __builtin_ctzll(bits));
        }
    }
    try_watchers(expansion, 64 * task->bit_word_count);
}

static void try_stubborn_set(const Expansion *expansion)
{
    GoapOperatorSet chosen = goap_stubborn_choose(&expansion->search->stubborn,
                                                  expansion->parent->state, expansion->effort);
    for (; chosen; chosen &= chosen - 1) {
        add_child(expansion, __builtin_ctzll(chosen));
    }
}

static void expand(GoapSearch *search, int index, GoapEffort *effort)
{
    Node *node = node_at(search, index);
    Expansion expansion = {search, effort, node, index};
    node->is_closed = true;
    effort->expanded++;
    if (search->definition.kind == GOAP_SEARCH_INFORMED) {
        expansion.shares = goap_landmarks_inherit(&search->landmarks, node->landmarks, GOAP_NONE);
    } else if (search->definition.kind == GOAP_SEARCH_GREEDY) {
        node->estimate = goap_sketch_draw(&search->sketch, node->state, effort);
        if (node->estimate == GOAP_DEAD_END) {
            return;
        }
        node->estimate += goap_shortfall_weight(&search->shortfall, node->state, effort);
    }
    if (search->is_stubborn) {
        try_stubborn_set(&expansion);
    } else {
        try_all(&expansion);
    }
}

/* ---- Running ---- */

/* Most states turn out worse than they seemed, and never come to the front again. So the first
 * look at one goes only as far as it takes to show that. */
static void improve_estimate(GoapSearch *search, Node *node, GoapEffort *effort)
{
    GoapLandmarkSet set = node->parent == GOAP_NONE ? 0 : node_at(search, node->parent)->landmarks;
    int64_t known = goap_landmarks_inherit(&search->landmarks, set, node->taken) +
                    goap_shortfall_weight(&search->shortfall, node->state, effort);
    int64_t enough =
        node->stage == ESTIMATE_INHERITED ? goap_max(node->estimate - known, 0) : GOAP_DEAD_END;
    GoapCuts cuts = goap_landmarks_complete(&search->landmarks, node->state, enough, effort);
    node->stage = cuts.is_complete ? ESTIMATE_COMPLETE : ESTIMATE_GLIMPSED;
    node->landmarks = cuts.set;
    node->estimate = cuts.weight == GOAP_DEAD_END
                         ? GOAP_DEAD_END
                         : goap_clamp(known + cuts.weight, node->estimate, HEAVIEST);
}

/* Some state on a lightest path is always open, with a key of at most (1 + greed) times that. */
static void raise_bound(GoapSearch *search, int64_t key)
{
    if (search->definition.kind == GOAP_SEARCH_GREEDY) {
        return;
    }
    if (search->definition.greed > 0) {
        key = (int64_t)((double)key / (1 + search->definition.greed) * (1 - 0x1p-50));
    }
    search->bound = goap_max(search->bound, goap_min(key, search->least_dropped));
}

static void take_next(GoapSearch *search, GoapEffort *effort)
{
    GoapEntry entry = goap_heap_pop(&search->open);
    int index = (int)(entry.order & UINT32_MAX);
    Node *node = node_at(search, index);
    if (node->is_closed || !is_of_interest(search, node)) {
        return;
    }
    raise_bound(search, entry.key);
    if (key_of(search, node) > entry.key) {
        goap_heap_push(&search->open, entry_for(search, index));
    } else if (goap_guard_holds(&search->definition.task->goal, node->state)) {
        search->last = index;
        search->state = GOAP_SEARCH_FOUND;
    } else if (search->definition.kind == GOAP_SEARCH_INFORMED &&
               node->stage != ESTIMATE_COMPLETE) {
        improve_estimate(search, node, effort);
        if (is_of_interest(search, node)) {
            goap_heap_push(&search->open, entry_for(search, index));
        }
        if (index == 0) {
            search->bound = goap_max(search->bound, node->estimate);
        }
    } else if (effort->expanded < effort->max_expanded) {
        expand(search, index, effort);
    } else {
        goap_heap_push(&search->open, entry);
        effort->limit = GOAP_LIMIT_EXPANSIONS;
    }
}

void goap_search_run(GoapSearch *search, int64_t work, GoapEffort *effort)
{
    int64_t start = effort->work;
    while (search->state == GOAP_SEARCH_UNDER_WAY && effort->work - start < work &&
           goap_spend(effort, 20)) {
        if (search->open.count > 0) {
            take_next(search, effort);
        } else {
            search->state = GOAP_SEARCH_EXHAUSTED;
            search->bound = search->least_dropped;
        }
    }
}

int goap_search_trace(const GoapSearch *search, uint16_t *operators, int capacity)
{
    int count = 0;
    for (int at = search->last; at != 0; at = node_at(search, at)->parent) {
        count++;
    }
    if (count > capacity) {
        return GOAP_NONE;
    }
    for (int at = search->last, step = count; at != 0; at = node_at(search, at)->parent) {
        operators[--step] = node_at(search, at)->taken;
    }
    return count;
}
