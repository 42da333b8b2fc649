#include "support/unit.h"

#include "server/webhook_signature.h"

/* The vector that the Standard Webhooks libraries test with. */
#define SECRET "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"
#define SIGNATURE "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
#define THIRTY_BYTES "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"

static Fault fault;

static void assert_signs(const char *secrets, const char *expected)
{
    static const char body[] = "{\"test\": 2432232314}";
    WebhookSigner signer = {0};
    Buffer header = {0};
    assert_true(webhook_signer_add(&signer, secrets, "the file", &fault));
    webhook_sign(&signer, "msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330,
                 (Bytes){(const uint8_t *)body, strlen(body)}, &header);
    assert_string_equal(buffer_text(&header), expected);
    buffer_free(&header);
}

static bool is_taken(const char *secrets)
{
    return webhook_signer_add(&(WebhookSigner){0}, secrets, "the file", &fault);
}

TEST(the_published_vector_is_met)
{
    assert_signs(SECRET, SIGNATURE);
    assert_signs(" " SECRET "\r\n\n" SECRET "\n", SIGNATURE " " SIGNATURE);
}

TEST(a_secret_has_24_to_64_bytes_padded_or_not)
{
    assert_true(is_taken("whsec_" THIRTY_BYTES THIRTY_BYTES "AAAAAA=="));
    assert_true(is_taken("whsec_" THIRTY_BYTES THIRTY_BYTES "AAAAAA"));
    assert_false(is_taken("whsec_" THIRTY_BYTES THIRTY_BYTES "AAAAAAA="));
    assert_false(is_taken("whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="));
    assert_contains(fault.detail, "the file must hold whsec_ and then 24 to 64 bytes");
}

TEST(what_is_no_secret_or_one_too_many_is_refused)
{
    assert_false(is_taken(THIRTY_BYTES));
    assert_false(is_taken("whsec_"));
    assert_false(is_taken("whsec_" THIRTY_BYTES "!"));
    assert_false(is_taken(" \n"));
    assert_contains(fault.detail, "holds no secret");
    assert_false(is_taken(SECRET "\n" SECRET "\n" SECRET));
    assert_contains(fault.detail, "there can be 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_vector_is_met),
        cmocka_unit_test(a_secret_has_24_to_64_bytes_padded_or_not),
        cmocka_unit_test(what_is_no_secret_or_one_too_many_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
