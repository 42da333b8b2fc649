#include "ai/goap/rates.h"

/* An operator that gives the product at hand. */
typedef struct {
    int index;
    GoapValue gain;
    int64_t *purse; /* What it has left of whatever is being charged for. */
} Producer;

typedef struct {
    GoapRates *rates;
    const GoapTask *task;
    int64_t *weights;
    GoapValue *spends; /* For each addition of the task, what it surely takes from a stock. */
    Producer *producers;
    int producer_count;
    GoapScratch *scratch;
    GoapEffort *effort;
} Pricer;

/* ---- Stocks ---- */

static GoapRate *rate_of(const Pricer *pricer, int counter, int direction)
{
    return &pricer->rates->items[2 * counter + (direction < 0)];
}

static GoapRate *stock_of(const Pricer *pricer, const GoapAddition *addition)
{
    return rate_of(pricer, addition->counter, addition->amount < 0 ? 1 : -1);
}

static GoapValue *spend_of(const Pricer *pricer, const GoapAddition *addition)
{
    return &pricer->spends[addition - pricer->task->operators[0].additions];
}

static void find_head_starts(const Pricer *pricer)
{
    const GoapTask *task = pricer->task;
    for (int i = 0; i < task->counter_count; i++) {
        int word = task->bit_word_count + i;
        *rate_of(pricer, i, 1) =
            (GoapRate){word, 1, task->counters[i].low, .leftover = GOAP_ENDLESS};
        *rate_of(pricer, i, -1) =
            (GoapRate){word, -1, -task->counters[i].high, .leftover = GOAP_ENDLESS};
    }
    for (int i = 0; i < task->operator_count; i++) {
        for (int j = 0; j < task->operators[i].change_count; j++) {
            const GoapChange *change = &task->operators[i].changes[j];
            int counter = change->word - task->bit_word_count;
            for (int direction = -1; counter >= 0 && direction <= 1; direction += 2) {
                GoapRate *rate = rate_of(pricer, counter, direction);
                rate->head_start = goap_max(rate->head_start, (GoapValue)change->set * direction);
            }
        }
    }
}

/* How much of a stock the guard asks for, or else its head start. */
static GoapValue least_held(const GoapGuard *guard, const GoapRate *stock)
{
    GoapValue least = stock->head_start;
    for (int i = 0; i < guard->check_count; i++) {
        const GoapFact *fact = guard->checks[i];
        if (fact->word == stock->word && goap_fact_direction(fact) == stock->direction) {
            least = goap_max(least, goap_fact_target(fact));
        }
    }
    return least;
}

/* An operator surely spends only what it needs to have, since a clamp may forgive the rest. */
static void find_spends(const Pricer *pricer)
{
    const GoapTask *task = pricer->task;
    for (int i = 0; i < task->operator_count; i++) {
        const GoapOperator *own = &task->operators[i];
        for (int j = 0; j < own->addition_count; j++) {
            const GoapAddition *addition = &own->additions[j];
            GoapRate *stock = stock_of(pricer, addition);
            GoapValue held = least_held(&own->guard, stock);
            GoapValue spend =
                goap_min(-addition->amount * stock->direction, held - stock->head_start);
            *spend_of(pricer, addition) = spend;
            if (spend > 0) {
                stock->leftover = goap_min(stock->leftover, held - spend);
            }
        }
        if (!goap_spend(pricer->effort,
                        (int64_t)own->addition_count * (4 + own->guard.check_count))) {
            return;
        }
    }
    for (int i = 0; i < task->goal.check_count; i++) {
        const GoapFact *fact = task->goal.checks[i];
        if (goap_fact_direction(fact) != 0) {
            GoapRate *stock = goap_fact_rate(pricer->rates, fact);
            stock->leftover = goap_max(stock->leftover, goap_fact_target(fact));
        }
    }
}

/* ---- Prices and expenses ---- */

static const GoapAddition *addition_to(const GoapTask *task, int index, const GoapRate *rate)
{
    const GoapOperator *own = &task->operators[index];
    for (int i = 0; i < own->addition_count; i++) {
        if (own->additions[i].counter == rate->word - task->bit_word_count) {
            return &own->additions[i];
        }
    }
    return NULL;
}

/* Takes from each producer's purse what its gain is worth at the best ratio among them. */
static GoapRatio charge(const Pricer *pricer)
{
    const Producer *end = pricer->producers + pricer->producer_count;
    GoapRatio best = {0};
    for (const Producer *each = pricer->producers; each < end; each++) {
        if (best.gain == 0 ||
            (__int128)*each->purse * best.gain < (__int128)best.amount * each->gain) {
            best = (GoapRatio){*each->purse, each->gain};
        }
    }
    for (const Producer *each = pricer->producers; each < end && best.gain > 0; each++) {
        __int128 worth = (__int128)each->gain * best.amount;
        *each->purse -= (int64_t)((worth + best.gain - 1) / best.gain);
    }
    return best;
}

/* False unless every producer spends some of it. */
static bool open_purses(const Pricer *pricer, const GoapRate *stock)
{
    for (int i = 0; i < pricer->producer_count; i++) {
        Producer *producer = &pricer->producers[i];
        const GoapAddition *addition = addition_to(pricer->task, producer->index, stock);
        pricer->effort->work += 4 + pricer->task->operators[producer->index].addition_count;
        if (!addition || stock_of(pricer, addition) != stock || *spend_of(pricer, addition) == 0) {
            return false;
        }
        producer->purse = spend_of(pricer, addition);
    }
    return true;
}

static void enlist(GoapRates *rates, GoapRate *rate)
{
    if (!rate->is_priced) {
        rate->is_priced = true;
        rates->order[rates->count++] = rate;
    }
}

static GoapExpense *find_expenses(const Pricer *pricer)
{
    if (pricer->producer_count == 0) {
        return NULL;
    }
    GoapExpense *expenses = NULL;
    const GoapOperator *first = &pricer->task->operators[pricer->producers[0].index];
    for (int i = 0; i < first->addition_count && goap_spend(pricer->effort, 4); i++) {
        GoapRate *stock = stock_of(pricer, &first->additions[i]);
        GoapExpense *expense =
            open_purses(pricer, stock) ? GOAP_TAKE(pricer->scratch, GoapExpense, 1) : NULL;
        if (expense) {
            *expense = (GoapExpense){stock, charge(pricer), expenses};
            expenses = expense;
            enlist(pricer->rates, stock);
        }
    }
    return expenses;
}

static void price_rate(Pricer *pricer, GoapRate *rate)
{
    const GoapTask *task = pricer->task;
    pricer->producer_count = 0;
    for (int i = 0; i < task->operator_count; i++) {
        const GoapAddition *addition = addition_to(task, i, rate);
        GoapValue gain = addition ? addition->amount * rate->direction : 0;
        if (gain > 0) {
            pricer->producers[pricer->producer_count++] = (Producer){i, gain, &pricer->weights[i]};
            rate->grain = goap_common_divisor(rate->grain, gain);
        }
    }
    rate->price = charge(pricer);
    rate->expenses = find_expenses(pricer);
    for (const GoapExpense *expense = rate->expenses; expense; expense = expense->next) {
        expense->stock->spender_count++;
    }
    goap_spend(pricer->effort, 4 * (int64_t)task->operator_count + task->effect_count);
}

/* Those that are enlisted from `first` on, and all that they enlist. */
static void price_rates(Pricer *pricer, int first)
{
    for (int i = first; i < pricer->rates->count && pricer->effort->limit == GOAP_LIMIT_NONE; i++) {
        price_rate(pricer, pricer->rates->order[i]);
    }
}

/* The weight of its achievers is left to the landmarks. */
static GoapExpense *find_fact_expenses(Pricer *pricer, GoapIndexes achievers)
{
    pricer->producer_count = achievers.count;
    for (int i = 0; i < achievers.count; i++) {
        pricer->producers[i] = (Producer){achievers.items[i], 1};
    }
    return find_expenses(pricer);
}

/* A cycle is broken anywhere, which only leaves some expense uncounted. */
static void put_in_order(GoapRates *rates, GoapEffort *effort)
{
    for (int i = 0; i < rates->count; i++) {
        int next = i;
        while (next < rates->count && rates->order[next]->spender_count > 0) {
            next++;
        }
        goap_spend(effort, next - i);
        next = next < rates->count ? next : i;
        GoapRate *rate = rates->order[next];
        rates->order[next] = rates->order[i];
        rates->order[i] = rate;
        for (const GoapExpense *expense = rate->expenses; expense; expense = expense->next) {
            expense->stock->spender_count--;
        }
    }
}

bool goap_rates_find(GoapRates *rates, const GoapRelaxation *relaxation, GoapIndexes needed,
                     int64_t *weights, GoapScratch *scratch, GoapEffort *effort)
{
    const GoapTask *task = relaxation->task;
    *rates = (GoapRates){task};
    rates->items = GOAP_TAKE(scratch, GoapRate, 2 * task->counter_count);
    rates->order = GOAP_TAKE(scratch, GoapRate *, 2 * task->counter_count);
    rates->fact_expenses = GOAP_ZEROED(scratch, GoapExpense *, task->facts.count);
    Pricer pricer = {rates, task, .scratch = scratch, .effort = effort};
    pricer.weights = weights;
    pricer.spends = GOAP_TAKE(scratch, GoapValue, task->effect_count);
    pricer.producers = GOAP_TAKE(scratch, Producer, task->operator_count);
    if (scratch->is_spent) {
        return false;
    }
    find_head_starts(&pricer);
    find_spends(&pricer);

    /* Counters have the first claim on what an operator spends, since they may need it often. */
    for (int i = 0; i < needed.count; i++) {
        const GoapFact *fact = &task->facts.items[needed.items[i]];
        if (goap_fact_direction(fact) != 0) {
            enlist(rates, goap_fact_rate(rates, fact));
        }
    }
    price_rates(&pricer, 0);
    int priced = rates->count;
    for (int i = 0; i < needed.count && effort->limit == GOAP_LIMIT_NONE; i++) {
        int index = needed.items[i];
        if (goap_fact_direction(&task->facts.items[index]) == 0) {
            rates->fact_expenses[index] =
                find_fact_expenses(&pricer, goap_list(&relaxation->achievers, index));
        }
    }
    price_rates(&pricer, priced);
    put_in_order(rates, effort);
    return !scratch->is_spent && effort->limit == GOAP_LIMIT_NONE;
}
