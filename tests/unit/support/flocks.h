/* A flock for a test, which a test's teardown releases. */
#pragma once

#include "support/loose_json.h"

#include "base/memory.h"
#include "content/flock.h"

typedef struct {
    Flock *flock;
    Region region;
} TestFlock;

static inline int release_flock(void **test_state)
{
    TestFlock *test = *test_state;
    if (test) {
        flock_destroy(test->flock);
        region_free(&test->region);
        free(test);
    }
    *test_state = NULL;
    return 0;
}

/* The request is JSON with ' in place of ". This takes the place of any flock that the test has. */
static inline Flock *start_flock(void **test_state, const char *request)
{
    release_flock(test_state);
    TestFlock *test = NEW(TestFlock);
    json_t *document = loose_json(request);
    FlockDefinition definition = {0};
    Fault fault;
    if (!flock_read(document, &test->region, &definition, &fault)) {
        fail_msg("%s: %s", fault.pointer, fault.detail);
    }
    json_decref(document);
    test->flock = flock_create(&definition);
    *test_state = test;
    return test->flock;
}

#define FLOCK_TEST(name) cmocka_unit_test_teardown(name, release_flock)

static inline void run_flock(Flock *flock, double seconds)
{
    for (Tick left = ticks_from_seconds(seconds); left > 0; left--) {
        flock_step(flock, (FlockInput){0});
    }
}
