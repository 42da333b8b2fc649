#include "support/unit.h"

#include <sodium.h>

#include "base/random.h"
#include "server/cluster/dialogue.h"

enum {
    PARCEL_BYTES = 50
};

static const TokenSecret secret = {{1}};

static Bytes bytes_of(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

TEST(parts_read_back_and_a_cut_message_is_broken)
{
    Buffer out = {0};
    put_number(&out, UINT64_MAX);
    put_text(&out, "name");
    put_bytes(&out, bytes_of("content"));
    for (size_t size = 0; size <= out.size; size++) {
        Message message = {{out.data, size}};
        uint64_t number = take_number(&message);
        const char *text = take_text(&message);
        Bytes bytes = take_bytes(&message);
        assert_int_equal(message.is_broken, size < out.size);
        assert_true(number == UINT64_MAX || number == 0);
        assert_true(strcmp(text, "name") == 0 || *text == '\0');
        assert_true(message.is_broken ? bytes.size == 0 : bytes_equal(bytes, bytes_of("content")));
    }
    buffer_free(&out);
}

TEST(a_parcel_that_is_changed_or_under_another_secret_is_refused)
{
    const char *id = "0123456789abcdef";
    Buffer out = {0};
    Parcel parcel = {id, id, UINT64_MAX, UINT64_MAX, bytes_of("content")};
    parcel_write(&parcel, &secret, &out);
    assert_true(out.size - parcel.content.size <= PARCEL_OVERHEAD);
    assert_true(parcel_read(buffer_bytes(&out), &secret, &parcel));
    assert_true(bytes_equal(parcel.content, bytes_of("content")));
    assert_false(parcel_read(buffer_bytes(&out), &(TokenSecret){{2}}, &parcel));
    for (size_t i = 0; i < out.size; i++) {
        assert_false(parcel_read((Bytes){out.data, i}, &secret, &parcel));
        out.data[i] ^= 1;
        assert_false(parcel_read(buffer_bytes(&out), &secret, &parcel));
        out.data[i] ^= 1;
    }
    buffer_free(&out);
}

/* It numbers its messages from 0 in each conversation. */
typedef struct {
    Dialogue dialogue;
    uint64_t said;
    uint64_t heard;
    int restarts;
} Side;

static void say(Side *side, Random *random)
{
    Buffer *out = dialogue_begin_message(&side->dialogue);
    int padding = random_below(random, 4 * PARCEL_BYTES);
    put_number(out, side->said++);
    put_number(out, (uint64_t)padding);
    buffer_printf(out, "%*s", padding, "");
}

static void hear(Side *side, const Parcel *parcel)
{
    ParcelVerdict verdict = dialogue_take_parcel(&side->dialogue, parcel);
    if (verdict == PARCEL_RESTARTS || verdict == PARCEL_GAP) {
        side->said = side->heard = 0;
        side->restarts++;
    }
    for (Message message; dialogue_next_message(&side->dialogue, &message);) {
        assert_int_equal(take_number(&message), side->heard++);
        uint64_t padding = take_number(&message);
        assert_int_equal(message.unread.size, padding);
    }
}

static void talk(Side sides[2], Random *random, int turns, float loss)
{
    for (int turn = 0; turn < turns; turn++) {
        Side *speaker = &sides[turn % 2];
        for (int count = 1 + random_below(random, 3); count > 0; count--) {
            say(speaker, random);
        }
        for (Parcel parcel; dialogue_next_parcel(&speaker->dialogue, PARCEL_BYTES, &parcel);) {
            assert_true(parcel.content.size <= PARCEL_BYTES);
            if (!random_chance(random, loss)) {
                hear(&sides[1 - turn % 2], &parcel);
            }
        }
    }
}

TEST(no_message_is_heard_after_a_lost_one_until_both_sides_begin_again)
{
    Random random = random_from(1, 0);
    Side sides[2] = {0};
    talk(sides, &random, 100, 0);
    assert_int_equal(sides[0].restarts + sides[1].restarts, 0);
    for (int outage = 0; outage < 200; outage++) {
        talk(sides, &random, 10, 0.2F);
        talk(sides, &random, 8, 0);
        for (int i = 0; i < 2; i++) {
            assert_true(sides[i].said > 0);
            assert_int_equal(sides[i].said, sides[1 - i].heard);
        }
    }
    assert_true(sides[0].restarts > 200 && sides[1].restarts > 200);
    dialogue_free(&sides[0].dialogue);
    dialogue_free(&sides[1].dialogue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_read_back_and_a_cut_message_is_broken),
        cmocka_unit_test(a_parcel_that_is_changed_or_under_another_secret_is_refused),
        cmocka_unit_test(no_message_is_heard_after_a_lost_one_until_both_sides_begin_again),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
