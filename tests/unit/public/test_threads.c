/* What docs/library.md lets threads share. `make test-threads` runs this under ThreadSanitizer. */
#include "support/unit.h"

#include <pthread.h>

#include "fracas/planner.h"

enum {
    THREADS = 4,
    ROUNDS = 50,
};

static const char COUNTING[] =
    "{\"state\": {\"n\": 0}, \"goal\": {\"n\": 8},"
    " \"actions\": [{\"name\": \"count\", \"effects\": {\"n\": {\"add\": 1}}}]}";

typedef struct {
    pthread_t thread;
    const FracasDomain *domain;
    const FracasState *shared;
    FracasState *own;
    int start;
    int right_plans;
} Worker;

static void *plan_from_shared(void *context)
{
    Worker *worker = context;
    FracasPlanner *planner = fracas_planner_create(0);
    for (int i = 0; i < ROUNDS; i++) {
        FracasState *state = fracas_state_create(worker->domain);
        fracas_state_set(state, "n", worker->start, NULL);
        worker->right_plans += fracas_plan(planner, state, 0)->step_count == 8 - worker->start;
        worker->right_plans += fracas_plan(planner, worker->shared, 0)->step_count == 8;
        fracas_state_free(state);
    }
    fracas_planner_free(planner);
    return NULL;
}

TEST(threads_plan_from_one_domain_and_one_state)
{
    FracasDomain *domain = fracas_domain_create(COUNTING, strlen(COUNTING), NULL);
    assert_non_null(domain);
    FracasState *shared = fracas_state_create(domain);
    Worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (Worker){.domain = domain, .shared = shared, .start = i};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, plan_from_shared, workers + i),
                         0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        assert_int_equal(workers[i].right_plans, 2 * ROUNDS);
    }
    fracas_state_free(shared);
    fracas_domain_free(domain);
}

static void *plan_and_let_go(void *context)
{
    Worker *worker = context;
    FracasPlanner *planner = fracas_planner_create(0);
    const FracasPlan *plan = fracas_plan(planner, worker->own, 0);
    fracas_state_free(worker->own);
    worker->right_plans = plan->step_count == 8 && strcmp(plan->actions[7], "count") == 0;
    fracas_planner_free(planner);
    return NULL;
}

TEST(a_domain_lasts_until_the_last_thread_lets_go)
{
    FracasDomain *domain = fracas_domain_create(COUNTING, strlen(COUNTING), NULL);
    assert_non_null(domain);
    Worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (Worker){.own = fracas_state_create(domain)};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, plan_and_let_go, workers + i), 0);
    }
    fracas_domain_free(domain);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        assert_int_equal(workers[i].right_plans, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_plan_from_one_domain_and_one_state),
        cmocka_unit_test(a_domain_lasts_until_the_last_thread_lets_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
