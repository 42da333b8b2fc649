#include "fixture.h"

#include "store/outbox.h"

enum {
    LEASE = 100
};

/* A message's id is its subject's letter and a number. */
static void add(Database *database, const char *id, int64_t now)
{
    const char subject[] = {id[0], '\0'};
    outbox_add(database, (OutboxMessage){id, subject, "test", {(const uint8_t *)"{}", 2}}, now);
}

/* Claims one message, which must be this one, or none for NULL. */
static OutboxClaim claim(Database *database, int64_t now, const char *id)
{
    const Row *row = outbox_claim(database, 1, now, now + LEASE);
    assert_string_equal(row ? row_text(row, "id") : "none", id ? id : "none");
    return row ? (OutboxClaim){row_int(row, "number"), row_int(row, "attempts")} : (OutboxClaim){0};
}

static bool keep_order(Database *database, void *context)
{
    (void)context;
    add(database, "a1", 1);
    add(database, "a2", 2);
    add(database, "b1", 3);
    outbox_postpone(database, claim(database, 10, "a1"), "refused", 50);
    add(database, "a3", 11);
    outbox_delivered(database, claim(database, 20, "b1"));
    claim(database, 49, NULL);
    outbox_give_up(database, claim(database, 50, "a1"), "refused");
    assert_int_equal(outbox_count(database).pending, 2);
    assert_int_equal(outbox_count(database).given_up, 1);

    OutboxClaim second = claim(database, 50, "a2");
    assert_int_equal(outbox_revive(database, 51), 1);
    claim(database, 51, NULL);
    outbox_delivered(database, second);
    outbox_delivered(database, claim(database, 52, "a1"));
    outbox_delivered(database, claim(database, 53, "a3"));
    return true;
}

TEST(a_subject_goes_one_at_a_time_and_in_order)
{
    run_job(keep_order);
    assert_int_equal(run_alone(STORE_READ, "SELECT COUNT(*) AS n FROM outbox").number, 0);
}

static bool outlive_lease(Database *database, void *context)
{
    (void)context;
    add(database, "a1", 0);
    OutboxClaim frozen = claim(database, 0, "a1");
    outbox_hasten(database, 1);
    claim(database, LEASE - 1, NULL);
    OutboxClaim successor = claim(database, LEASE, "a1");

    outbox_release(database, frozen);
    outbox_postpone(database, frozen, "late", 0);
    outbox_give_up(database, frozen, "late");
    claim(database, LEASE + 1, NULL);
    outbox_release(database, successor);
    claim(database, LEASE + 1, "a1");
    return true;
}

TEST(a_claim_whose_lease_ran_out_cannot_disturb_the_next)
{
    run_job(outlive_lease);
    assert_int_equal(run_alone(STORE_READ, "SELECT failures AS n FROM outbox").number, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_subject_goes_one_at_a_time_and_in_order),
        STORE_TEST(a_claim_whose_lease_ran_out_cannot_disturb_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
