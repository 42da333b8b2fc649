#include "bad_network.h"

#include "wire/fragments.h"
#include "wire/link.h"

#define STEP_SECONDS 0.05

typedef struct {
    Link link;
    Drops drops;
    Network out;
    uint32_t sent;
    uint32_t delivered;
} End;

static void open_end(End *end, Network out)
{
    *end = (End){.link.drops = &end->drops, .out = out};
}

static void close_end(End *end)
{
    link_free(&end->link);
    network_free(&end->out);
}

/* A message is its own number, and then some filling. */
static void post(End *end)
{
    uint32_t words[8] = {end->sent};
    Bytes message = {(const uint8_t *)words, sizeof *words * (1 + end->sent % 8)};
    assert_true(send_queue_add(&end->link.sending, message));
    end->sent++;
}

static void send_packet(End *end, double now)
{
    Buffer packet = {0};
    link_write_head(&end->link, now, &packet);
    network_send(&end->out, buffer_bytes(&packet), now);
    buffer_free(&packet);
}

static void receive_packets(End *end, Network *in, double now)
{
    Bytes bytes;
    while (network_receive(in, now, &bytes)) {
        Packet packet;
        assert_true(packet_read(bytes, &packet));
        link_receive(&end->link, &packet, now);
        Bytes message;
        while (receive_queue_take(&end->link.receiving, &message)) {
            assert_int_equal(message.size, sizeof(uint32_t) * (1 + end->delivered % 8));
            assert_memory_equal(message.data, &end->delivered, sizeof(uint32_t));
            end->delivered++;
        }
    }
}

static void exchange(End *a, End *b, double now)
{
    receive_packets(a, &b->out, now);
    receive_packets(b, &a->out, now);
    send_packet(a, now);
    send_packet(b, now);
}

TEST(every_message_arrives_once_and_in_order_as_sequences_and_ids_wrap)
{
    const int steps = 70000;
    End a;
    End b;
    open_end(&a, bad_network(1, 0));
    open_end(&b, bad_network(1, 1));
    for (int step = 0; step < steps + 200; step++) {
        for (int i = 0; step < steps && i < step % 4; i++) {
            post(&a);
        }
        if (step < steps) {
            post(&b);
        }
        exchange(&a, &b, step * STEP_SECONDS);
    }
    assert_true(a.sent > UINT16_MAX && b.sent > UINT16_MAX);
    assert_int_equal(b.delivered, a.sent);
    assert_int_equal(a.delivered, b.sent);
    assert_int_equal(send_queue_count(&a.link.sending), 0);
    assert_true(a.drops.counts[DROP_DUPLICATE] > 1000);
    close_end(&a);
    close_end(&b);
}

TEST(a_full_queue_refuses_and_then_drains_after_an_outage)
{
    End a;
    End b;
    open_end(&a, bad_network(2, 0));
    open_end(&b, bad_network(2, 1));
    for (int i = 0; i < RELIABLE_MAX_WAITING; i++) {
        post(&a);
    }
    assert_false(send_queue_add(&a.link.sending, (Bytes){(const uint8_t *)"x", 1}));
    for (int step = 0; step < 2000; step++) {
        b.out.loss = step < 300 ? 1 : 0.3f;
        exchange(&a, &b, step * STEP_SECONDS);
    }
    assert_int_equal(b.delivered, RELIABLE_MAX_WAITING);
    close_end(&a);
    close_end(&b);
}

TEST(one_word_acknowledges_32_packets_across_the_wrap)
{
    Drops drops = {0};
    Link link = {.drops = &drops};
    const uint16_t arrivals[] = {65530, 65535, 1, 25, 0};
    for (size_t i = 0; i < COUNT_OF(arrivals); i++) {
        assert_true(link_receive(&link, &(Packet){arrivals[i]}, 0));
    }
    assert_false(link_receive(&link, &(Packet){65530}, 0));
    assert_false(link_receive(&link, &(Packet){65529}, 0));
    assert_int_equal(drops.counts[DROP_DUPLICATE], 1);
    assert_int_equal(drops.counts[DROP_STALE], 1);

    Buffer head = {0};
    link_write_head(&link, 0.25, &head);
    assert_int_equal(head.size, 12);
    assert_memory_equal(head.data, "\x05\0\0\0\x19\x87\0\0\x01\0\xFA\0", 12);
    buffer_free(&head);
}

TEST(the_round_trip_leaves_out_the_wait_for_the_next_packet)
{
    End a;
    End b;
    open_end(&a, (Network){.delay = 0.0395f});
    open_end(&b, (Network){.delay = 0.0595f});
    for (int millisecond = 0; millisecond < 3000; millisecond++) {
        double now = millisecond / 1000.0;
        receive_packets(&a, &b.out, now);
        receive_packets(&b, &a.out, now);
        if (millisecond % 50 == 0) {
            send_packet(&a, now);
        }
        if (millisecond % 100 == 77) {
            send_packet(&b, now);
        }
    }
    assert_near(a.link.round_trip, 0.1, 0.002);
    assert_near(b.link.round_trip, 0.1, 0.002);
    close_end(&a);
    close_end(&b);
}

static Bytes numbered_packet(int number, size_t size)
{
    static uint8_t bytes[MAX_FRAGMENTS * FRAGMENT_BYTES + 1];
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number + i + i / 251);
    }
    return (Bytes){bytes, size};
}

TEST(fragments_make_the_same_packet_or_none)
{
    const size_t sizes[] = {1, FRAGMENT_BYTES, FRAGMENT_BYTES + 1, 3000, 4608};
    Network network = bad_network(3, 0);
    Assembly assembly = {0};
    Drops drops = {0};
    Buffer fragment = {0};
    int large_count = 0;
    for (int number = 0; number < 1000; number++) {
        Bytes packet = numbered_packet(number, sizes[number % COUNT_OF(sizes)]);
        for (int index = 0; index < fragment_count(packet); index++) {
            fragment.size = 0;
            fragment_write(packet, (uint16_t)(65000 + number), index, &fragment);
            network_send(&network, buffer_bytes(&fragment), number * 0.1);
        }
        Bytes arrived;
        while (network_receive(&network, number * 0.1, &arrived)) {
            int of = (uint16_t)((arrived.data[0] << 8 | arrived.data[1]) - 65000);
            if (assembly_add(&assembly, arrived, &drops, &packet)) {
                assert_true(bytes_equal(packet, numbered_packet(of, sizes[of % COUNT_OF(sizes)])));
                large_count += packet.size > FRAGMENT_BYTES;
            }
        }
    }
    assert_in_range(large_count, 150, 300);
    assert_true(drops.counts[DROP_INCOMPLETE] > 100);
    buffer_free(&fragment);
    assembly_free(&assembly);
    network_free(&network);
}

TEST(the_largest_packet_fits_and_a_damaged_fragment_does_no_harm)
{
    const size_t largest = (size_t)MAX_FRAGMENTS * FRAGMENT_BYTES;
    assert_int_equal(fragment_count(numbered_packet(0, largest + 1)), 0);
    Bytes packet = numbered_packet(0, largest);
    Assembly assembly = {0};
    Drops drops = {0};
    Buffer fragment = {0};
    Bytes whole;
    for (int index = MAX_FRAGMENTS - 1; index >= 0; index--) {
        fragment.size = 0;
        fragment_write(packet, 7, index, &fragment);
        assert_int_equal(assembly_add(&assembly, buffer_bytes(&fragment), &drops, &whole),
                         index == 0);
    }
    assert_true(bytes_equal(whole, packet));

    Random random = random_from(4, 0);
    for (int i = 0; i < 20000; i++) {
        fragment.data[random_below(&random, FRAGMENT_HEAD_BYTES)] = (uint8_t)random_next(&random);
        size_t size = i % 2 ? fragment.size : (size_t)random_below(&random, (int)fragment.size);
        assembly_add(&assembly, (Bytes){fragment.data, size}, &drops, &whole);
    }
    assert_true(drops.counts[DROP_DAMAGED] > 1000);
    buffer_free(&fragment);
    assembly_free(&assembly);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_arrives_once_and_in_order_as_sequences_and_ids_wrap),
        cmocka_unit_test(a_full_queue_refuses_and_then_drains_after_an_outage),
        cmocka_unit_test(one_word_acknowledges_32_packets_across_the_wrap),
        cmocka_unit_test(the_round_trip_leaves_out_the_wait_for_the_next_packet),
        cmocka_unit_test(fragments_make_the_same_packet_or_none),
        cmocka_unit_test(the_largest_packet_fits_and_a_damaged_fragment_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
