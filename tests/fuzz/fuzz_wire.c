/* The binary protocol: frames, and the packets of play in both directions. Each part is a message.
 */
#include "playing.h"
#include "wire/play_client.h"
#include "wire/play_host.h"

#define PACKET_SECONDS 0.05

enum {
    SEEDED_FRAMES = 5
};

static const PlayTerms terms = {.input_rate = 20, .frame_rate = 10, .timeout = 5};

/* ---- A small stream, which has every kind of column ---- */

static const WireColumn thing_columns[] = {
    {"x", WIRE_NUMBER, 100}, {"on", WIRE_FLAG, 1},     {"name", WIRE_NAME, 1},
    {"at", WIRE_TICK, 1},    {"owner", WIRE_INDEX, 1},
};
static const WireTable tables[] = {
    {WIRE_TABLE("things", thing_columns)},
    {WIRE_TABLE("events", thing_columns), .is_transient = true},
};
static const WireSchema schema = {tables, COUNT_OF(tables)};

static void make_frame(Film *film, int number)
{
    static const char *const names[] = {"pig", "wall", "shot"};
    for (int table = 0; table < schema.table_count; table++) {
        for (int id = number / 2; id < number + 2 - table; id++) {
            int32_t *cells = table == 0 ? snapshot_add(film->draft, table, id)
                                        : snapshot_add_event(film->draft, table);
            cells[1] = 150 * number - id;
            cells[2] = (number + id) % 2;
            cells[3] = snapshot_name(film->draft, names[id % 3]);
            cells[4] = id;
        }
    }
    film_finish_frame(film, 3 * number);
}

/* ---- Frames ---- */

static bool read_frames(Trial *trial)
{
    FrameDecoder decoder = {0};
    bool took_all = true;
    for (int part = 0; part < trial->input.count; part++) {
        Bytes frame = trial->input.parts[part];
        const Snapshot *before = decoder.current;
        bool is_decoded = frame_decode(&decoder, frame);
        REQUIRE(is_decoded == (decoder.current != NULL));
        if (is_decoded) {
            playing_check_frame(trial, decoder.current);
        }
        if (is_decoded && frame.data[0] == FRAME_DELTA) {
            playing_check_json_frame(trial, before, decoder.current);
        }
        took_all &= is_decoded;
    }
    frame_decoder_free(&decoder);
    return took_all;
}

static void sow_frames(Seeds *seeds)
{
    Film film;
    film_init(&film, &schema);
    for (int i = 0; i < SEEDED_FRAMES; i++) {
        Buffer frame = {0};
        make_frame(&film, i);
        frame_encode(film.previous, film.latest, &frame);
        seed_buffer(seeds, &frame);
    }
    seed_finish(seeds);
    film_free(&film);

    Region region = {0};
    Hosted *hosted = playing_host_duel(&region);
    seed_bytes(seeds, hosted->delta);
    for (int frames = 1; frames < SEEDED_FRAMES;) {
        if (hosted_step(hosted)) {
            seed_bytes(seeds, hosted->delta);
            frames++;
        }
    }
    seed_finish(seeds);
    hosted_destroy(hosted);
    region_free(&region);
}

/* ---- Packets ---- */

/* A server with one player. It does the same at each turn, whatever that player sends. */
typedef struct {
    Drops drops;
    Film film;
    PlayHost host;
    PlayPeer *peer;
} Table;

static void table_open(Table *table)
{
    *table = (Table){.host = {terms, &table->drops}};
    film_init(&table->film, &schema);
    table->peer = play_peer_create(&table->host, 1, 0);
}

static void table_write(Table *table, int turn, Buffer *packet)
{
    OwnState own = {turn, .is_alive = true, .speed = 6, .radius = 0.5f, .slot_count = 2};
    make_frame(&table->film, turn);
    play_host_show(&table->host, table->film.latest);
    play_host_post(&table->host, (uint16_t)turn, bytes_of("{}"));
    play_host_withdraw(&table->host, (uint16_t)(turn - 2));
    play_peer_write(table->peer, &own, turn * PACKET_SECONDS, packet);
}

static void table_close(Table *table)
{
    play_peer_destroy(table->peer);
    play_host_free(&table->host);
    film_free(&table->film);
}

/* Whatever it is sent, the server must answer with a sound packet. */
static bool read_client_packets(Trial *trial)
{
    Table table;
    table_open(&table);
    uint32_t applied = 0;
    for (int turn = 0; turn < trial->input.count; turn++) {
        Buffer *answer = trial_writer(trial)->buffer;
        table_write(&table, turn, answer);
        Packet packet;
        ServerPayload payload;
        REQUIRE(packet_read(buffer_bytes(answer), &packet));
        REQUIRE(server_payload_read(packet.payload, &payload));

        play_peer_receive(table.peer, trial->input.parts[turn], turn * PACKET_SECONDS);
        Controls controls;
        if (controls_queue_take(&table.peer->controls, &controls)) {
            REQUIRE(controls.move_x >= -CONTROLS_FULL_MOVE &&
                    controls.move_y >= -CONTROLS_FULL_MOVE);
            REQUIRE(table.peer->controls.applied > applied);
            applied = table.peer->controls.applied;
        }
        REQUIRE(isfinite(table.peer->link.round_trip) && table.peer->link.round_trip >= 0);
    }
    table_close(&table);
    return applied > 0 && table.drops.counts[DROP_DAMAGED] == 0;
}

/* And so must the client. */
static bool read_server_packets(Trial *trial)
{
    PlayClient *client = play_client_create(0);
    int frames = 0;
    for (int turn = 0; turn < trial->input.count; turn++) {
        if (play_client_receive(client, trial->input.parts[turn], turn * PACKET_SECONDS)) {
            playing_check_frame(trial, &client->frame);
            REQUIRE(client->own.slot_count <= OWN_MAX_SLOTS);
            frames++;
        }
        REQUIRE(client->terms.input_rate > 0 && client->terms.frame_rate > 0);
        play_client_push(client, CONTROLS_IDLE);
        Buffer *answer = trial_writer(trial)->buffer;
        play_client_write(client, turn * PACKET_SECONDS, answer);
        Packet packet;
        ClientPayload payload;
        REQUIRE(packet_read(buffer_bytes(answer), &packet));
        REQUIRE(client_payload_read(packet.payload, &payload));
    }
    play_client_destroy(client);
    return frames == trial->input.count;
}

/* Has a real client and server talk, and keeps what one of them says. */
static void sow_conversation(Seeds *seeds, bool of_client)
{
    Table table;
    table_open(&table);
    PlayClient *client = play_client_create(0);
    for (int turn = 0; turn <= SEEDED_FRAMES; turn++) {
        double now = turn * PACKET_SECONDS;
        Buffer down = {0};
        Buffer up = {0};
        if (turn < SEEDED_FRAMES) {
            table_write(&table, turn, &down);
        } else {
            play_client_leave(client);
            play_peer_end(table.peer, "finished");
            play_peer_write(table.peer, NULL, now, &down);
        }
        play_client_receive(client, buffer_bytes(&down), now);
        play_client_push(client, (Controls){127, (int8_t)turn, 900, 1, .lock = 0});
        play_client_write(client, now, &up);
        play_peer_receive(table.peer, buffer_bytes(&up), now);
        seed_bytes(seeds, buffer_bytes(of_client ? &up : &down));
        buffer_free(&down);
        buffer_free(&up);
    }
    seed_finish(seeds);
    play_client_destroy(client);
    table_close(&table);
}

static void sow_client_packets(Seeds *seeds)
{
    sow_conversation(seeds, true);
}

static void sow_server_packets(Seeds *seeds)
{
    sow_conversation(seeds, false);
}

const Reader wire_readers[] = {
    {"frames", read_frames, sow_frames},
    {"client", read_client_packets, sow_client_packets},
    {"server", read_server_packets, sow_server_packets},
    {0},
};
