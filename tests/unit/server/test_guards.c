#include "support/unit.h"

#include <sodium.h>

#include "server/address.h"
#include "server/rate.h"
#include "server/token.h"

static TokenSecret secret_of(const char *text)
{
    return token_secret_from((Bytes){(const uint8_t *)text, strlen(text)});
}

TEST(a_token_is_good_for_its_use_and_secret_until_it_expires)
{
    Region region = {0};
    TokenSecret secret = secret_of("one");
    TokenSecret other = secret_of("two");
    char subject[SUBJECT_SIZE] = {0};
    memset(subject, 'x', sizeof subject - 1);
    const char *token =
        token_sign(&secret, TOKEN_BEARER, (Caller){ROLE_REPORTER, subject}, 5000, &region);
    Caller caller = {0};
    assert_int_equal(token_check(&secret, TOKEN_BEARER, token, 5000, &caller, &region),
                     TOKEN_EXPIRED);
    assert_int_equal(token_check(&secret, TOKEN_TICKET, token, 0, &caller, &region), TOKEN_BAD);
    assert_int_equal(token_check(&other, TOKEN_BEARER, token, 0, &caller, &region), TOKEN_BAD);
    assert_int_equal(caller.role, ROLE_PUBLIC);
    assert_int_equal(token_check(&secret, TOKEN_BEARER, token, 4999, &caller, &region), TOKEN_GOOD);
    assert_int_equal(caller.role, ROLE_REPORTER);
    assert_string_equal(caller.subject, subject);
    region_free(&region);
}

TEST(a_token_keeps_its_generation)
{
    Region region = {0};
    TokenSecret secret = secret_of("one");
    char subject[SUBJECT_SIZE] = {0};
    memset(subject, 'x', sizeof subject - 1);
    const uint32_t generations[] = {0, 1, 256, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(generations); i++) {
        Caller caller = {ROLE_PLAYER, subject, generations[i]};
        const char *token = token_sign(&secret, TOKEN_BEARER, caller, 1, &region);
        assert_int_equal(token_check(&secret, TOKEN_BEARER, token, 0, &caller, &region),
                         TOKEN_GOOD);
        assert_string_equal(caller.subject, subject);
        assert_int_equal(caller.generation, generations[i]);
    }
    region_free(&region);
}

TEST(any_change_or_cut_spoils_a_token)
{
    Region region = {0};
    TokenSecret secret = secret_of("one");
    const char *token = token_sign(&secret, TOKEN_BEARER, (Caller){ROLE_PLAYER, "an"}, 1, &region);
    for (size_t at = 0; token[at]; at++) {
        char *spoiled = region_text(&region, token);
        for (int letter = 0; letter < 128; letter++) {
            spoiled[at] = (char)letter;
            Caller caller;
            assert_int_equal(token_check(&secret, TOKEN_BEARER, spoiled, 0, &caller, &region),
                             letter == token[at] ? TOKEN_GOOD : TOKEN_BAD);
        }
    }
    region_free(&region);
}

/* Made with Python's hashlib and hmac. Tokens in players' hands must outlive an upgrade. */
TEST(the_token_format_is_fixed)
{
    Region region = {0};
    TokenSecret secret = secret_of("one");
    assert_string_equal(
        token_sign(&secret, TOKEN_BEARER, (Caller){ROLE_PLAYER, "ann"}, 2000000000000, &region),
        "f1.AAEAIEqp0QEAAGFubhkkqfBfQh7XU2IzTshA0_vv_fH9BuNr5h55cY9RA9aL");
    region_free(&region);
}

TEST(a_bucket_gives_its_burst_and_then_exactly_its_rate)
{
    const Rate rate = {.per_second = 240, .burst = 100};
    const double start = 86400;
    double full_at = 0;
    for (int i = 0; i < rate.burst; i++) {
        assert_true(rate_take(&full_at, rate, start));
    }
    for (int i = 0; i < 10000; i++) {
        assert_false(rate_take(&full_at, rate, start + i / 240.0));
        assert_true(rate_take(&full_at, rate, start + (i + 1) / 240.0));
    }
}

TEST(a_crowd_does_not_make_the_table_forget_a_heavy_caller)
{
    RateTable *table = rate_table_create();
    Bytes heavy = {(const uint8_t *)"heavy", 5};
    *rate_table_bucket(table, heavy) = 100;
    for (int i = 0; i < 200000; i++) {
        double *bucket = rate_table_bucket(table, (Bytes){(const uint8_t *)&i, sizeof i});
        assert_near(*bucket, 0, 0);
        *bucket = 1;
    }
    assert_near(*rate_table_bucket(table, heavy), 100, 0);
    free(table);
}

static void assert_client(const char *peer, const char *forwarded, const char *expected)
{
    Networks proxies;
    Fault fault;
    assert_true(networks_parse("10.0.0.0/9, 192.0.2.1,2001:db8::/32", &proxies, &fault));
    Address address;
    assert_true(address_parse(peer, strlen(peer), &address));
    char text[ADDRESS_TEXT_SIZE];
    address_format(address_of_client(address, forwarded, &proxies), text);
    assert_string_equal(text, expected);
}

TEST(a_forwarded_address_is_believed_only_from_a_proxy)
{
    assert_client("10.127.0.1", NULL, "10.127.0.1");
    assert_client("10.127.0.1", "198.51.100.7", "198.51.100.7");
    assert_client("10.128.0.1", "198.51.100.7", "10.128.0.1");
    assert_client("2001:db8::1", "203.0.113.9, 198.51.100.7 ,192.0.2.1", "198.51.100.7");
    assert_client("::ffff:192.0.2.1", "::1", "::1");
    assert_client("192.0.2.1", "198.51.100.7, unknown", "192.0.2.1");
    assert_client("192.0.2.1", "198.51.100.7,", "192.0.2.1");
}

TEST(a_bad_network_is_named)
{
    const char *const bad[] = {"proxy", "10.0.0.0/33", "10.0.0.0/", "::/129", "10.0.0.0/8x"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        Networks proxies;
        Fault fault;
        assert_false(networks_parse(bad[i], &proxies, &fault));
        assert_contains(fault.detail, bad[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_token_is_good_for_its_use_and_secret_until_it_expires),
        cmocka_unit_test(a_token_keeps_its_generation),
        cmocka_unit_test(any_change_or_cut_spoils_a_token),
        cmocka_unit_test(the_token_format_is_fixed),
        cmocka_unit_test(a_bucket_gives_its_burst_and_then_exactly_its_rate),
        cmocka_unit_test(a_crowd_does_not_make_the_table_forget_a_heavy_caller),
        cmocka_unit_test(a_forwarded_address_is_believed_only_from_a_proxy),
        cmocka_unit_test(a_bad_network_is_named),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
