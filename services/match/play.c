#include "play.h"

#include <inttypes.h>

#include "base/memory.h"
#include "options.h"
#include "play_notices.h"
#include "runtime/clock.h"

/* With no frame to send, as in the lobby, a packet goes out when this many have been missed. */
#define HEARTBEAT_FRAMES 1.5

typedef struct {
    PlayPeer *peer;
    const Transport *transport;
    void *line;
    char *player;
    double sent_at;
} Session;

struct Play {
    Game *game;
    PlayHost host;
    SpawnWatch spawns;
    Mask connected;
    Session sessions[MAX_PLAYERS];
    Buffer packet;
};

Drops play_drops;
static int session_count;

static const JsonField handshake_fields[] = {
    FIELD_INT(PlayHandshake, version, AT_LEAST(1), DEFAULT(PLAY_VERSION)),
};
const JsonShape play_handshake_shape = SHAPE(PlayHandshake, handshake_fields);

/* ---- Sessions ---- */

int play_seat_of(const Play *play, const char *player)
{
    return play ? game_seat_of(play->game, player) : NOBODY;
}

static int seat_on_line(const Play *play, const void *line)
{
    Mask connected = play ? play->connected : 0;
    FOR_EACH_IN_MASK (seat, connected) {
        if (play->sessions[seat].line == line) {
            return seat;
        }
    }
    return NOBODY;
}

static void send_packet(Play *play, int seat, double now)
{
    Session *session = &play->sessions[seat];
    OwnState own;
    bool has_own = game_own_state(play->game, seat, &own);
    play->packet.size = 0;
    play_peer_write(session->peer, has_own ? &own : NULL, now, &play->packet);
    session->transport->send(session->line, buffer_bytes(&play->packet));
    session->sent_at = now;
}

/* Frees the seat first, so that whatever the transport does next finds no session on the line. */
static void hang_up(Play *play, int seat, const char *reason)
{
    Session session = play->sessions[seat];
    play->connected &= ~mask_of(seat);
    session_count--;
    free(session.player);
    if (reason) {
        session.transport->end(session.line, session.peer, reason);
    } else {
        play_peer_destroy(session.peer);
    }
}

static void set_present(Play *play, int seat, bool is_present)
{
    game_set_present(play->game, seat, is_present);
    play_notice_presence(&play->host, seat, is_present);
}

/* The reason is NULL when the line has gone already. */
static void end_session(Play *play, int seat, const char *reason)
{
    hang_up(play, seat, reason);
    set_present(play, seat, false);
}

/* A seat can be given up, or changed in the lobby, while its player is connected. */
static const char *seat_trouble(const Play *play, int seat)
{
    int present_seat = play_seat_of(play, play->sessions[seat].player);
    return present_seat == seat ? NULL : present_seat == NOBODY ? "no_seat" : "reseated";
}

void play_join(Play *play, const char *player, const Transport *transport, void *line)
{
    int seat = play_seat_of(play, player);
    assert(seat != NOBODY);
    if (mask_has(play->connected, seat)) {
        const char *trouble = seat_trouble(play, seat);
        hang_up(play, seat, trouble ? trouble : "replaced");
    }
    double now = clock_steady();
    set_present(play, seat, true);
    play->sessions[seat] = (Session){play_peer_create(&play->host, seat, now), transport, line,
                                     memory_copy(player, strlen(player) + 1)};
    play->connected |= mask_of(seat);
    session_count++;
    send_packet(play, seat, now);
}

void play_receive(Play *play, const void *line, Bytes packet)
{
    int seat = seat_on_line(play, line);
    if (seat != NOBODY) {
        play_peer_receive(play->sessions[seat].peer, packet, clock_steady());
    }
}

void play_dismiss(Play *play, const void *line, const char *reason)
{
    int seat = seat_on_line(play, line);
    if (seat != NOBODY) {
        end_session(play, seat, reason);
    }
}

void play_leave(Play *play, const void *line)
{
    play_dismiss(play, line, NULL);
}

/* ---- The match ---- */

Play *play_create(Game *game)
{
    const MatchConfig *config = &game->setup.config;
    Play *play = NEW(Play);
    play->game = game;
    play->host.terms =
        (PlayTerms){config->input_rate, config->frame_rate, match_options.play_timeout_seconds};
    play->host.drops = &play_drops;
    return play;
}

static void tick_session(Play *play, int seat, double now)
{
    Session *session = &play->sessions[seat];
    const char *trouble = seat_trouble(play, seat);
    trouble = trouble ? trouble : play_peer_trouble(session->peer, now);
    if (trouble) {
        end_session(play, seat, trouble);
        return;
    }
    /* The seat may have been given up and taken again since the last tick. */
    game_set_present(play->game, seat, true);
    /* Before more controls are taken, so that the body that it tells of follows from them all. */
    if (now - session->sent_at >= HEARTBEAT_FRAMES / play->host.terms.frame_rate) {
        send_packet(play, seat, now);
    }
    Controls controls;
    if (controls_queue_take(&session->peer->controls, &controls)) {
        game_control(play->game, seat, controls);
    }
}

void play_tick(Play *play)
{
    if (!play) {
        return;
    }
    play_notice_spawns(&play->host, &play->spawns, play->game->hosted);
    double now = clock_steady();
    Mask connected = play->connected;
    FOR_EACH_IN_MASK (seat, connected) {
        tick_session(play, seat, now);
    }
}

void play_show(Play *play, const Snapshot *frame)
{
    if (!play) {
        return;
    }
    play_notice_spawns(&play->host, &play->spawns, play->game->hosted);
    play_host_show(&play->host, frame);
    double now = clock_steady();
    Mask connected = play->connected;
    FOR_EACH_IN_MASK (seat, connected) {
        send_packet(play, seat, now);
    }
}

void play_close(Play *play, const char *reason)
{
    if (!play) {
        return;
    }
    Mask connected = play->connected;
    FOR_EACH_IN_MASK (seat, connected) {
        hang_up(play, seat, reason);
    }
    play_host_free(&play->host);
    buffer_free(&play->packet);
    free(play);
}

void play_write_metrics(Buffer *out)
{
    metrics_gauge(out, "fracas_play_sessions", "Players who are connected to their seats.",
                  session_count);
    const char *name = "fracas_play_dropped_packets_total";
    metrics_describe(out, name, "counter", "Packets of play that were not used, by cause.");
    for (DropKind kind = 0; kind < DROP_KIND_COUNT; kind++) {
        buffer_printf(out, "%s{cause=\"%s\"} %" PRIu64 "\n", name, drop_names[kind],
                      play_drops.counts[kind]);
    }
}
