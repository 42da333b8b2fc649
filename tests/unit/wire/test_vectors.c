/* Plays a short session over a bad link, and writes down all that the client is given and does.
 * The TypeScript client must do the same with the file. After a deliberate change to the protocol,
 * run this test with FRACAS_WRITE_VECTORS=1. */
#include "bad_network.h"

#include <stdio.h>

#include "support/things.h"
#include "wire/play_client.h"
#include "wire/play_host.h"
#include "json/frame.h"
#include "json/writer.h"

#define VECTORS "tests/vectors/protocol.jsonl"

enum {
    STEPS = 110,
    LAST_FRAME_STEP = 80,
    STEP_MILLISECONDS = 33,
};

typedef struct {
    Random random;
    Film film;
    Drops drops;
    PlayHost host;
    PlayPeer *peer;
    PlayClient *client;
    Network up;
    Network down;
    int step;
    Buffer lines;
} Session;

static double time_of(const Session *session)
{
    return session->step * STEP_MILLISECONDS / 1000.0;
}

static JsonWriter begin_line(Session *session, const char *key, Bytes packet)
{
    Buffer hex = {0};
    for (size_t i = 0; i < packet.size; i++) {
        buffer_printf(&hex, "%02x", packet.data[i]);
    }
    JsonWriter writer = {.buffer = &session->lines};
    json_begin_object(&writer, NULL);
    json_write_int(&writer, "at", (int64_t)session->step * STEP_MILLISECONDS);
    if (key) {
        json_write_text(&writer, key, buffer_text(&hex));
    }
    buffer_free(&hex);
    return writer;
}

static void end_line(JsonWriter *writer)
{
    json_end_object(writer);
    buffer_append_byte(writer->buffer, '\n');
}

static void write_seat(JsonWriter *writer, const char *key, int seat)
{
    if (seat < 0) {
        json_write_null(writer, key);
    } else {
        json_write_int(writer, key, seat);
    }
}

static void write_own(JsonWriter *writer, const OwnState *own)
{
    json_begin_object(writer, "own");
    json_write_int(writer, "tick", own->tick);
    json_write_int(writer, "arenaTick", own->arena_tick);
    json_write_bool(writer, "alive", own->is_alive);
    json_write_bool(writer, "held", own->is_held);
    json_write_double(writer, "x", own->position.x);
    json_write_double(writer, "y", own->position.y);
    json_write_double(writer, "vx", own->velocity.x);
    json_write_double(writer, "vy", own->velocity.y);
    json_write_double(writer, "speed", own->speed);
    json_write_double(writer, "radius", own->radius);
    json_write_double(writer, "dashVx", own->dash_velocity.x);
    json_write_double(writer, "dashVy", own->dash_velocity.y);
    json_write_int(writer, "dashLeft", own->dash_left);
    write_seat(writer, "lock", own->lock);
    json_begin_array(writer, "slots");
    for (int slot = 0; slot < own->slot_count; slot++) {
        json_begin_object(writer, NULL);
        json_write_int(writer, "cooldownLeft", own->slots[slot].cooldown_left);
        json_write_int(writer, "cooldown", own->slots[slot].cooldown);
        json_write_bool(writer, "usable", own->slots[slot].is_usable);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

static void note_received(Session *session, Bytes packet)
{
    PlayClient *client = session->client;
    JsonWriter writer = begin_line(session, "receive", packet);
    if (play_client_receive(client, packet, time_of(session))) {
        Buffer frame = {0};
        json_frame_encode(NULL, &client->frame, &frame);
        json_write_raw(&writer, "frame", buffer_bytes(&frame));
        buffer_free(&frame);
        json_write_int(&writer, "applied", client->applied);
        write_own(&writer, &client->own);
    }
    json_begin_array(&writer, "notices");
    for (int i = 0; i < client->notices.count; i++) {
        json_write_text(&writer, NULL, buffer_text(&client->notices.items[i].body));
    }
    json_end_array(&writer);
    json_write_int(&writer, "roundTripMicroseconds", round_to_int(client->link.round_trip * 1e6));
    json_write_text(&writer, "end", client->end_reason[0] ? client->end_reason : NULL);
    end_line(&writer);
}

static void note_pushed(Session *session)
{
    uint64_t bits = random_next(&session->random);
    Controls controls = {(int8_t)((int)(bits % 255) - 127),
                         (int8_t)(127 - session->step * 2),
                         (uint16_t)(bits >> 16),
                         (uint8_t)(bits >> 32),
                         bits >> 40 & 1,
                         (int8_t)(session->step % 5 - 1)};
    play_client_push(session->client, controls);
    JsonWriter writer = begin_line(session, NULL, (Bytes){0});
    json_begin_object(&writer, "push");
    json_write_int(&writer, "moveX", controls.move_x);
    json_write_int(&writer, "moveY", controls.move_y);
    json_write_int(&writer, "aim", controls.aim);
    json_write_int(&writer, "buttons", controls.buttons);
    json_write_bool(&writer, "performs", controls.performs);
    write_seat(&writer, "lock", controls.lock);
    json_end_object(&writer);
    end_line(&writer);
}

static void run_client(Session *session)
{
    Bytes bytes;
    while (network_receive(&session->down, time_of(session), &bytes)) {
        note_received(session, bytes);
    }
    if (session->step % 2 == 0 && !session->client->end_reason[0]) {
        note_pushed(session);
        Buffer packet = {0};
        play_client_write(session->client, time_of(session), &packet);
        JsonWriter writer = begin_line(session, "send", buffer_bytes(&packet));
        end_line(&writer);
        network_send(&session->up, buffer_bytes(&packet), time_of(session));
        buffer_free(&packet);
    }
}

static void add_things(Session *session, int table, int count)
{
    static const char *const looks[] = {NULL, "plain", "naïve", "🐷", "late", "later"};
    Snapshot *draft = session->film.draft;
    for (int id = 0; id < count; id++) {
        if (random_chance(&session->random, 0.3f)) {
            continue;
        }
        int32_t *cells =
            table == EVENTS ? snapshot_add_event(draft, table) : snapshot_add(draft, table, id * 7);
        cells[1] = id == 0 ? INT32_MAX - session->step * 50 : -session->step * id;
        cells[2] = random_below(&session->random, 2);
        cells[3] =
            snapshot_name(draft, looks[random_below(&session->random, 2 + session->step / 20)]);
        cells[4] = session->step / 9 * id;
        cells[5] = id - 1;
    }
}

static void show_frame(Session *session)
{
    add_things(session, THINGS, 3);
    add_things(session, EVENTS, 1);
    film_finish_frame(&session->film, session->step);
    play_host_show(&session->host, session->film.latest);
    char text[32];
    size_t size = (size_t)snprintf(text, sizeof text, "step %d", session->step);
    play_host_post(&session->host, session->step % 4, (Bytes){(const uint8_t *)text, size});
    play_host_withdraw(&session->host, session->step % 7);
}

static OwnState own_state_at(int step)
{
    float third = (float)step / 3;
    return (OwnState){step,
                      step / 2,
                      step % 2,
                      step % 4 < 2,
                      {third + 0.1f, -1 - third},
                      {1e-7f, 3.5f},
                      6.25f,
                      0.45f,
                      {-18, 0.3f},
                      step % 5,
                      step % 4 - 1,
                      step % 9 / 3,
                      {{step, 300, true}, {0, 65535, false}}};
}

static void run_server(Session *session)
{
    Bytes bytes;
    while (network_receive(&session->up, time_of(session), &bytes)) {
        play_peer_receive(session->peer, bytes, time_of(session));
    }
    controls_queue_take(&session->peer->controls, &(Controls){0});
    if (session->step == LAST_FRAME_STEP) {
        play_peer_end(session->peer, "finished");
    }
    if (session->step % 3 == 0) {
        if (session->peer->host) {
            show_frame(session);
        }
        Buffer packet = {0};
        OwnState own = own_state_at(session->step);
        play_peer_write(session->peer, &own, time_of(session), &packet);
        network_send(&session->down, buffer_bytes(&packet), time_of(session));
        buffer_free(&packet);
    }
}

static void assert_file_holds(Bytes expected)
{
    bool rewrites = getenv("FRACAS_WRITE_VECTORS") != NULL;
    FILE *file = fopen(VECTORS, rewrites ? "w+b" : "rb");
    assert_non_null(file);
    if (rewrites) {
        fwrite(expected.data, 1, expected.size, file);
        fseek(file, 0, SEEK_SET);
    }
    Buffer contents = {0};
    contents.size = fread(buffer_reserve(&contents, expected.size + 1), 1, expected.size + 1, file);
    fclose(file);
    assert_true(bytes_equal(buffer_bytes(&contents), expected));
    buffer_free(&contents);
}

TEST(the_c_code_still_makes_the_shared_vectors)
{
    static Session session;
    session.random = random_from(7, 0);
    session.up = bad_network(7, 1);
    session.down = bad_network(7, 2);
    session.host = (PlayHost){{15, 10, 2.5}, &session.drops};
    film_init(&session.film, &things_schema);
    session.peer = play_peer_create(&session.host, 5, 0);
    session.peer->link.next_sequence = UINT16_MAX - 10;
    session.client = play_client_create(0);
    for (; session.step < STEPS; session.step++) {
        run_server(&session);
        run_client(&session);
    }
    assert_string_equal(session.client->end_reason, "finished");
    assert_true(session.client->drops.counts[DROP_DUPLICATE] > 0);
    assert_file_holds(buffer_bytes(&session.lines));

    play_peer_destroy(session.peer);
    play_client_destroy(session.client);
    play_host_free(&session.host);
    film_free(&session.film);
    network_free(&session.up);
    network_free(&session.down);
    buffer_free(&session.lines);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_c_code_still_makes_the_shared_vectors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
