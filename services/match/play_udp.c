#include "play_udp.h"

#include <sodium.h>
#include <sys/queue.h>

#include "base/memory.h"
#include "lookup.h"
#include "match_room.h"
#include "options.h"
#include "play.h"
#include "runtime/clock.h"
#include "runtime/datagram.h"
#include "runtime/udp.h"
#include "server/options.h"
#include "server/revocations.h"

enum {
    BUCKETS = 4096,
    SWEEP_MILLISECONDS = 100,
};

/* It is a ticket, then it plays, and then it says why it has ended until that is acknowledged. */
typedef struct UdpSession {
    Seal seal;
    char match_id[ID_SIZE];
    char player[SUBJECT_SIZE];
    UdpAddress address; /* The proven one. Zeros for a ticket. */
    uint16_t fragment_group;

    Play *play;         /* While it plays. */
    PlayPeer *farewell; /* Once it has ended. */
    double expires_at;  /* Unless it plays. */
    LIST_ENTRY(UdpSession) bucket_link;
    LIST_ENTRY(UdpSession) link;
} UdpSession;

typedef LIST_HEAD(, UdpSession) SessionList;

static struct {
    Server *server;
    UdpSocket *socket; /* NULL unless UDP is on. */
    int port;
    uv_timer_t timer;
    uint8_t cookie_key[crypto_generichash_KEYBYTES];
    SessionList buckets[BUCKETS];
    SessionList playing;
    SessionList expiring;
    Buffer fragment;
} udp;

/* ---- Sessions ---- */

/* Ids are random, and only this server makes them. */
static SessionList *bucket_of(const uint8_t *id)
{
    return &udp.buckets[(id[0] << 8 | id[1]) % BUCKETS];
}

static UdpSession *find_session(const uint8_t *id)
{
    UdpSession *session = LIST_FIRST(bucket_of(id));
    while (session && memcmp(session->seal.id, id, SESSION_ID_BYTES) != 0) {
        session = LIST_NEXT(session, bucket_link);
    }
    return session;
}

static void move_to(SessionList *list, UdpSession *session)
{
    LIST_REMOVE(session, link);
    LIST_INSERT_HEAD(list, session, link);
}

static void free_session(UdpSession *session)
{
    LIST_REMOVE(session, bucket_link);
    LIST_REMOVE(session, link);
    if (session->farewell) {
        play_peer_destroy(session->farewell);
    }
    free(session);
}

/* ---- Sending ---- */

static void send_datagram(UdpSession *session, DatagramKind kind, Bytes contents,
                          const UdpAddress *receiver)
{
    uint8_t sealed[MAX_DATAGRAM_BYTES];
    if (!udp_send(udp.socket, datagram_seal(&session->seal, kind, contents, sealed), receiver)) {
        drops_count(&play_drops, DROP_UNSENT);
    }
}

static void send_packet(void *line, Bytes packet)
{
    UdpSession *session = line;
    int count = fragment_count(packet);
    if (count == 0) {
        drops_count(&play_drops, DROP_UNSENT);
    }
    session->fragment_group++;
    for (int index = 0; index < count; index++) {
        udp.fragment.size = 0;
        fragment_write(packet, session->fragment_group, index, &udp.fragment);
        send_datagram(session, DATAGRAM_FRAGMENT, buffer_bytes(&udp.fragment), &session->address);
    }
}

static void say_farewell(UdpSession *session, double now)
{
    Buffer packet = {0};
    play_peer_write(session->farewell, NULL, now, &packet);
    send_packet(session, buffer_bytes(&packet));
    buffer_free(&packet);
}

static void end_session(void *line, PlayPeer *peer, const char *reason)
{
    UdpSession *session = line;
    double now = clock_steady();
    play_peer_end(peer, reason);
    session->play = NULL;
    session->farewell = peer;
    session->expires_at = peer->link.heard_at + match_options.play_timeout_seconds;
    move_to(&udp.expiring, session);
    say_farewell(session, now);
}

static const Transport transport = {send_packet, end_session};

static void sweep(uv_timer_t *timer)
{
    (void)timer;
    double now = clock_steady();
    for (UdpSession *next, *session = LIST_FIRST(&udp.expiring); session; session = next) {
        next = LIST_NEXT(session, link);
        const PlayPeer *farewell = session->farewell;
        if (now > session->expires_at || (farewell && play_peer_has_said_all(farewell))) {
            free_session(session);
        } else if (farewell) {
            say_farewell(session, now);
        }
    }
}

/* ---- Receiving ---- */

static void make_cookie(const UdpSession *session, const UdpAddress *address,
                        uint8_t cookie[COOKIE_BYTES])
{
    uint8_t facts[SESSION_ID_BYTES + sizeof *address];
    memcpy(facts, session->seal.id, SESSION_ID_BYTES);
    memcpy(facts + SESSION_ID_BYTES, address, sizeof *address);
    crypto_generichash(cookie, COOKIE_BYTES, facts, sizeof facts, udp.cookie_key,
                       sizeof udp.cookie_key);
}

static void begin_playing(UdpSession *session)
{
    Room *room = match_room_find(udp.server, session->match_id);
    Play *play = room ? match_room_play(room) : NULL;
    if (play_seat_of(play, session->player) == NOBODY) {
        free_session(session);
        return;
    }
    session->play = play;
    move_to(&udp.playing, session);
    play_join(play, session->player, &transport, session);
}

static void meet_stranger(UdpSession *session, const Datagram *datagram, const UdpAddress *sender)
{
    uint8_t cookie[COOKIE_BYTES];
    make_cookie(session, sender, cookie);
    bool is_proof = datagram->kind == DATAGRAM_HELLO && datagram->size == COOKIE_BYTES &&
                    sodium_memcmp(datagram->contents, cookie, COOKIE_BYTES) == 0;
    /* A hello that was held back must not return the session to an address that it has left. */
    if (is_proof && datagram->number > session->seal.newest) {
        datagram_accept(&session->seal, datagram);
        session->address = *sender;
        if (!session->play && !session->farewell) {
            begin_playing(session);
        }
        return;
    }
    drops_count(&play_drops, DROP_UNPROVEN);
    if (datagram->size >= COOKIE_BYTES) {
        send_datagram(session, DATAGRAM_CHALLENGE, (Bytes){cookie, COOKIE_BYTES}, sender);
    }
}

static void take_fragment(UdpSession *session, const Datagram *datagram)
{
    Bytes packet;
    if (!fragment_read_whole((Bytes){datagram->contents, datagram->size}, &packet)) {
        drops_count(&play_drops, DROP_DAMAGED);
    } else if (session->play) {
        play_receive(session->play, session, packet);
    } else {
        play_peer_receive(session->farewell, packet, clock_steady());
    }
}

static void receive(void *context, Bytes input, const UdpAddress *sender)
{
    (void)context;
    const uint8_t *id = datagram_session_id(input);
    UdpSession *session = id ? find_session(id) : NULL;
    Datagram datagram;
    if (!session) {
        drops_count(&play_drops, id ? DROP_UNKNOWN : DROP_DAMAGED);
    } else if (!datagram_open(&session->seal, input, &datagram, &play_drops)) {
        return;
    } else if (!udp_address_equal(sender, &session->address)) {
        meet_stranger(session, &datagram, sender);
    } else {
        datagram_accept(&session->seal, &datagram);
        if (datagram.kind == DATAGRAM_FRAGMENT) {
            take_fragment(session, &datagram);
        }
    }
}

/* ---- Tickets ---- */

/* It takes the place of any that the player has not used, so there are no more than seats. */
static UdpSession *issue_ticket(const char *match_id, const char *player, double seconds)
{
    for (UdpSession *next, *old = LIST_FIRST(&udp.expiring); old; old = next) {
        next = LIST_NEXT(old, link);
        if (!old->farewell && strcmp(old->player, player) == 0 &&
            strcmp(old->match_id, match_id) == 0) {
            free_session(old);
        }
    }
    UdpSession *session = NEW(UdpSession);
    session->seal.is_server = true;
    randombytes_buf(session->seal.id, SESSION_ID_BYTES);
    randombytes_buf(session->seal.key, SESSION_KEY_BYTES);
    text_copy(session->match_id, sizeof session->match_id, match_id);
    text_copy(session->player, sizeof session->player, player);
    session->expires_at = clock_steady() + seconds;
    LIST_INSERT_HEAD(bucket_of(session->seal.id), session, bucket_link);
    LIST_INSERT_HEAD(&udp.expiring, session, link);
    return session;
}

static void reply_ticket(Request *request, const Seal *seal, int seconds)
{
    char hex[2 * SESSION_KEY_BYTES + 1];
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", sodium_bin2hex(hex, sizeof hex, seal->id, SESSION_ID_BYTES));
    json_write_text(writer, "key", sodium_bin2hex(hex, sizeof hex, seal->key, SESSION_KEY_BYTES));
    json_write_text(writer, "host", match_options.udp_host);
    json_write_int(writer, "port", udp.port);
    json_write_int(writer, "seconds", seconds);
    json_end_object(writer);
}

static bool check_handshake(Request *request)
{
    PlayHandshake handshake;
    Fault fault;
    if (!udp.socket) {
        return reply_problem(request, 409,
                             "UDP is off. Play over WebSocket, or start the service with --udp.");
    }
    if (!request_body(request, &play_handshake_shape, &handshake)) {
        return false;
    }
    fault_set(&fault, "/version", "This server speaks version %d of the protocol.", PLAY_VERSION);
    return handshake.version == PLAY_VERSION || reply_fault(request, 422, &fault);
}

void create_udp_ticket(Request *request)
{
    const Game *game = check_handshake(request) ? lookup_require_hosted_game(request) : NULL;
    if (!game) {
        return;
    }
    const char *player = request_caller(request).subject;
    if (play_seat_of(match_room_play(match_room_find(udp.server, game->id)), player) == NOBODY) {
        reply_problem(request, 403, "Take a seat in this match first, with a player's token.");
        return;
    }
    int seconds = server_settings(udp.server)->ticket_seconds;
    reply_ticket(request, &issue_ticket(game->id, player, seconds)->seal, seconds);
}

/* ---- The socket ---- */

static void expel(Server *server, const Revocation *revocation)
{
    (void)server;
    for (UdpSession *next, *session = LIST_FIRST(&udp.expiring); session; session = next) {
        next = LIST_NEXT(session, link);
        if (!session->farewell && revocation_is_of(revocation, session->player)) {
            free_session(session);
        }
    }
    for (UdpSession *next, *session = LIST_FIRST(&udp.playing); session; session = next) {
        next = LIST_NEXT(session, link);
        if (revocation_is_of(revocation, session->player)) {
            play_dismiss(session->play, session, revocation->reason);
        }
    }
}

bool play_udp_start(Server *server, Fault *fault)
{
    if (!match_options.udp) {
        return true;
    }
    const ServerSettings *settings = server_settings(server);
    udp.server = server;
    udp.port = match_options.udp_port ? match_options.udp_port : settings->port;
    UdpDefinition definition = {.receive = receive};
    Fault cause = {.detail = "it is no address"};
    if (udp_address_parse(settings->bind, udp.port, &definition.local)) {
        udp.socket = udp_open(server_loop(server), definition, &cause);
    }
    if (!udp.socket) {
        return fault_set(fault, "",
                         "Cannot listen for UDP on port %d of %s: %s. Choose another with "
                         "--udp-port.",
                         udp.port, settings->bind, cause.detail);
    }
    crypto_generichash_keygen(udp.cookie_key);
    uv_timer_init(server_loop(server), &udp.timer);
    uv_timer_start(&udp.timer, sweep, SWEEP_MILLISECONDS, SWEEP_MILLISECONDS);
    revocations_listen(expel);
    return true;
}

void play_udp_stop(void)
{
    if (!udp.socket) {
        return;
    }
    for (UdpSession *next, *session = LIST_FIRST(&udp.expiring); session; session = next) {
        next = LIST_NEXT(session, link);
        free_session(session);
    }
    uv_close((uv_handle_t *)&udp.timer, NULL);
    udp_close(udp.socket);
    udp.socket = NULL;
    buffer_free(&udp.fragment);
}
