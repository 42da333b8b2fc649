/* One timer ticks every room. Rooms fill a few phases that are spread over the tick's period: a
 * few rooms cost one wake-up, and many do not all fall due at once. */
#include <math.h>

#include "base/ticks.h"
#include "runtime/clock.h"
#include "server/state.h"

enum {
    ROOMS_BEFORE_NEXT_PHASE = 32,
    MAX_CATCH_UP_TICKS = 8, /* After a longer stall, rooms lose time rather than race. */
    /* A room is cheap until its countdown is over and its players have met. */
    YOUNG_TICKS = 10 * TICKS_PER_SECOND,
};

#define PERIOD (1.0 / TICKS_PER_SECOND)

/* The load is an average that fades over this long. One room's tick counts for a limited time, so
 * that a single stall of the whole process is no overload. */
#define LOAD_SECONDS 0.5
#define LONGEST_COUNTED (3 * PERIOD)

static void on_timer(uv_timer_t *timer);

static void schedule(Rooms *rooms)
{
    rooms->next_due = INFINITY;
    for (int i = 0; i < PHASE_COUNT; i++) {
        if (rooms->phases[i].count > 0) {
            rooms->next_due = fmin(rooms->next_due, rooms->phases[i].due);
        }
    }
    if (isfinite(rooms->next_due)) {
        uv_update_time(rooms->timer.loop);
        /* libuv runs a timer of no delay again at once, before any socket has had its turn. */
        double milliseconds = fmax(ceil((rooms->next_due - clock_steady()) * 1000), 1);
        uv_timer_start(&rooms->timer, on_timer, (uint64_t)milliseconds, 0);
    }
}

static Load load_at(const Rooms *rooms, double now)
{
    double fading = exp((rooms->load_time - now) / LOAD_SECONDS);
    return (Load){rooms->load.all * fading, rooms->load.young * fading};
}

double ticker_load(const Server *server)
{
    return fmin(load_at(&server->rooms, clock_steady()).all, 1);
}

static bool is_past_limit(const Server *server, double share)
{
    return 100 * fmin(share, 1) > server->settings.max_tick_percent;
}

bool ticker_is_full(const Server *server)
{
    return is_past_limit(server, ticker_load(server));
}

bool ticker_will_be_full(const Server *server)
{
    Load load = load_at(&server->rooms, clock_steady());
    return is_past_limit(server, load.all + load.young);
}

static double load_of(double seconds)
{
    return fmin(seconds, LONGEST_COUNTED) / LOAD_SECONDS;
}

static void tick_room(Room *room, double due, double now)
{
    Server *server = room->server;
    if (room_stream_count(room) > 0) {
        room->last_active = due;
    }
    if (!room->kind->never_idle && due - room->last_active > server->settings.room_idle_seconds) {
        room_close(room, "expired");
    } else if (room->kind->tick) {
        histogram_add(&server->rooms.lateness, now - due);
        room->kind->tick(room);
    }
}

/* Gives what they add to the load. */
static Load tick_rooms(Phase *phase)
{
    double now = clock_steady();
    Load added = {0};
    Room *room = TAILQ_FIRST(&phase->rooms);
    while (room) {
        if (!room->closed) {
            double start = now;
            tick_room(room, phase->due, start);
            now = clock_steady();
            added.all += load_of(now - start);
            added.young += room->ticks++ < YOUNG_TICKS ? load_of(now - start) : 0;
        }
        Room *next = TAILQ_NEXT(room, phase_link);
        if (room->closed) {
            TAILQ_REMOVE(&phase->rooms, room, phase_link);
            phase->count--;
            room_release(room);
        }
        room = next;
    }
    return added;
}

/* All the ticks come before any frame is sent, since the game and the kernel's sending would
 * otherwise keep pushing each other out of the processor's cache. */
static void tick_phase(Rooms *rooms, Phase *phase)
{
    rooms->is_ticking = true;
    Load added = tick_rooms(phase);
    rooms->is_ticking = false;

    double sending_began = clock_steady();
    for (Room *room = TAILQ_FIRST(&phase->rooms); room; room = TAILQ_NEXT(room, phase_link)) {
        feed_release(room);
    }
    double now = clock_steady();
    added.all += load_of(now - sending_began);

    phase->due += PERIOD;
    Load before = load_at(rooms, now);
    rooms->load = (Load){before.all + added.all, before.young + added.young};
    rooms->load_time = now;
}

void ticker_run_due(Server *server, double now)
{
    Rooms *rooms = &server->rooms;
    if (now < rooms->next_due) {
        return;
    }
    for (Phase *phase = rooms->phases; phase < rooms->phases + PHASE_COUNT; phase++) {
        double too_many = floor((now - phase->due) / PERIOD) + 1 - MAX_CATCH_UP_TICKS;
        if (phase->count > 0 && too_many > 0) {
            phase->due += too_many * PERIOD;
            rooms->dropped_ticks += (uint64_t)too_many * phase->count;
        }
        /* One tick a turn, so that sockets are served between the ticks that catch up. */
        if (phase->count > 0 && phase->due <= now) {
            tick_phase(rooms, phase);
        }
    }
    schedule(rooms);
    /* In an overload a tick is always due. Leave that one to the timer, or requests would starve.
     */
    rooms->next_due = fmax(rooms->next_due, clock_steady() + PERIOD / PHASE_COUNT / 2);
}

static void on_timer(uv_timer_t *timer)
{
    Server *server = timer->data;
    server->rooms.next_due = 0;
    ticker_run_due(server, clock_steady());
}

void ticker_start(Server *server)
{
    Rooms *rooms = &server->rooms;
    TAILQ_INIT(&rooms->all);
    double now = clock_steady();
    for (int i = 0; i < PHASE_COUNT; i++) {
        TAILQ_INIT(&rooms->phases[i].rooms);
        rooms->phases[i].due = now + PERIOD * i / PHASE_COUNT;
    }
    rooms->next_due = INFINITY;
    uv_timer_init(&server->loop, &rooms->timer);
    rooms->timer.data = server;
}

static Phase *choose_phase(Rooms *rooms)
{
    Phase *emptiest = rooms->phases;
    for (Phase *phase = rooms->phases; phase < rooms->phases + PHASE_COUNT; phase++) {
        if (phase->count < ROOMS_BEFORE_NEXT_PHASE) {
            return phase;
        }
        emptiest = phase->count < emptiest->count ? phase : emptiest;
    }
    return emptiest;
}

void ticker_add(Room *room)
{
    Rooms *rooms = &room->server->rooms;
    Phase *phase = choose_phase(rooms);
    TAILQ_INSERT_HEAD(&phase->rooms, room, phase_link);
    if (phase->count++ == 0) {
        phase->due += ceil((clock_steady() - phase->due) / PERIOD) * PERIOD;
        schedule(rooms);
    }
}

void ticker_stop(Server *server)
{
    Rooms *rooms = &server->rooms;
    for (int i = 0; i < PHASE_COUNT; i++) {
        tick_phase(rooms, &rooms->phases[i]);
    }
    free(rooms->kinds);
    uv_close((uv_handle_t *)&rooms->timer, NULL);
}
