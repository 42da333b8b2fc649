#include "ai/goap/race.h"

#include "ai/goap/search.h"

enum {
    SPRINT_WORK = 20000, /* About what it takes to prepare the other searches for a small domain. */
    TURN_WORK = 10000,
    SCOUT_AFTER_WORK = 500000,
    /* How the work is divided. */
    INFORMED_SHARE = 16,
    LEAST_SHARE = 1,
    MOST_SHARE = 40,
    SCOUTING_SHARE = 8,
    POLISHING_SHARE = 2,
    SAMPLE_SIZE = 32,
    WIDEST_WINDOW = 1 << 20, /* In steps past the named values. */
};

/* After its greedy round, the scout has one informed round with each of these. */
static const double scout_greeds[] = {2, 0.5};

typedef enum {
    INFORMED,
    BLIND,
    SCOUT,
    RUNNER_COUNT,
} RunnerKind;

typedef struct {
    GoapSearch search;
    GoapScratch memory;
    bool is_running;
    int64_t paid; /* Its work, each turn divided by its share at the time. */
} Runner;

typedef struct {
    const GoapProblem *problem;
    GoapEffort *effort;
    const GoapTask *task;
    GoapTask own_task; /* Built for this state, when the goal's own is not enough. */
    const uint64_t *start;
    GoapSolution best;
    bool is_within_factor;
    bool is_short_of_memory;
    int step_capacity;
    uint16_t *operators; /* Of a plan that is on offer. */
    uint64_t *replayed;
} Race;

typedef struct {
    Race *race;
    GoapRelaxation relaxation;
    Runner runners[RUNNER_COUNT];
    int scout_round;
    GoapCounter *windows;
    int64_t window_steps;
} Field;

/* ---- Plans and bounds ---- */

static bool is_decided(const Race *race)
{
    const GoapSolution *best = &race->best;
    double factor = race->problem->factor;
    return race->is_within_factor || best->bound >= best->weight ||
           (factor > 1 && best->step_count > 0 &&
            (double)best->weight <= factor * (double)best->bound);
}

/* The weight of the operators on offer, or GOAP_DEAD_END if they do not reach the goal. */
static int64_t replay(const Race *race, int count)
{
    const GoapTask *task = race->task;
    int64_t weight = 0;
    memcpy(race->replayed, race->start, (size_t)task->word_count * sizeof(uint64_t));
    for (int i = 0; i < count; i++) {
        const GoapOperator *taken = &task->operators[race->operators[i]];
        if (!goap_guard_holds(&taken->guard, race->replayed) ||
            !goap_operate(task, task->counters, taken, race->replayed) ||
            __builtin_add_overflow(weight, taken->weight, &weight)) {
            return GOAP_DEAD_END;
        }
    }
    return goap_guard_holds(&task->goal, race->replayed) ? weight : GOAP_DEAD_END;
}

/* Whether the plan that the search found works, and can be kept. */
static bool offer_plan(Race *race, const GoapSearch *search)
{
    int count = goap_search_trace(search, race->operators, race->step_capacity);
    if (count == GOAP_NONE) {
        race->is_short_of_memory |= race->step_capacity < GOAP_MAX_STEPS;
        return false;
    }
    int64_t weight = replay(race, count);
    if (weight < race->best.weight) {
        race->best.weight = weight;
        race->best.step_count = count;
        for (int i = 0; i < count; i++) {
            race->best.steps[i] = (uint16_t)race->task->operators[race->operators[i]].action;
        }
    }
    return weight != GOAP_DEAD_END;
}

/* Gives the search a turn, and takes in what it has learnt. True if it has a plan that works. */
static bool take_turn(Race *race, GoapSearch *search, int64_t work)
{
    search->ceiling = race->best.weight;
    goap_search_run(search, work, race->effort);
    race->best.bound = goap_max(race->best.bound, goap_min(search->bound, search->ceiling));
    return search->state == GOAP_SEARCH_FOUND && offer_plan(race, search);
}

static bool take_up_task(Race *race, const GoapTask *task, GoapScratch *scratch)
{
    race->task = task;
    race->start = goap_task_pack(task, race->problem->state, scratch);
    race->replayed = GOAP_TAKE(scratch, uint64_t, task->word_count);
    return !scratch->is_spent;
}

/* It leaves half of any budget of expansions to the others. */
static void sprint(Race *race, GoapScratch scratch)
{
    GoapEffort *effort = race->effort;
    GoapEffort own = {.max_expanded = effort->max_expanded - effort->max_expanded / 2};
    if (take_up_task(race, race->problem->goal->task, &scratch)) {
        GoapSearch search;
        GoapSearchDefinition definition = {GOAP_SEARCH_BLIND, race->task, race->start};
        goap_search_start(&search, &definition, scratch, &own);
        race->effort = &own;
        take_turn(race, &search, SPRINT_WORK);
        race->effort = effort;
        effort->expanded = own.expanded;
    }
}

/* ---- The blind search ---- */

/* Gives a counter that can run on for ever a window of that many steps past all that is named.
 * With no steps, any addition makes it forget. False for a counter that needs none. */
static bool set_window(GoapCounter *counter, GoapValue start, int64_t steps)
{
    bool may_soar = counter->high == GOAP_ENDLESS && counter->largest_rise > 0;
    bool may_sink = counter->low == -GOAP_ENDLESS && counter->largest_fall > 0;
    if (!may_soar && !may_sink) {
        return false;
    }
    if (steps == 0) {
        counter->floor = GOAP_ENDLESS;
        counter->ceiling = -GOAP_ENDLESS;
        return true;
    }
    GoapValue step = goap_max(counter->largest_rise, counter->largest_fall);
    GoapValue margin = goap_min(step, GOAP_MAX_VALUE / steps) * steps;
    GoapValue floor = goap_min(counter->least_named, start) - margin;
    GoapValue ceiling = goap_max(counter->most_named, start) + margin;
    /* Where only more is wanted, holding a counter up errs towards the possible too. */
    if (may_sink) {
        counter->floor = goap_max(goap_min(floor, counter->high), -GOAP_UNBOUNDED);
        counter->low = counter->wants_less ? counter->low : counter->floor;
    }
    if (may_soar) {
        counter->ceiling = goap_min(goap_max(ceiling, counter->low), GOAP_UNBOUNDED);
        counter->high = counter->wants_more ? counter->high : counter->ceiling;
    }
    return true;
}

static void start_blind(Field *field)
{
    const Race *race = field->race;
    GoapSearchDefinition definition = {GOAP_SEARCH_BLIND, race->task, race->start};
    for (int i = 0; i < race->task->counter_count; i++) {
        GoapCounter *window = &field->windows[i];
        *window = race->task->counters[i];
        if (set_window(window, race->problem->state[window->variable], field->window_steps)) {
            definition.windows = field->windows;
        }
    }
    Runner *runner = &field->runners[BLIND];
    goap_search_start(&runner->search, &definition, runner->memory, race->effort);
    runner->is_running = true;
}

/* Estimates pay by leading a search to states that a blind one would reach only much later. The
 * more of the informed search's states the blind one has met as well, the less they are paying. But
 * the blind one can profit by that only if it is running out of states. */
static int blind_share(const Field *field)
{
    const GoapSearch *blind = &field->runners[BLIND].search;
    const GoapSearch *informed = &field->runners[INFORMED].search;
    if (blind->node_count == 0 || informed->node_count == 0) {
        return LEAST_SHARE;
    }
    int met = goap_search_overlap(informed, blind, SAMPLE_SIZE);
    double promise = (double)met / SAMPLE_SIZE * goap_search_closed_part(blind);
    return max_int(LEAST_SHARE, (int)(MOST_SHARE * promise * promise));
}

/* ---- The field ---- */

static void start_guided(Field *field, RunnerKind who, GoapSearchKind kind, double greed)
{
    GoapSearchDefinition definition = {
        .kind = kind,
        .task = field->race->task,
        .start = field->race->start,
        .relaxation = &field->relaxation,
        .greed = greed,
    };
    goap_search_start(&field->runners[who].search, &definition, field->runners[who].memory,
                      field->race->effort);
    field->runners[who].is_running = true;
}

static void start_scout_round(Field *field)
{
    int round = field->scout_round++;
    if (round == 0) {
        start_guided(field, SCOUT, GOAP_SEARCH_GREEDY, 0);
    } else if (round <= (int)COUNT_OF(scout_greeds)) {
        start_guided(field, SCOUT, GOAP_SEARCH_INFORMED, scout_greeds[round - 1]);
    }
}

static bool is_time_to_scout(const Field *field)
{
    const GoapEffort *effort = field->race->effort;
    return field->scout_round == 0 && field->runners[SCOUT].memory.left > 0 &&
           (effort->work >= SCOUT_AFTER_WORK || effort->expanded >= effort->max_expanded / 2 ||
            !field->runners[INFORMED].is_running);
}

static int share_of(const Field *field, RunnerKind kind)
{
    if (kind == SCOUT) {
        return field->race->best.step_count > 0 ? POLISHING_SHARE : SCOUTING_SHARE;
    }
    if (kind == BLIND) {
        return blind_share(field);
    }
    return INFORMED_SHARE;
}

static void run_turn(Field *field, RunnerKind kind)
{
    Race *race = field->race;
    Runner *runner = &field->runners[kind];
    int64_t work_before = race->effort->work;
    bool has_plan = take_turn(race, &runner->search, TURN_WORK);
    runner->paid += (race->effort->work - work_before) * MOST_SHARE / share_of(field, kind);
    if (runner->search.state == GOAP_SEARCH_UNDER_WAY) {
        return;
    }
    runner->is_running = false;
    race->is_short_of_memory |= runner->search.state == GOAP_SEARCH_FULL;
    if (kind == INFORMED) {
        race->is_within_factor = has_plan && runner->search.least_dropped == GOAP_DEAD_END;
    } else if (kind == SCOUT && has_plan) {
        start_scout_round(field);
    } else if (kind == BLIND && runner->search.state == GOAP_SEARCH_FOUND &&
               runner->search.definition.windows && field->window_steps < WIDEST_WINDOW) {
        field->window_steps = goap_max(1, 4 * field->window_steps);
        start_blind(field);
    }
}

/* The one that has had the least of its share, or RUNNER_COUNT when none is running. */
static RunnerKind next_runner(const Field *field)
{
    RunnerKind next = RUNNER_COUNT;
    for (RunnerKind kind = 0; kind < RUNNER_COUNT; kind++) {
        const Runner *runner = &field->runners[kind];
        if (runner->is_running &&
            (next == RUNNER_COUNT || runner->paid < field->runners[next].paid)) {
            next = kind;
        }
    }
    return next;
}

static bool line_up(Field *field, GoapScratch scratch)
{
    Race *race = field->race;
    GoapMethod method = race->problem->method;
    field->windows = GOAP_TAKE(&scratch, GoapCounter, race->task->counter_count);
    if (scratch.is_spent) {
        return false;
    }
    GoapScratch rest = scratch;
    if (method != GOAP_METHOD_BLIND &&
        goap_relax(&field->relaxation, race->problem->domain, race->task, &rest, race->effort)) {
        if (method == GOAP_METHOD_BEST) {
            field->runners[SCOUT].memory = goap_take_share(&rest, 8);
            scratch = goap_take_share(&rest, 3);
        }
        field->runners[INFORMED].memory = rest;
        start_guided(field, INFORMED, GOAP_SEARCH_INFORMED, race->problem->factor - 1);
    }
    if (method != GOAP_METHOD_INFORMED) {
        field->runners[BLIND].memory = scratch;
        start_blind(field);
    }
    return true;
}

static void run_field(Race *race, GoapScratch scratch)
{
    const GoapProblem *problem = race->problem;
    GoapConditions goal = problem->goal->conditions;
    GoapReach reach;
    Field field = {.race = race};
    bool has_reach =
        goap_reach_find(&reach, problem->domain, goal, problem->state, &scratch, race->effort);
    if (has_reach && reach.goal_unmet_count > 0) {
        race->best.bound = GOAP_DEAD_END;
        return;
    }
    if (!has_reach ||
        !goap_task_build(&race->own_task, problem->domain, goal, &reach, &scratch, race->effort) ||
        !take_up_task(race, &race->own_task, &scratch) || !line_up(&field, scratch)) {
        race->is_short_of_memory = true;
        return;
    }
    while (!is_decided(race) && race->effort->limit == GOAP_LIMIT_NONE) {
        if (is_time_to_scout(&field)) {
            field.runners[SCOUT].paid = field.runners[INFORMED].paid;
            start_scout_round(&field);
        }
        RunnerKind next = next_runner(&field);
        if (next == RUNNER_COUNT) {
            break;
        }
        run_turn(&field, next);
    }
}

GoapSolution goap_race(const GoapProblem *problem, GoapScratch scratch, GoapEffort *effort)
{
    Race race = {problem, effort, .best.weight = GOAP_DEAD_END};
    race.step_capacity = (int)goap_min(GOAP_MAX_STEPS, (int64_t)scratch.left / 64);
    race.best.steps = GOAP_TAKE(&scratch, uint16_t, race.step_capacity);
    race.operators = GOAP_TAKE(&scratch, uint16_t, race.step_capacity);
    if (problem->goal->task && problem->method == GOAP_METHOD_BEST) {
        sprint(&race, scratch);
    }
    if (!is_decided(&race) && effort->limit == GOAP_LIMIT_NONE) {
        run_field(&race, scratch);
    }
    if (is_decided(&race)) {
        effort->limit = GOAP_LIMIT_NONE;
    } else if (effort->limit == GOAP_LIMIT_NONE) {
        effort->limit = race.is_short_of_memory ? GOAP_LIMIT_MEMORY : GOAP_LIMIT_NUMBERS;
    }
    return race.best;
}
