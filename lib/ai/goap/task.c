#include "ai/goap/task.h"

enum {
    WORD_BITS = 64
};

typedef struct {
    GoapTask *task;
    const GoapDomain *domain;
    /* Room for the parts of guards and operators. */
    GoapMask *masks;
    const GoapFact **checks;
    GoapChange *changes;
    GoapAddition *additions;
} Builder;

/* ---- Where facts lie ---- */

static bool is_counter(const GoapVariableFacts *own)
{
    return own->count > WORD_BITS || (own->count > 0 && own->is_added_to);
}

/* The bits of one variable share a word. */
static void place_bits(GoapTask *task, int variable_count)
{
    int used = WORD_BITS;
    for (int i = 0; i < variable_count; i++) {
        const GoapVariableFacts *own = &task->facts.of_variable[i];
        if (is_counter(own)) {
            task->counter_count++;
            continue;
        }
        if (used + own->count > WORD_BITS) {
            task->bit_word_count++;
            used = 0;
        }
        for (GoapFact *fact = own->first; fact; fact = fact->next) {
            assert(used < WORD_BITS);
            fact->word = task->bit_word_count - 1;
            fact->bit = UINT64_C(1) << used++;
        }
    }
    task->word_count = task->bit_word_count + task->counter_count;
}

static void name_value(GoapCounter *counter, GoapValue value)
{
    if (value != GOAP_ENDLESS && value != -GOAP_ENDLESS) {
        counter->least_named = goap_min(counter->least_named, value);
        counter->most_named = goap_max(counter->most_named, value);
    }
}

static void place_counter(GoapTask *task, int index, const GoapDomain *domain, int variable)
{
    const GoapVariable *range = &domain->variables[variable];
    GoapCounter *counter = &task->counters[index];
    *counter = (GoapCounter){
        .variable = variable,
        .low = range->low == -GOAP_UNBOUNDED ? -GOAP_ENDLESS : range->low,
        .high = range->high == GOAP_UNBOUNDED ? GOAP_ENDLESS : range->high,
        .floor = -GOAP_UNBOUNDED,
        .ceiling = GOAP_UNBOUNDED,
        .least_named = GOAP_UNBOUNDED,
        .most_named = -GOAP_UNBOUNDED,
    };
    for (GoapFact *fact = task->facts.of_variable[variable].first; fact; fact = fact->next) {
        bool excludes = fact->span.excluded != GOAP_ENDLESS;
        fact->word = task->bit_word_count + index;
        name_value(counter, fact->span.low);
        name_value(counter, fact->span.high);
        name_value(counter, fact->span.excluded);
        counter->wants_more |= excludes || fact->span.low != -GOAP_ENDLESS;
        counter->wants_less |= excludes || fact->span.high != GOAP_ENDLESS;
    }
}

/* Once a counter that never falls has passed every named value, nothing tells its values apart. */
static void cap_one_way_counter(GoapCounter *counter)
{
    if (counter->largest_fall == 0) {
        counter->high = goap_clamp(counter->most_named + 1, counter->low, counter->high);
    }
    if (counter->largest_rise == 0) {
        counter->low = goap_clamp(counter->least_named - 1, counter->low, counter->high);
    }
}

/* ---- Guards and operators ---- */

static GoapGuard build_guard(Builder *builder, GoapIndexes needed)
{
    GoapGuard guard = {builder->masks, builder->checks};
    for (int i = 0; i < needed.count; i++) {
        const GoapFact *fact = &builder->task->facts.items[needed.items[i]];
        if (!fact->bit) {
            builder->checks[guard.check_count++] = fact;
            continue;
        }
        int at = 0;
        while (at < guard.mask_count && builder->masks[at].word != fact->word) {
            at++;
        }
        if (at == guard.mask_count) {
            builder->masks[guard.mask_count++] = (GoapMask){.word = fact->word};
        }
        builder->masks[at].bits |= fact->bit;
    }
    builder->masks += guard.mask_count;
    builder->checks += guard.check_count;
    return guard;
}

static void change_bits(Builder *builder, GoapOperator *built, const GoapFact *first,
                        GoapValue value)
{
    int at = 0;
    while (at < built->change_count && builder->changes[at].word != first->word) {
        at++;
    }
    if (at == built->change_count) {
        builder->changes[built->change_count++] = (GoapChange){first->word, .kept = UINT64_MAX};
    }
    for (const GoapFact *fact = first; fact; fact = fact->next) {
        builder->changes[at].kept &= ~fact->bit;
        builder->changes[at].set |= goap_span_has(&fact->span, value) ? fact->bit : 0;
    }
}

static void build_effect(Builder *builder, GoapOperator *built, const GoapEffect *effect)
{
    const GoapFact *first = builder->task->facts.of_variable[effect->variable].first;
    if (!first) {
        return;
    }
    GoapValue value = goap_set_value(builder->domain, effect);
    if (first->bit) {
        change_bits(builder, built, first, value);
        return;
    }
    int index = first->word - builder->task->bit_word_count;
    GoapCounter *counter = &builder->task->counters[index];
    if (effect->adds) {
        builder->additions[built->addition_count++] = (GoapAddition){index, effect->value};
        counter->largest_rise = goap_max(counter->largest_rise, effect->value);
        counter->largest_fall = goap_max(counter->largest_fall, -effect->value);
    } else {
        builder->changes[built->change_count++] = (GoapChange){first->word, .set = (uint64_t)value};
        name_value(counter, value);
    }
}

static void build_operator(Builder *builder, int index)
{
    GoapTask *task = builder->task;
    const GoapAction *action = &builder->domain->actions[index];
    GoapOperator *built = &task->operators[task->operator_count++];
    *built = (GoapOperator){
        .guard = build_guard(builder, task->facts.of_action[index]),
        .changes = builder->changes,
        .additions = builder->additions,
        .weight = action->weight,
        .action = index,
    };
    for (int i = 0; i < action->effect_count; i++) {
        build_effect(builder, built, &action->effects[i]);
    }
    task->effect_count += built->change_count + built->addition_count;
    builder->changes += built->change_count;
    builder->additions += built->addition_count;
    task->lightest =
        task->operator_count == 1 ? built->weight : goap_min(task->lightest, built->weight);
}

/* The bit that the fewest operators need says the most about each of them. */
static void choose_watched_bits(GoapTask *task, int *user_counts)
{
    int bit_count = task->bit_word_count * WORD_BITS;
    for (int i = 0; i <= bit_count; i++) {
        task->first_watcher[i] = GOAP_NONE;
    }
    for (int i = 0; i < task->operator_count; i++) {
        GoapIndexes needed = task->facts.of_action[task->operators[i].action];
        for (int j = 0; j < needed.count; j++) {
            user_counts[needed.items[j]]++;
        }
    }
    for (int i = task->operator_count - 1; i >= 0; i--) {
        GoapIndexes needed = task->facts.of_action[task->operators[i].action];
        int watched = bit_count;
        int fewest = INT32_MAX;
        for (int j = 0; j < needed.count; j++) {
            const GoapFact *fact = &task->facts.items[needed.items[j]];
            if (fact->bit && user_counts[needed.items[j]] < fewest) {
                fewest = user_counts[needed.items[j]];
                watched = fact->word * WORD_BITS + __builtin_ctzll(fact->bit);
            }
        }
        if (watched < bit_count) {
            task->watched[watched / WORD_BITS] |= UINT64_C(1) << (watched % WORD_BITS);
        }
        task->operators[i].next_watcher = task->first_watcher[watched];
        task->first_watcher[watched] = i;
    }
}

/* ---- The whole ---- */

static bool build_parts(Builder *builder, GoapEffort *effort)
{
    GoapTask *task = builder->task;
    const GoapDomain *domain = builder->domain;
    for (int i = 0, placed = 0; i < domain->variable_count; i++) {
        if (is_counter(&task->facts.of_variable[i])) {
            place_counter(task, placed++, domain, i);
        }
    }
    task->goal = build_guard(builder, task->facts.goal);
    for (int i = 0; i < domain->action_count; i++) {
        if (task->facts.of_action[i].items) {
            build_operator(builder, i);
            int64_t parts = task->facts.of_action[i].count + domain->actions[i].effect_count;
            if (!goap_spend(effort, parts * (8 + task->bit_word_count))) {
                return false;
            }
        }
    }
    for (int i = 0; i < task->counter_count; i++) {
        cap_one_way_counter(&task->counters[i]);
    }
    return true;
}

bool goap_task_build(GoapTask *task, const GoapDomain *domain, GoapConditions goal,
                     const GoapReach *reach, GoapScratch *scratch, GoapEffort *effort)
{
    *task = (GoapTask){0};
    if (!goap_facts_find(&task->facts, domain, goal, reach, scratch, effort)) {
        return false;
    }
    place_bits(task, domain->variable_count);
    int condition_count = domain->precondition_count + goal.count;
    int bit_count = task->bit_word_count * WORD_BITS;
    Builder builder = {task, domain};
    builder.masks = GOAP_TAKE(scratch, GoapMask, condition_count);
    builder.checks = GOAP_TAKE(scratch, const GoapFact *, 2 * condition_count);
    builder.changes = GOAP_TAKE(scratch, GoapChange, domain->effect_count);
    builder.additions = GOAP_TAKE(scratch, GoapAddition, domain->effect_count);
    task->counters = GOAP_TAKE(scratch, GoapCounter, task->counter_count);
    task->operators = GOAP_TAKE(scratch, GoapOperator, task->facts.relevant_count);
    task->first_watcher = GOAP_TAKE(scratch, int, bit_count + 1);
    task->watched = GOAP_ZEROED(scratch, uint64_t, task->bit_word_count);
    int *user_counts = GOAP_ZEROED(scratch, int, task->facts.count);
    if (scratch->is_spent || !build_parts(&builder, effort)) {
        return false;
    }
    choose_watched_bits(task, user_counts);
    return true;
}

size_t goap_task_room(const GoapDomain *domain, GoapConditions goal)
{
    /* Each is the sum of what goap_facts_find and goap_task_build take for one, rounded up. */
    return 1024 + 192 * (size_t)(domain->precondition_count + goal.count) +
           48 * (size_t)domain->effect_count + 96 * (size_t)domain->action_count +
           112 * (size_t)domain->variable_count;
}

uint64_t *goap_task_pack(const GoapTask *task, const GoapValue *state, GoapScratch *scratch)
{
    uint64_t *packed = GOAP_ZEROED(scratch, uint64_t, task->word_count);
    for (int i = 0; packed && i < task->facts.count; i++) {
        const GoapFact *fact = &task->facts.items[i];
        GoapValue value = state[fact->span.variable];
        if (!fact->bit) {
            packed[fact->word] = (uint64_t)value;
        } else if (goap_span_has(&fact->span, value)) {
            packed[fact->word] |= fact->bit;
        }
    }
    return packed;
}
