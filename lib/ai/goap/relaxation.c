#include "ai/goap/relaxation.h"

static bool list_needs(GoapRelaxation *relaxation, int most, GoapScratch *scratch)
{
    const GoapTask *task = relaxation->task;
    GoapLists *needs = &relaxation->needs;
    needs->starts = GOAP_TAKE(scratch, int, relaxation->operator_count + 1);
    needs->items = GOAP_TAKE(scratch, int, most + relaxation->operator_count);
    if (scratch->is_spent) {
        return false;
    }
    int count = 0;
    for (int i = 0; i < relaxation->operator_count; i++) {
        GoapIndexes own = i < task->operator_count
                              ? task->facts.of_action[task->operators[i].action]
                              : task->facts.goal;
        needs->starts[i] = count;
        for (int j = 0; j < own.count; j++) {
            needs->items[count++] = own.items[j];
        }
        if (own.count == 0) {
            needs->items[count++] = task->facts.count;
        }
    }
    needs->starts[relaxation->operator_count] = count;
    return true;
}

/* Their number is not known ahead, so they are written at the start of what is left. */
static bool list_gifts(GoapRelaxation *relaxation, const GoapDomain *domain, GoapScratch *scratch,
                       GoapEffort *effort)
{
    const GoapTask *task = relaxation->task;
    GoapLists *gives = &relaxation->gives;
    gives->starts = GOAP_TAKE(scratch, int, relaxation->operator_count + 1);
    gives->items = GOAP_TAKE(scratch, int, 0);
    int count = 0;
    for (int i = 0; i < task->operator_count && !scratch->is_spent; i++) {
        const GoapAction *action = &domain->actions[task->operators[i].action];
        gives->starts[i] = count;
        for (int j = 0; j < action->effect_count; j++) {
            const GoapVariableFacts *own = &task->facts.of_variable[action->effects[j].variable];
            if ((size_t)(count + own->count) * sizeof(int) > scratch->left ||
                !goap_spend(effort, (int64_t)own->count * 4)) {
                return false;
            }
            for (const GoapFact *fact = own->first; fact; fact = fact->next) {
                if (goap_may_enter(domain, &action->effects[j], &fact->span)) {
                    gives->items[count++] = (int)(fact - task->facts.items);
                }
            }
        }
    }
    GOAP_TAKE(scratch, int, count);
    if (scratch->is_spent) {
        return false;
    }
    gives->starts[task->operator_count] = count;
    gives->starts[task->operator_count + 1] = count;
    return true;
}

/* From the facts of each operator to the operators of each fact. */
static bool invert(const GoapRelaxation *relaxation, const GoapLists *from, GoapLists *to,
                   GoapScratch *scratch)
{
    int total = from->starts[relaxation->operator_count];
    to->starts = GOAP_ZEROED(scratch, int, relaxation->fact_count + 1);
    to->items = GOAP_TAKE(scratch, int, total);
    if (scratch->is_spent) {
        return false;
    }
    for (int i = 0; i < total; i++) {
        to->starts[from->items[i]]++;
    }
    for (int fact = 1; fact <= relaxation->fact_count; fact++) {
        to->starts[fact] += to->starts[fact - 1];
    }
    for (int owner = relaxation->operator_count - 1; owner >= 0; owner--) {
        for (int i = from->starts[owner]; i < from->starts[owner + 1]; i++) {
            to->items[--to->starts[from->items[i]]] = owner;
        }
    }
    return true;
}

static bool locate_facts(GoapRelaxation *relaxation, GoapScratch *scratch)
{
    const GoapTask *task = relaxation->task;
    int *on_counters = GOAP_TAKE(scratch, int, task->facts.count);
    relaxation->counter_facts = (GoapIndexes){on_counters};
    relaxation->fact_at_bit = GOAP_TAKE(scratch, int, 64 * task->bit_word_count);
    if (scratch->is_spent) {
        return false;
    }
    for (int i = 0; i < task->facts.count; i++) {
        const GoapFact *fact = &task->facts.items[i];
        if (fact->bit) {
            relaxation->fact_at_bit[64 * fact->word + __builtin_ctzll(fact->bit)] = i;
        } else {
            on_counters[relaxation->counter_facts.count++] = i;
        }
    }
    return true;
}

bool goap_relax(GoapRelaxation *relaxation, const GoapDomain *domain, const GoapTask *task,
                GoapScratch *scratch, GoapEffort *effort)
{
    *relaxation = (GoapRelaxation){task, task->facts.count + 1, task->operator_count + 1};
    int most_needs = 2 * domain->precondition_count + task->facts.goal.count;
    return list_needs(relaxation, most_needs, scratch) &&
           list_gifts(relaxation, domain, scratch, effort) &&
           invert(relaxation, &relaxation->needs, &relaxation->users, scratch) &&
           invert(relaxation, &relaxation->gives, &relaxation->achievers, scratch) &&
           locate_facts(relaxation, scratch);
}

int goap_true_facts(const GoapRelaxation *relaxation, const uint64_t *state, int *facts)
{
    const GoapTask *task = relaxation->task;
    int count = 0;
    facts[count++] = task->facts.count;
    for (int word = 0; word < task->bit_word_count; word++) {
        for (uint64_t bits = state[word]; bits; bits &= bits - 1) {
            facts[count++] = relaxation->fact_at_bit[64 * word + __builtin_ctzll(bits)];
        }
    }
    for (int i = 0; i < relaxation->counter_facts.count; i++) {
        int fact = relaxation->counter_facts.items[i];
        if (goap_fact_holds(&task->facts.items[fact], state)) {
            facts[count++] = fact;
        }
    }
    return count;
}
