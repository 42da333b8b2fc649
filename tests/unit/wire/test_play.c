#include "bad_network.h"

#include "base/memory.h"
#include "support/things.h"
#include "wire/play_client.h"
#include "wire/play_host.h"

enum {
    TICKS_IN_FRAME = 3,
    EVENT_BYTES = 5 * sizeof(int32_t),
    KEPT_STATES = 64,
};

static const PlayTerms terms = {20, 10, 5};

typedef struct {
    Film film;
    PlayHost host;
    Drops drops;
    Random random;
    Tick tick;
    Snapshot states[KEPT_STATES]; /* By frame number. */
    Buffer events;                /* The cells of all so far. */
} World;

typedef struct {
    PlayPeer *peer;
    PlayClient *client;
    Network up;
    Network down;
    Buffer events;
    int frame_count;
    int keyframe_count;
    int controls_count;
} Player;

static double time_of(const World *world)
{
    return ticks_to_seconds(world->tick);
}

static World *make_world(uint64_t seed)
{
    World *world = NEW(World);
    film_init(&world->film, &things_schema);
    world->host = (PlayHost){terms, &world->drops};
    world->random = random_from(seed, 9);
    return world;
}

static void free_world(World *world)
{
    for (int i = 0; i < KEPT_STATES; i++) {
        snapshot_free(&world->states[i]);
    }
    play_host_free(&world->host);
    film_free(&world->film);
    buffer_free(&world->events);
    free(world);
}

static Player *join(World *world, int seat)
{
    Player *player = NEW(Player);
    player->peer = play_peer_create(&world->host, seat, time_of(world));
    player->client = play_client_create(time_of(world));
    player->up = bad_network(random_next(&world->random), 0);
    player->down = bad_network(random_next(&world->random), 1);
    return player;
}

static void part(Player *player)
{
    play_peer_destroy(player->peer);
    play_client_destroy(player->client);
    network_free(&player->up);
    network_free(&player->down);
    buffer_free(&player->events);
    free(player);
}

static void collect_events(const Snapshot *frame, Buffer *events)
{
    for (int row = 0; row < frame->row_counts[EVENTS]; row++) {
        assert_int_equal(snapshot_row(frame, EVENTS, row)[0], row);
        buffer_append(events, snapshot_row(frame, EVENTS, row) + 1, EVENT_BYTES);
    }
}

static void shoot(World *world)
{
    things_shoot_frame(&world->film, &world->random);
    play_host_show(&world->host, world->film.latest);
    collect_events(world->film.latest, &world->events);
    snapshot_copy_lasting(&world->states[world->host.history.latest % KEPT_STATES],
                          world->film.latest);
}

static void shuffle_notices(World *world)
{
    uint16_t key = (uint16_t)random_below(&world->random, 12);
    if (random_chance(&world->random, 0.4f)) {
        play_host_withdraw(&world->host, key);
    } else {
        play_host_post(&world->host, key, (Bytes){(uint8_t *)&world->tick, sizeof world->tick});
    }
}

static void assert_same_state(const Snapshot *held, const Snapshot *sent)
{
    assert_int_equal(held->tick, sent->tick);
    assert_true(bytes_equal(buffer_bytes(&held->rows[THINGS]), buffer_bytes(&sent->rows[THINGS])));
    assert_int_equal(held->name_count, sent->name_count);
    for (int number = max_int(1, sent->name_count - 5); number <= sent->name_count; number++) {
        assert_string_equal(wire_names_text(held->names, number),
                            wire_names_text(sent->names, number));
    }
}

static void assert_same_notices(const Bulletin *held, const Bulletin *posted)
{
    assert_int_equal(held->count, posted->count);
    for (int i = 0; i < posted->count; i++) {
        assert_int_equal(held->items[i].key, posted->items[i].key);
        assert_true(
            bytes_equal(buffer_bytes(&held->items[i].body), buffer_bytes(&posted->items[i].body)));
    }
}

static void run_server(World *world, Player *player)
{
    double now = time_of(world);
    Bytes bytes;
    while (network_receive(&player->up, now, &bytes)) {
        play_peer_receive(player->peer, bytes, now);
    }
    Controls controls;
    if (controls_queue_take(&player->peer->controls, &controls)) {
        assert_int_equal(controls.aim, (uint16_t)player->peer->controls.applied);
        player->controls_count++;
    }
    if (world->tick % TICKS_IN_FRAME == 0) {
        Buffer packet = {0};
        OwnState own = {.position.x = (float)player->peer->controls.applied / 3};
        player->keyframe_count += history_age(&world->host.history, player->peer->held_frame) == 0;
        play_peer_write(player->peer, &own, now, &packet);
        network_send(&player->down, buffer_bytes(&packet), now);
        buffer_free(&packet);
    }
}

static void run_client(World *world, Player *player)
{
    double now = time_of(world);
    PlayClient *client = player->client;
    Bytes bytes;
    while (network_receive(&player->down, now, &bytes)) {
        if (play_client_receive(client, bytes, now)) {
            uint32_t number =
                client->end_reason[0] ? world->host.history.latest : client->outgoing.held_frame;
            assert_same_state(&client->frame, &world->states[number % KEPT_STATES]);
            assert_near(client->own.position.x, (float)client->applied / 3, 0);
            collect_events(&client->frame, &player->events);
            player->frame_count++;
        }
    }
    uint32_t number = client->outgoing.first_number + client->outgoing.count;
    assert_int_equal(play_client_push(client, (Controls){.aim = (uint16_t)number}), number);
    if (world->tick % 3 != 0) {
        Buffer packet = {0};
        play_client_write(client, now, &packet);
        network_send(&player->up, buffer_bytes(&packet), now);
        buffer_free(&packet);
    }
}

static void run(World *world, Player *player, Tick ticks)
{
    for (; ticks > 0; ticks--) {
        world->tick++;
        if (world->tick % TICKS_IN_FRAME == 0 && player->peer->host) {
            shoot(world);
            shuffle_notices(world);
        }
        run_server(world, player);
        run_client(world, player);
    }
}

/* `events_before` is how many bytes of them there were when the player joined. */
static void finish_and_compare(World *world, Player *player, size_t events_before)
{
    play_peer_end(player->peer, "finished");
    run(world, player, 10 * TICKS_PER_SECOND);
    assert_true(play_peer_has_said_all(player->peer));
    assert_string_equal(player->client->end_reason, "finished");
    assert_same_state(&player->client->frame, world->film.latest);
    assert_same_notices(&player->client->notices, &world->host.notices);
    assert_int_equal(player->events.size, world->events.size - events_before);
    assert_memory_equal(player->events.data, world->events.data + events_before,
                        player->events.size);
}

TEST(on_a_bad_link_the_client_holds_the_servers_state_and_hears_each_event_once)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        World *world = make_world(seed);
        Player *player = join(world, 3);
        player->peer->link.next_sequence = UINT16_MAX - 100;
        player->client->link.next_sequence = UINT16_MAX - 300;
        run(world, player, 1500);
        assert_in_range(player->frame_count, 200, 400);
        assert_in_range(player->keyframe_count, 1, 20);
        assert_in_range(player->controls_count, 1200, 1500);
        assert_null(play_peer_trouble(player->peer, time_of(world)));
        assert_int_equal(player->client->seat, 3);
        assert_int_equal(player->client->drops.counts[DROP_NO_BASELINE], 0);
        assert_true(player->client->drops.counts[DROP_DUPLICATE] > 0);
        finish_and_compare(world, player, 0);
        part(player);
        free_world(world);
    }
}

TEST(an_outage_longer_than_the_history_costs_a_keyframe_and_no_event)
{
    World *world = make_world(20);
    Player *player = join(world, 0);
    run(world, player, 90);
    int keyframes_before = player->keyframe_count;
    player->down.loss = 1;
    run(world, player, 4 * TICKS_PER_SECOND);
    player->down.loss = 0.3f;
    run(world, player, 90);
    assert_true(player->keyframe_count > keyframes_before);
    finish_and_compare(world, player, 0);
    part(player);
    free_world(world);
}

TEST(a_late_joiner_hears_the_notices_that_still_hold)
{
    World *world = make_world(21);
    shoot(world);
    for (uint16_t key = 100; key < 300; key++) {
        play_host_post(&world->host, key, (Bytes){(const uint8_t *)"spawn", 5});
    }
    play_host_withdraw(&world->host, 150);
    play_host_post(&world->host, 100, (Bytes){(const uint8_t *)"again", 5});

    size_t events_before = world->events.size;
    Player *player = join(world, 1);
    run(world, player, 300);
    const Bulletin *heard = &player->client->notices;
    assert_null(bulletin_find(heard, 150));
    assert_non_null(bulletin_find(heard, 299));
    assert_memory_equal(bulletin_find(heard, 100)->body.data, "again", 5);
    finish_and_compare(world, player, events_before);
    part(player);
    free_world(world);
}

TEST(a_frame_is_encoded_once_for_each_baseline)
{
    World *world = make_world(22);
    for (int i = 0; i < 40; i++) {
        shoot(world);
    }
    History *history = &world->host.history;
    assert_int_equal(history_age(history, 9), 31);
    assert_int_equal(history_age(history, 8), 0);
    assert_int_equal(history_age(history, 41), 0);
    Bytes first = history_encode(history, 2);
    history->encodings[2].data[0] = 99;
    assert_int_equal(history_encode(history, 2).size, first.size);
    assert_int_equal(history_encode(history, 2).data[0], 99);
    free_world(world);
}

TEST(a_peer_is_in_trouble_when_it_is_silent_or_leaves_or_never_acknowledges)
{
    World *world = make_world(23);
    Player *player = join(world, 0);
    assert_null(play_peer_trouble(player->peer, 5));
    assert_string_equal(play_peer_trouble(player->peer, 5.01), "timeout");
    assert_true(play_client_has_timed_out(player->client, 5.01));
    for (int i = 0; i < RELIABLE_MAX_WAITING; i++) {
        assert_null(play_peer_trouble(player->peer, 0));
        play_host_post(&world->host, 1, (Bytes){0});
    }
    assert_string_equal(play_peer_trouble(player->peer, 0), "too_slow");
    play_client_leave(player->client);
    run(world, player, 60);
    assert_string_equal(play_peer_trouble(player->peer, time_of(world)), "left");
    part(player);
    free_world(world);
}

TEST(packets_past_the_rate_are_dropped)
{
    World *world = make_world(24);
    Player *player = join(world, 0);
    Buffer packet = {0};
    for (int i = 0; i < 100; i++) {
        packet.size = 0;
        play_client_write(player->client, 0, &packet);
        play_peer_receive(player->peer, buffer_bytes(&packet), i < 90 ? 0 : 0.1);
    }
    assert_int_equal(world->drops.counts[DROP_TOO_FAST], 100 - PLAY_MAX_PACKET_RATE - 6);
    buffer_free(&packet);
    part(player);
    free_world(world);
}

/* In memory of exactly its size, so that a sanitizer sees any read past the end. */
static Bytes damage(Bytes packet, Random *random)
{
    size_t size =
        random_chance(random, 0.2f) ? (size_t)random_below(random, (int)packet.size) : packet.size;
    uint8_t *copy = memory_copy(packet.data, size);
    for (int flips = 1 + random_below(random, 3); flips > 0 && size > 0; flips--) {
        int place = random_below(random, (int)size);
        copy[place] ^= 1 << random_below(random, 8);
    }
    return (Bytes){copy, size};
}

static void send_damaged_packets(World *world, Player *victim)
{
    double now = time_of(world);
    Buffer packet = {0};
    for (int way = 0; way < 2; way++) {
        packet.size = 0;
        if (way == 0) {
            play_client_push(victim->client, CONTROLS_IDLE);
            play_client_write(victim->client, now, &packet);
        } else {
            play_peer_write(victim->peer, &(OwnState){.slot_count = 4}, now, &packet);
        }
        bool harms = random_chance(&world->random, 0.3f);
        Bytes bytes = harms ? damage(buffer_bytes(&packet), &world->random) : buffer_bytes(&packet);
        if (way == 0) {
            play_peer_receive(victim->peer, bytes, now);
        } else {
            play_client_receive(victim->client, bytes, now);
        }
        free(harms ? (void *)bytes.data : NULL);
    }
    buffer_free(&packet);
}

TEST(damaged_packets_harm_no_memory_and_no_other_player)
{
    World *world = make_world(25);
    Player *bystander = join(world, 0);
    uint64_t refused_by_clients = 0;
    for (int attempt = 0; attempt < 400; attempt++) {
        Player *victim = join(world, 1);
        for (int frame = 0; frame < 8; frame++) {
            run(world, bystander, TICKS_IN_FRAME);
            send_damaged_packets(world, victim);
        }
        refused_by_clients += victim->client->drops.counts[DROP_DAMAGED];
        part(victim);
    }
    assert_true(refused_by_clients > 100);
    assert_true(world->drops.counts[DROP_DAMAGED] > 100);
    finish_and_compare(world, bystander, 0);
    part(bystander);
    free_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            on_a_bad_link_the_client_holds_the_servers_state_and_hears_each_event_once),
        cmocka_unit_test(an_outage_longer_than_the_history_costs_a_keyframe_and_no_event),
        cmocka_unit_test(a_late_joiner_hears_the_notices_that_still_hold),
        cmocka_unit_test(a_frame_is_encoded_once_for_each_baseline),
        cmocka_unit_test(a_peer_is_in_trouble_when_it_is_silent_or_leaves_or_never_acknowledges),
        cmocka_unit_test(packets_past_the_rate_are_dropped),
        cmocka_unit_test(damaged_packets_harm_no_memory_and_no_other_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
