/* Ranks and windows on a ladder of 10,000 players and on one of 1,000,000, each in a database file
 * of its own. A third of the players have whole scores, a third fractions, and a third one and the
 * same score. Each read is a store job of its own, for a player drawn at random. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"
#include "stopwatch.h"
#include "store/ladder.h"
#include "store/store.h"

enum {
    SMALL = 10000,
    LARGE = 1000000,
    FILL_BATCH = 10000,
    READS = 1000,
    ROUNDS = 3,
    WINDOW = 21,
    TARGET_RATIO = 3,
};

typedef enum {
    KIND_WHOLE,
    KIND_FRACTION,
    KIND_TIED,
    KIND_COUNT,
} Kind;

static const char *const kind_names[] = {"whole scores", "fractions", "one huge tie"};
static const LadderName name = {"bench", 0, BEST_HIGH};

typedef struct {
    int size;
    char path[512];
    Store *store;
    Random random;
    int filled;
    Kind kind;
    bool wants_window;
} Board;

static void check_outcome(void *context, const StoreOutcome *outcome)
{
    (void)context;
    if (outcome->status != STORE_OK) {
        fprintf(stderr, "%s\n", outcome->message);
        exit(EXIT_FAILURE);
    }
}

static void open_board(uv_loop_t *loop, Board *board)
{
    Fault fault;
    board->store =
        store_open(loop, (StoreDefinition){board->path, "bench", &(EmbeddedFolder){0}}, &fault);
    if (!board->store) {
        fprintf(stderr, "%s\n", fault.detail);
        exit(EXIT_FAILURE);
    }
}

static const char *player_id(Database *database, int player)
{
    return region_format(database_region(database), "player-%07d", player);
}

static double draw_score(Random *random, Kind kind)
{
    if (kind == KIND_WHOLE) {
        return random_below(random, 1000000);
    }
    return kind == KIND_FRACTION ? (double)random_next(random) * 0x1p-64 * 1000 : 500;
}

/* The large cache only shortens the filling: the reads use a new connection. */
static bool fill(Database *database, void *context)
{
    Board *board = context;
    database_run(database, "PRAGMA cache_size = -262144");
    Ladder ladder = ladder_lock(database, name);
    for (int i = 0; i < FILL_BATCH; i++, board->filled++) {
        double score = draw_score(&board->random, board->filled % KIND_COUNT);
        ladder_post(&ladder, player_id(database, board->filled), score, KEEP_BEST, 0);
    }
    return true;
}

static void build(uv_loop_t *loop, Board *board, const char *folder)
{
    snprintf(board->path, sizeof board->path, "%s/%d.db", folder, board->size);
    open_board(loop, board);
    double start = cpu_seconds();
    for (int i = 0; i < board->size / FILL_BATCH; i++) {
        store_submit(board->store, STORE_WRITE, fill, check_outcome, board);
    }
    store_close(board->store);
    printf("  %7d players: filled at %.0f us a score\n", board->size,
           (cpu_seconds() - start) / board->size * 1e6);
    open_board(loop, board);
}

static bool read_one(Database *database, void *context)
{
    Board *board = context;
    int player = random_below(&board->random, board->size / KIND_COUNT) * KIND_COUNT + board->kind;
    Ladder ladder = ladder_open(database, name);
    LadderEntry entry;
    return ladder_find(&ladder, player_id(database, player), &entry) &&
           (!board->wants_window || ladder_read_around(&ladder, &entry, WINDOW).count >= WINDOW);
}

static double microseconds_a_read(Board *board, Kind kind, bool wants_window)
{
    board->kind = kind;
    board->wants_window = wants_window;
    double start = cpu_seconds();
    for (int i = 0; i < READS; i++) {
        store_submit(board->store, STORE_READ, read_one, check_outcome, board);
    }
    store_drain(board->store);
    return (cpu_seconds() - start) / READS * 1e6;
}

/* The boards take turns, so that other work on the machine weighs on both alike. */
static void compare(Board *small, Board *large, Kind kind, bool wants_window)
{
    double on_small = 0;
    double on_large = 0;
    for (int round = 0; round < ROUNDS; round++) {
        on_small += microseconds_a_read(small, kind, wants_window) / ROUNDS;
        on_large += microseconds_a_read(large, kind, wants_window) / ROUNDS;
    }
    printf("  %-6s among %-12s: %4.0f us, then %4.0f us: %.2f times (target: at most %d)\n",
           wants_window ? "window" : "rank", kind_names[kind], on_small, on_large,
           on_large / on_small, TARGET_RATIO);
}

int main(void)
{
    const char *temporary = getenv("TMPDIR");
    char folder[256];
    snprintf(folder, sizeof folder, "%s/fracas-bench-XXXXXX", temporary ? temporary : "/tmp");
    uv_loop_t loop;
    if (!mkdtemp(folder) || uv_loop_init(&loop) != 0) {
        perror(folder);
        return EXIT_FAILURE;
    }
    puts("Leaderboards");
    Board boards[] = {{.size = SMALL}, {.size = LARGE}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        build(&loop, &boards[i], folder);
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        compare(&boards[0], &boards[1], kind, false);
        compare(&boards[0], &boards[1], kind, true);
    }
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        store_close(boards[i].store);
        unlink(boards[i].path);
        char lock[sizeof boards[i].path + sizeof ".lock"];
        snprintf(lock, sizeof lock, "%s.lock", boards[i].path);
        unlink(lock);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    return uv_loop_close(&loop) == 0 && rmdir(folder) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
