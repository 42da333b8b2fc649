/* Plays a seat by running in circles and firing, and prints each kill and where it ends up.
 *
 *     player http://127.0.0.1:8080 MATCH TOKEN [udp]
 */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/client.h"

typedef struct {
    uint16_t heading;
    Vec2 position;
    bool has_finished;
} Player;

static Controls steer(void *context, const PlayClient *state)
{
    (void)state;
    Player *player = context;
    player->heading += CONTROLS_FULL_TURN / (4 * TICKS_PER_SECOND);
    double angle = player->heading * 2 * M_PI / CONTROLS_FULL_TURN;
    return (Controls){
        .move_x = (int8_t)(CONTROLS_FULL_MOVE * cos(angle)),
        .move_y = (int8_t)(CONTROLS_FULL_MOVE * sin(angle)),
        .aim = player->heading,
        .buttons = 1,
        .lock = CONTROLS_NO_LOCK,
    };
}

static void on_frame(void *context, const PlayClient *state)
{
    Player *player = context;
    player->position = state->has_own ? state->own.position : player->position;

    const Snapshot *frame = &state->frame;
    int events = wire_table_named(frame->schema, "events");
    const WireTable *columns = &frame->schema->tables[events];
    for (int row = 0; row < frame->row_counts[events]; row++) {
        const int32_t *event = snapshot_row(frame, events, row);
        const char *name = wire_names_text(frame->names, event[wire_cell_named(columns, "name")]);
        if (strcmp(name, "kill") == 0) {
            printf("Seat %d killed seat %d.\n", event[wire_cell_named(columns, "player")],
                   event[wire_cell_named(columns, "victim")]);
        }
    }
}

static void on_end(void *context, const char *reason, const char *detail)
{
    Player *player = context;
    player->has_finished = strcmp(reason, "finished") == 0;
    printf("Ended at (%.2f, %.2f): %s%s%s\n", player->position.x, player->position.y, reason,
           *detail ? ": " : ".", detail);
    uv_stop(uv_default_loop());
}

int main(int argc, char **argv)
{
    bool uses_udp = argc == 5 && strcmp(argv[4], "udp") == 0;
    if (argc != 4 && !uses_udp) {
        fputs("Usage: player URL MATCH TOKEN [udp]\n", stderr);
        return 2;
    }
    signal(SIGPIPE, SIG_IGN);
    Player player = {0};
    Clients *clients = clients_create(uv_default_loop());
    ClientDefinition definition = {argv[1], argv[2],  argv[3], uses_udp,
                                   steer,   on_frame, on_end,  &player};
    Fault fault;
    if (client_open(clients, definition, &fault)) {
        uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    } else {
        fprintf(stderr, "%s\n", fault.detail);
    }
    clients_destroy(clients);
    return player.has_finished ? EXIT_SUCCESS : EXIT_FAILURE;
}
