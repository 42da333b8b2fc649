/* What comes by UDP and from other replicas. No mutation would get past a seal or a signature, so
 * each part is tried as it is, and then as the contents of something properly sealed. */
#include "../../services/cli/sightings.h"
#include "fuzz.h"
#include "runtime/datagram.h"
#include "runtime/lan.h"
#include "server/cluster/state.h"

/* ---- Datagrams, with fragments inside ---- */

static bool read_datagrams(Trial *trial)
{
    Seal sender = {"session", "key", .is_server = true};
    Seal receiver = {"session", "key"};
    Assembly assembly = {0};
    Drops drops = {0};
    int packets = 0;
    for (int part = 0; part < trial->input.count; part++) {
        Bytes contents = trial->input.parts[part];
        Datagram datagram;
        REQUIRE(!datagram_open(&receiver, contents, &datagram, &drops));
        if (contents.size > 0 && contents.size <= MAX_DATAGRAM_CONTENTS) {
            uint8_t room[MAX_DATAGRAM_BYTES];
            sender.sent += contents.data[0];
            Bytes sealed = datagram_seal(&sender, DATAGRAM_FRAGMENT, contents, room);
            REQUIRE(datagram_open(&receiver, sealed, &datagram, &drops));
            REQUIRE(bytes_equal((Bytes){datagram.contents, datagram.size}, contents));
            datagram_accept(&receiver, &datagram);
            REQUIRE(!datagram_open(&receiver, sealed, &datagram, &drops));
        }
        Bytes packet;
        Bytes whole;
        bool is_complete = assembly_add(&assembly, contents, &drops, &packet);
        if (fragment_read_whole(contents, &whole) && is_complete) {
            REQUIRE(bytes_equal(whole, packet));
        }
        if (is_complete) {
            buffer_append(trial_writer(trial)->buffer, packet.data, packet.size);
            REQUIRE(packet.size <= MAX_FRAGMENTS * FRAGMENT_BYTES);
            packets++;
        }
    }
    assembly_free(&assembly);
    return packets > 0;
}

static void sow_datagrams(Seeds *seeds)
{
    static const uint8_t zeros[2 * FRAGMENT_BYTES + 9];
    static const size_t sizes[] = {20, sizeof zeros, FRAGMENT_BYTES + 1};
    for (size_t group = 0; group < COUNT_OF(sizes); group++) {
        Bytes packet = {zeros, sizes[group]};
        for (int index = fragment_count(packet) - 1; index >= 0; index--) {
            Buffer fragment = {0};
            fragment_write(packet, (uint16_t)group, index, &fragment);
            seed_buffer(seeds, &fragment);
        }
    }
    seed_finish(seeds);
}

/* ---- Discovery ---- */

static void check_description(Trial *trial, const json_t *server)
{
    Buffer *text = trial_writer(trial)->buffer;
    sighting_describe(server, text);
    REQUIRE(syntax_is_text(buffer_bytes(text)) && strncmp(buffer_text(text), "http://", 7) == 0);
    for (size_t i = 0; i < text->size; i++) {
        bool is_wide_control = text->data[i] == 0xC2 && text->data[i + 1] < 0xA0;
        REQUIRE((text->data[i] >= ' ' || text->data[i] == '\n') && !is_wide_control);
    }
}

static bool read_discovery(Trial *trial)
{
    const UdpAddress sender = {.ipv4 = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}}};
    json_t *servers = json_object();
    bool has_question = false;
    for (int part = 0; part < trial->input.count; part++) {
        Bytes bytes = trial->input.parts[part];
        LanNonce nonce = {"nonce"};
        Bytes json;
        if (lan_read_question(bytes, &nonce)) {
            /* No answer may be larger than its question. */
            REQUIRE(bytes.size >= LAN_HEAD_BYTES + LAN_MAX_ANSWER_JSON);
            has_question = true;
        }
        sightings_add(servers, lan_read_answer(bytes, nonce, &json) ? json : bytes, &sender);
    }
    const char *id;
    json_t *server;
    json_object_foreach (servers, id, server) {
        check_description(trial, server);
    }
    bool has_servers = json_object_size(servers) > 0;
    json_decref(servers);
    return has_question && has_servers;
}

static void sow_discovery(Seeds *seeds)
{
    const LanNonce nonce = {"nonce"};
    Buffer bytes = {0};
    seed_json(seeds,
              "{'id': 'a', 'name': 'Den', 'version': '1', 'host': '192.0.2.7', 'port': 80,"
              " 'udp': true, 'open_matches': 2,"
              " 'matches': [{'id': 'm', 'name': 'Pigs', 'state': 'lobby', 'free_seats': 1}]}");
    lan_write_answer(nonce, bytes_of("{\"id\": \"b\"}"), &bytes);
    seed_buffer(seeds, &bytes);
    lan_write_question(nonce, &bytes);
    seed_buffer(seeds, &bytes);
    seed_finish(seeds);
}

/* ---- Parcels. Each is a byte for its epoch, one for its number, and its content ---- */

static const TokenSecret secret = {"the secret of the replicas"};

/* What is unpacked must pack and unpack to the same. */
static bool read_reply(Trial *trial, Message message)
{
    Request first = {.method = "POST"};
    Request second = {.method = "POST"};
    unpack_reply(&first, &message);
    Buffer *packed = trial_writer(trial)->buffer;
    pack_reply(&first, packed);
    Message again = {buffer_bytes(packed)};
    unpack_reply(&second, &again);
    REQUIRE(!again.is_broken && again.unread.size == 0);
    REQUIRE(first.reply.status == second.reply.status);
    REQUIRE(bytes_equal(buffer_bytes(&first.reply.body), buffer_bytes(&second.reply.body)));
    REQUIRE(!message.is_broken || first.reply.status == 503);
    buffer_free(&first.reply.body);
    buffer_free(&second.reply.body);
    region_free(&first.region);
    region_free(&second.region);
    return !message.is_broken;
}

static bool read_parcels(Trial *trial)
{
    Dialogue dialogue = {0};
    Buffer signed_bytes = {0};
    int replies = 0;
    for (int part = 0; part < trial->input.count; part++) {
        Bytes bytes = trial->input.parts[part];
        Parcel parcel;
        REQUIRE(!parcel_read(bytes, &secret, &parcel));
        if (bytes.size < 2) {
            continue;
        }
        Parcel sent = {"a", "b", bytes.data[0], bytes.data[1], {bytes.data + 2, bytes.size - 2}};
        parcel_write(&sent, &secret, &signed_bytes);
        REQUIRE(parcel_read(buffer_bytes(&signed_bytes), &secret, &parcel));
        REQUIRE(parcel.epoch == sent.epoch && parcel.number == sent.number);
        REQUIRE(bytes_equal(parcel.content, sent.content));
        dialogue_take_parcel(&dialogue, &parcel);
        for (Message message; dialogue_next_message(&dialogue, &message);) {
            replies += read_reply(trial, message);
        }
    }
    buffer_free(&signed_bytes);
    dialogue_free(&dialogue);
    return replies > 0;
}

static void sow_parcels(Seeds *seeds)
{
    Request request = {0};
    reply_problem(&request, 429, "Too fast.");
    Dialogue dialogue = {0};
    pack_reply(&request, dialogue_begin_message(&dialogue));
    pack_reply(&request, dialogue_begin_message(&dialogue));
    for (Parcel parcel; dialogue_next_parcel(&dialogue, 100, &parcel);) {
        Buffer bytes = {0};
        buffer_append_byte(&bytes, (uint8_t)parcel.epoch);
        buffer_append_byte(&bytes, (uint8_t)parcel.number);
        buffer_append(&bytes, parcel.content.data, parcel.content.size);
        seed_buffer(seeds, &bytes);
    }
    seed_finish(seeds);
    dialogue_free(&dialogue);
    buffer_free(&request.reply.body);
    region_free(&request.region);
}

const Reader network_readers[] = {
    {"datagram", read_datagrams, sow_datagrams},
    {"discovery", read_discovery, sow_discovery},
    {"parcel", read_parcels, sow_parcels},
    {0},
};
