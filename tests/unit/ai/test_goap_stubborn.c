/* A set that is too small spoils a plan only by bad luck, so its promise is checked by itself, on
 * plans that random walks stumble on. */
#include "support/unit.h"

#include "ai/goap/stubborn.h"
#include "base/random.h"
#include "support/random_domains.h"

enum {
    DOMAINS = 3000,
    WALKS = 10,
    MOST_STEPS = 30,
};

typedef struct {
    uint64_t words[MOST_VARIABLES];
} State;

typedef struct {
    int steps[MOST_STEPS];
    State states[MOST_STEPS + 1];
    int count;
} Walk;

static bool try_step(const GoapTask *task, int index, State *state)
{
    const GoapOperator *taken = &task->operators[index];
    return goap_guard_holds(&taken->guard, state->words) &&
           goap_operate(task, task->counters, taken, state->words);
}

/* True if it reached the goal. */
static bool wander(const GoapTask *task, Random *random, Walk *walk)
{
    for (int tries = 0; tries < 4 * MOST_STEPS && walk->count < MOST_STEPS; tries++) {
        State state = walk->states[walk->count];
        if (goap_guard_holds(&task->goal, state.words)) {
            return true;
        }
        int index = random_below(random, task->operator_count);
        if (try_step(task, index, &state)) {
            walk->steps[walk->count++] = index;
            walk->states[walk->count] = state;
        }
    }
    return false;
}

/* For the plan from that step on. True if its first member was not at the front already. */
static bool check_reordering(const GoapStubborn *stubborn, const Walk *walk, int from)
{
    State state = walk->states[from];
    GoapOperatorSet chosen = goap_stubborn_choose(stubborn, state.words, &(GoapEffort){0});
    int first = from;
    while (first < walk->count && !(chosen >> walk->steps[first] & 1)) {
        first++;
    }
    assert_true(first < walk->count);
    assert_true(try_step(stubborn->task, walk->steps[first], &state));
    for (int i = from; i < first; i++) {
        assert_true(try_step(stubborn->task, walk->steps[i], &state));
    }
    assert_memory_equal(&state, &walk->states[first + 1], sizeof state);
    return first > from;
}

/* Gives the number of plans that had to be reordered. */
static int check_domain(const GoapDomain *domain, Random *random)
{
    static uint64_t memory[4096];
    GoapScratch scratch = {(char *)memory, sizeof memory};
    const GoapTask *task = domain->goals.items->task;
    GoapValue values[MOST_VARIABLES];
    goap_initial_state(domain, values);
    const uint64_t *start = goap_task_pack(task, values, &scratch);
    GoapStubborn stubborn;
    if (!goap_stubborn_start(&stubborn, task, start, &scratch, &(GoapEffort){0})) {
        return 0;
    }
    assert_true(task->word_count <= MOST_VARIABLES);
    int reordered = 0;
    for (int i = 0; i < WALKS; i++) {
        Walk walk = {0};
        memcpy(walk.states[0].words, start, (size_t)task->word_count * sizeof *start);
        bool is_plan = wander(task, random, &walk);
        for (int from = 0; is_plan && from < walk.count; from++) {
            reordered += check_reordering(&stubborn, &walk, from);
        }
    }
    return reordered;
}

TEST(every_plan_can_be_reordered_to_start_with_a_chosen_operator)
{
    const Flavor flavors[] = {UNBOUNDED, ECONOMY};
    Random random = random_from(1, 0);
    for (size_t i = 0; i < COUNT_OF(flavors); i++) {
        int reordered = 0;
        for (int seed = 0; seed < DOMAINS; seed++) {
            Region region = {0};
            GoapDomain domain = random_domain(flavors[i], (uint64_t)seed, &region);
            reordered += check_domain(&domain, &random);
            region_free(&region);
        }
        assert_true(reordered > DOMAINS / 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_plan_can_be_reordered_to_start_with_a_chosen_operator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
