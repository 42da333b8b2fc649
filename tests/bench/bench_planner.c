/* The planner in process: a small domain, as a game plans with it many times a tick. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ai/goap/agent.h"
#include "content/domain.h"
#include "stopwatch.h"

enum {
    ROUNDS = 15,
    CALLS = 50000,
};

static const char raider[] =
    "{\"state\": {\"has_bow\": true, \"has_torch\": true, \"camp_stands\": true, \"unhurt\": true},"
    " \"actions\": ["
    "{\"name\": \"search\", \"effects\": {\"sees_camp\": true}},"
    "{\"name\": \"creep\", \"preconditions\": {\"sees_camp\": true}, \"effects\": {\"near\": "
    "true}},"
    "{\"name\": \"nock\", \"preconditions\": {\"has_bow\": true}, \"effects\": {\"nocked\": true}},"
    "{\"name\": \"draw\", \"preconditions\": {\"sees_camp\": true, \"nocked\": true},"
    " \"effects\": {\"drawn\": true}},"
    "{\"name\": \"loose\", \"preconditions\": {\"drawn\": true},"
    " \"effects\": {\"camp_stands\": false}},"
    "{\"name\": \"burn\", \"preconditions\": {\"has_torch\": true, \"near\": true},"
    " \"effects\": {\"camp_stands\": false, \"unhurt\": false}},"
    "{\"name\": \"retreat\", \"preconditions\": {\"near\": true}, \"effects\": {\"near\": false}},"
    "{\"name\": \"bandage\", \"cost\": 3, \"preconditions\": {\"near\": false},"
    " \"effects\": {\"unhurt\": true}}],"
    " \"goal\": {\"camp_stands\": false, \"unhurt\": true}}";

/* This program's own allocator functions count the calls, and pass them on to glibc's. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static volatile long allocations;

void *malloc(size_t size)
{
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
    allocations++;
    return __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    allocations++;
    return __libc_realloc(ptr, size);
}

typedef struct {
    GoapMind mind;
    GoapValue state[GOAP_MAX_VARIABLES];
    GoapPlan plan;
    GoapAgent agent;
} Scene;

static void plan_afresh(Scene *scene)
{
    GoapRequest request = {.state = scene->state};
    goap_plan(scene->mind.domain, &request, scene->mind.workspace, &scene->plan);
}

static void think(Scene *scene)
{
    goap_agent_think(&scene->agent, &scene->mind, scene->state, 0);
}

/* In microseconds, from the quickest round. */
static double measure(void (*call)(Scene *), Scene *scene)
{
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_seconds();
        for (int i = 0; i < CALLS; i++) {
            call(scene);
        }
        double each = (cpu_seconds() - start) * 1e6 / CALLS;
        best = round == 0 || each < best ? each : best;
    }
    return best;
}

int main(void)
{
    static uint64_t memory[32 * 1024];
    Region region = {0};
    GoapDomain domain;
    Fault fault;
    if (!domain_parse((Bytes){(const uint8_t *)raider, strlen(raider)}, &region, &domain, &fault)) {
        fprintf(stderr, "%s: %s\n", fault.pointer, fault.detail);
        return 1;
    }
    Scene scene = {.mind = {&domain, {memory, sizeof memory}}};
    goap_initial_state(&domain, scene.state);

    long by_reading = allocations;
    double planning = measure(plan_afresh, &scene);
    double thinking = measure(think, &scene);
    long by_planning = allocations - by_reading;
    printf("In process, %d actions and a plan of %d steps: %.2f us, and %ld allocations\n",
           domain.action_count, scene.plan.step_count, planning, by_planning);
    printf("An agent that keeps that plan: %.3f us a thought\n", thinking);
    region_free(&region);
    return by_reading == 0 || by_planning != 0 || scene.plan.step_count != 4;
}
