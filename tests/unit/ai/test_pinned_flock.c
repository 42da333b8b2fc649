/* `make test-determinism` runs this under gcc and clang, at -O0 and -O2. */
#include "support/flocks.h"

#include "base/angle.h"

static uint64_t hash_of_play(void **test_state, const char *request)
{
    Flock *flock = start_flock(test_state, request);
    for (int second = 0; second < 20; second++) {
        FlockInput input = {angle_to_vector((float)second), second % DEED_COUNT,
                            second % FOOD_KIND_COUNT};
        flock_step(flock, input);
        run_flock(flock, 1);
    }
    return flock_hash(flock);
}

TEST(a_seed_and_its_inputs_have_one_hash)
{
    assert_int_equal(hash_of_play(test_state, "{'seed': 7}"), 0x831362cecfe78474);
    assert_int_not_equal(hash_of_play(test_state, "{'seed': 8}"), 0x831362cecfe78474);
}

TEST(so_does_a_crowd_that_is_sampled)
{
    assert_int_equal(hash_of_play(test_state, "{'seed': 7, 'creatures': 600, 'size': [14, 12]}"),
                     0x3df12711ddee9028);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLOCK_TEST(a_seed_and_its_inputs_have_one_hash),
        FLOCK_TEST(so_does_a_crowd_that_is_sampled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
