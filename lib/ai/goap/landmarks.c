#include "ai/goap/landmarks.h"

#define UNLABELLED INT64_MAX

/* In the store, a landmark is its share, its size and its operators. A set is its size and the
 * places of its landmarks. */
enum {
    SIZE_AT = sizeof(int64_t) / sizeof(uint32_t),
    OPERATORS_AT = SIZE_AT + 1,
};

bool goap_landmarks_start(GoapLandmarks *landmarks, const GoapRelaxation *relaxation,
                          const int64_t *weights, GoapScratch scratch)
{
    int operator_count = relaxation->operator_count;
    int fact_count = relaxation->fact_count;
    *landmarks = (GoapLandmarks){.relaxation = relaxation, .store_used = 1};
    landmarks->fresh = GOAP_TAKE(&scratch, GoapRelaxedOperator, operator_count);
    landmarks->operators = GOAP_TAKE(&scratch, GoapRelaxedOperator, operator_count);
    landmarks->labels = GOAP_TAKE(&scratch, int64_t, fact_count);
    landmarks->queue = GOAP_TAKE(&scratch, int, fact_count + 1);
    landmarks->is_queued = GOAP_ZEROED(&scratch, bool, fact_count);
    landmarks->later.entries =
        GOAP_TAKE(&scratch, GoapEntry, relaxation->gives.starts[operator_count]);
    landmarks->cut = GOAP_TAKE(&scratch, int, operator_count + 1);
    landmarks->is_in_cut = GOAP_ZEROED(&scratch, bool, operator_count);
    /* Twice the operators: each new landmark uses up one's weight, but inherited ones may not. */
    landmarks->found = GOAP_TAKE(&scratch, uint32_t, 2 * operator_count);
    landmarks->store_capacity = (uint32_t)goap_min((int64_t)(scratch.left / 8 * 2), INT32_MAX);
    landmarks->store = GOAP_TAKE(&scratch, uint32_t, landmarks->store_capacity);
    if (scratch.is_spent) {
        return false;
    }
    for (int i = 0; i < operator_count; i++) {
        landmarks->fresh[i] = (GoapRelaxedOperator){
            .weight = i < operator_count - 1 ? weights[i] : 0,
            .unlabelled = goap_list(&relaxation->needs, i).count,
            .dearest = GOAP_NONE,
        };
    }
    return true;
}

/* ---- Keeping and inheriting ---- */

static bool has_operator(const uint32_t *landmark, int index)
{
    bool is_found = false;
    for (uint32_t i = 0; i < landmark[SIZE_AT]; i++) {
        is_found |= landmark[OPERATORS_AT + i] == (uint32_t)index;
    }
    return is_found;
}

int64_t goap_landmarks_inherit(GoapLandmarks *landmarks, GoapLandmarkSet set, int taken)
{
    int operator_count = landmarks->relaxation->operator_count;
    GoapRelaxedOperator *operators = landmarks->operators;
    memcpy(operators, landmarks->fresh, (size_t)operator_count * sizeof *operators);
    landmarks->found_count = 0;
    landmarks->work += operator_count / 4;
    int64_t total = 0;
    for (uint32_t i = 0; set && i < landmarks->store[set]; i++) {
        uint32_t place = landmarks->store[set + 1 + i];
        const uint32_t *landmark = landmarks->store + place;
        landmarks->work += 4 + landmark[SIZE_AT];
        if (taken != GOAP_NONE && has_operator(landmark, taken)) {
            continue;
        }
        int64_t share;
        memcpy(&share, landmark, sizeof share);
        for (uint32_t j = 0; j < landmark[SIZE_AT]; j++) {
            operators[landmark[OPERATORS_AT + j]].weight -= share;
        }
        landmarks->found[landmarks->found_count++] = place;
        total += share;
    }
    return total;
}

/* The place of that many words, or 0 when the store is full. */
static uint32_t reserve(GoapLandmarks *landmarks, int count)
{
    if (landmarks->store_used + (uint32_t)count > landmarks->store_capacity) {
        return 0;
    }
    landmarks->store_used += (uint32_t)count;
    return landmarks->store_used - (uint32_t)count;
}

static void keep_cut(GoapLandmarks *landmarks, int size, int64_t share)
{
    bool has_room = landmarks->found_count < 2 * landmarks->relaxation->operator_count;
    uint32_t place = has_room ? reserve(landmarks, OPERATORS_AT + size) : 0;
    if (place) {
        uint32_t *landmark = landmarks->store + place;
        memcpy(landmark, &share, sizeof share);
        landmark[SIZE_AT] = (uint32_t)size;
        memcpy(landmark + OPERATORS_AT, landmarks->cut, (size_t)size * sizeof(int));
        landmarks->found[landmarks->found_count++] = place;
    }
}

static GoapLandmarkSet keep_set(GoapLandmarks *landmarks)
{
    uint32_t place = reserve(landmarks, 1 + landmarks->found_count);
    if (place) {
        landmarks->store[place] = (uint32_t)landmarks->found_count;
        memcpy(landmarks->store + place + 1, landmarks->found,
               (size_t)landmarks->found_count * sizeof(uint32_t));
    }
    return place;
}

/* ---- Labelling ---- */

static void queue_true_facts(GoapLandmarks *landmarks, const uint64_t *state)
{
    const GoapRelaxation *relaxation = landmarks->relaxation;
    int count = goap_true_facts(relaxation, state, landmarks->queue);
    for (int i = 0; i < relaxation->fact_count; i++) {
        landmarks->labels[i] = UNLABELLED;
    }
    for (int i = 0; i < count; i++) {
        landmarks->labels[landmarks->queue[i]] = 0;
    }
    landmarks->queue_count = count;
    landmarks->later.count = 0;
    landmarks->work += 40 + relaxation->fact_count / 2 + relaxation->counter_facts.count;
}

/* Follows the queued facts, which all have that label, and whatever they give for free. The other
 * operators that they enable are listed in `cut`, and their number is returned. */
static int label_level(GoapLandmarks *landmarks, int64_t level)
{
    const GoapRelaxation *relaxation = landmarks->relaxation;
    GoapRelaxedOperator *operators = landmarks->operators;
    int64_t *labels = landmarks->labels;
    int *queue = landmarks->queue;
    int count = landmarks->queue_count;
    int *enabled = landmarks->cut;
    int enabled_count = 0;
    int weighty_count = 0;
    for (int next = 0; next < count; next++) {
        GoapIndexes users = goap_list(&relaxation->users, queue[next]);
        /* Without a branch, since whether this is an operator's last need is hard to predict. */
        for (int i = 0; i < users.count; i++) {
            enabled[enabled_count] = users.items[i];
            enabled_count += --operators[users.items[i]].unlabelled == 0;
        }
        landmarks->work += 6 + users.count + 3 * (enabled_count - weighty_count);
        for (int i = weighty_count; i < enabled_count; i++) {
            int index = enabled[i];
            operators[index].dearest = queue[next];
            if (operators[index].weight > 0) {
                enabled[weighty_count++] = index;
                continue;
            }
            GoapIndexes gifts = goap_list(&relaxation->gives, index);
            for (int j = 0; j < gifts.count; j++) {
                queue[count] = gifts.items[j];
                count += labels[gifts.items[j]] > level;
                labels[gifts.items[j]] = goap_min(labels[gifts.items[j]], level);
            }
        }
        enabled_count = weighty_count;
    }
    return weighty_count;
}

/* Queues the facts with the next higher label, and gives it; or UNLABELLED when there are none. */
static int64_t next_level(GoapLandmarks *landmarks, int64_t level, int weighty_count)
{
    GoapHeap *later = &landmarks->later;
    int64_t *labels = landmarks->labels;
    for (int i = 0; i < weighty_count; i++) {
        int64_t label = level + landmarks->operators[landmarks->cut[i]].weight;
        GoapIndexes gifts = goap_list(&landmarks->relaxation->gives, landmarks->cut[i]);
        landmarks->work += 2 + gifts.count;
        for (int j = 0; j < gifts.count; j++) {
            if (label < labels[gifts.items[j]]) {
                labels[gifts.items[j]] = label;
                goap_heap_push(later, (GoapEntry){label, (uint64_t)gifts.items[j]});
            }
        }
    }
    int64_t next = UNLABELLED;
    landmarks->queue_count = 0;
    while (later->count > 0 && later->entries[0].key <= next) {
        GoapEntry entry = goap_heap_pop(later);
        landmarks->work += 12;
        if (labels[entry.order] == entry.key) {
            next = entry.key;
            landmarks->queue[landmarks->queue_count++] = (int)entry.order;
        }
    }
    return next;
}

static int64_t goal_label(const GoapLandmarks *landmarks)
{
    int dearest = landmarks->operators[landmarks->relaxation->operator_count - 1].dearest;
    return dearest == GOAP_NONE ? UNLABELLED : landmarks->labels[dearest];
}

/* Gives the goal's label, or a lower one that is already more than enough. */
static int64_t label_facts(GoapLandmarks *landmarks, const uint64_t *state, int64_t enough)
{
    queue_true_facts(landmarks, state);
    for (int64_t level = 0; level != UNLABELLED;) {
        int weighty_count = label_level(landmarks, level);
        if (goal_label(landmarks) == 0) {
            return 0;
        }
        level = next_level(landmarks, level, weighty_count);
        if (level > enough && goal_label(landmarks) == UNLABELLED) {
            return level;
        }
    }
    return goal_label(landmarks);
}

/* ---- Cutting ---- */

static void enqueue(GoapLandmarks *landmarks, int fact)
{
    if (!landmarks->is_queued[fact]) {
        landmarks->is_queued[fact] = true;
        landmarks->queue[landmarks->queue_count++] = fact;
    }
}

/* Lists the operators that lead into the goal's zone from outside it, and gives their number. */
static int find_cut(GoapLandmarks *landmarks)
{
    const GoapRelaxedOperator *operators = landmarks->operators;
    int count = 0;
    landmarks->queue_count = 0;
    enqueue(landmarks, operators[landmarks->relaxation->operator_count - 1].dearest);
    for (int next = 0; next < landmarks->queue_count; next++) {
        GoapIndexes achievers =
            goap_list(&landmarks->relaxation->achievers, landmarks->queue[next]);
        landmarks->work += 6 + 3 * achievers.count;
        for (int i = 0; i < achievers.count; i++) {
            int index = achievers.items[i];
            if (operators[index].dearest == GOAP_NONE) {
                continue;
            }
            if (operators[index].weight == 0) {
                enqueue(landmarks, operators[index].dearest);
            } else if (!landmarks->is_in_cut[index]) {
                landmarks->is_in_cut[index] = true;
                landmarks->cut[count++] = index;
            }
        }
    }
    int size = 0;
    for (int i = 0; i < count; i++) {
        int index = landmarks->cut[i];
        landmarks->is_in_cut[index] = false;
        if (!landmarks->is_queued[operators[index].dearest]) {
            landmarks->cut[size++] = index;
        }
    }
    while (landmarks->queue_count > 0) {
        landmarks->is_queued[landmarks->queue[--landmarks->queue_count]] = false;
    }
    return size;
}

/* Passes on a fall in the operator's weight, or in the label of its dearest need. */
static void relabel_gifts(GoapLandmarks *landmarks, int index)
{
    GoapRelaxedOperator *own = &landmarks->operators[index];
    int64_t *labels = landmarks->labels;
    GoapIndexes needs = goap_list(&landmarks->relaxation->needs, index);
    GoapIndexes gifts = goap_list(&landmarks->relaxation->gives, index);
    int dearest = own->dearest;
    for (int i = 0; i < needs.count; i++) {
        dearest = labels[needs.items[i]] > labels[dearest] ? needs.items[i] : dearest;
    }
    own->dearest = dearest;
    int64_t label = labels[dearest] + own->weight;
    for (int i = 0; i < gifts.count; i++) {
        if (label < labels[gifts.items[i]]) {
            labels[gifts.items[i]] = label;
            enqueue(landmarks, gifts.items[i]);
        }
    }
    landmarks->work += 6 + needs.count + gifts.count;
}

/* Takes the cut's share from its operators, mends the labels, and gives the share. */
static int64_t charge_cut(GoapLandmarks *landmarks, int size)
{
    GoapRelaxedOperator *operators = landmarks->operators;
    int64_t share = INT64_MAX;
    for (int i = 0; i < size; i++) {
        share = goap_min(share, operators[landmarks->cut[i]].weight);
    }
    for (int i = 0; i < size; i++) {
        operators[landmarks->cut[i]].weight -= share;
        relabel_gifts(landmarks, landmarks->cut[i]);
    }
    while (landmarks->queue_count > 0) {
        int fact = landmarks->queue[--landmarks->queue_count];
        GoapIndexes users = goap_list(&landmarks->relaxation->users, fact);
        landmarks->is_queued[fact] = false;
        landmarks->work += 6 + users.count;
        for (int i = 0; i < users.count; i++) {
            if (operators[users.items[i]].dearest == fact) {
                relabel_gifts(landmarks, users.items[i]);
            }
        }
    }
    return share;
}

static bool settle_work(GoapLandmarks *landmarks, GoapEffort *effort)
{
    int64_t work = landmarks->work;
    landmarks->work = 0;
    return goap_spend(effort, work);
}

GoapCuts goap_landmarks_complete(GoapLandmarks *landmarks, const uint64_t *state, int64_t enough,
                                 GoapEffort *effort)
{
    int64_t label = label_facts(landmarks, state, enough);
    if (!settle_work(landmarks, effort) || label == UNLABELLED || label > enough) {
        return (GoapCuts){.weight = label};
    }
    int64_t total = 0;
    while (goal_label(landmarks) > 0) {
        int size = find_cut(landmarks);
        int64_t share = charge_cut(landmarks, size);
        keep_cut(landmarks, size, share);
        total += share;
        if (!settle_work(landmarks, effort)) {
            return (GoapCuts){.weight = total};
        }
    }
    return (GoapCuts){total, true, keep_set(landmarks)};
}
