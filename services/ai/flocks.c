#include "flocks.h"

#include <sodium.h>

#include "ai/flock/minds.h"
#include "ai/flock/names.h"
#include "base/memory.h"
#include "base/text.h"
#include "content/flock.h"
#include "flock_room.h"
#include "options.h"

/* ---- Documents ---- */

static void write_identity(JsonWriter *writer, const Request *request, const LiveFlock *live)
{
    json_write_text(writer, "id", live->id);
    json_write_time(writer, "created_at", live->created_at);
    json_write_int(writer, "watchers", live->room ? room_stream_count(live->room) : 0);
    json_write_bool(writer, "yours", live->room && room_obeys(live->room, request_caller(request)));
}

static void write_census(JsonWriter *writer, FlockCensus census)
{
    json_begin_object(writer, "census");
    json_write_float(writer, "friendship", census.friendship);
    json_write_int(writer, "friends", census.friends);
    json_write_int(writer, "foes", census.foes);
    for (FlockBehavior behavior = 0; behavior < FLOCK_BEHAVIOR_COUNT; behavior++) {
        json_write_int(writer, flock_behavior_names[behavior], census.behaviors[behavior]);
    }
    json_end_object(writer);
}

static void write_flock(JsonWriter *writer, Request *request, const LiveFlock *live)
{
    const Flock *flock = live->flock;
    json_begin_object(writer, NULL);
    write_identity(writer, request, live);
    json_write_int(writer, "tick", flock->tick);
    json_write_hash(writer, "hash", flock_hash(flock));
    json_begin_object(writer, "player");
    json_write_text(writer, "state", flock_player_state_names[flock->player.state]);
    json_write_vec2(writer, "position", flock->player.position);
    json_write_int(writer, "strikes_taken", flock->player.strikes_taken);
    json_end_object(writer);
    write_census(writer, flock_census(flock));
    flock_write_members(writer, &live->definition);
    json_end_object(writer);
}

static void write_mind(JsonWriter *writer, const Flock *flock, int index)
{
    const GoapDomain *domain = flock->brain->domain;
    const GoapAgent *agent = &flock->minds->agents[index];
    int goal = minds_goal(flock, index);
    json_write_text(writer, "goal", goal == GOAP_NONE ? NULL : domain->goals.items[goal].name);
    json_begin_array(writer, "plan");
    for (int step = 0; step < agent->step_count; step++) {
        json_write_text(writer, NULL, domain->actions[agent->steps[step]].name);
    }
    json_end_array(writer);
    json_write_int(writer, "step", agent->step_count ? agent->next : 0);
    json_begin_object(writer, "senses");
    for (FlockSense sense = 0; sense < FLOCK_SENSE_COUNT; sense++) {
        json_write_bool(writer, flock_sense_names[sense], minds_sensed(flock->minds, index, sense));
    }
    json_end_object(writer);
}

static void write_creature(JsonWriter *writer, const Flock *flock, int index)
{
    const Creature *creature = &flock->creatures[index];
    const Food *food = foods_find(&flock->foods, creature->food);
    json_begin_object(writer, NULL);
    json_write_int(writer, "id", index);
    json_write_int(writer, "tick", flock->tick);
    json_write_vec2(writer, "position", flock->boids.positions[index]);
    json_write_vec2(writer, "velocity", flock->boids.velocities[index]);
    json_write_float(writer, "friendship", creature->friendship);
    json_write_float(writer, "hunger", creature->hunger);
    json_write_text(writer, "state", creature_state_names[creature->state]);
    json_write_text(writer, "craves", food ? food_kind_names[food->kind] : NULL);
    write_mind(writer, flock, index);
    json_end_object(writer);
}

/* ---- Creating ---- */

static int count_live_creatures(Server *server)
{
    int count = 0;
    for (Room *room = room_first(server, &flock_kind); room; room = room_next(room)) {
        const LiveFlock *live = room_state(room);
        count += live->definition.creature_count;
    }
    return count;
}

typedef struct {
    LiveFlock *live; /* NULL once its room has it, which may close before the request ends. */
} Creation;

static void build(Request *request, void *state)
{
    const Creation *creation = state;
    LiveFlock *live = creation->live;
    const int *quota = &ai_options.max_player_creatures;
    Fault fault;
    live->definition.seed = randombytes_random();
    if (!flock_read(request_document(request), &live->region, &live->definition, &fault)) {
        reply_fault(request, 422, &fault);
    } else if (request_caller(request).role == ROLE_PLAYER &&
               live->definition.creature_count > *quota) {
        reply_over_limit(request, 422, quota,
                         "That is more creatures than a player's flock may have.");
    } else {
        live_flock_populate(live);
    }
}

static void open_built(Request *request, void *state)
{
    Creation *creation = state;
    LiveFlock *live = creation->live;
    const int *limit = &ai_options.max_creatures;
    if (count_live_creatures(request_server(request)) + live->definition.creature_count > *limit) {
        reply_over_limit(request, 503, limit, "The live flocks would have too many creatures.");
    } else if (live_flock_open(request, live)) {
        creation->live = NULL;
        write_flock(reply_created(request, "/v1/flocks/%s", live->id), request, live);
    }
}

static void discard_unopened(Request *request, void *state)
{
    (void)request;
    const Creation *creation = state;
    if (creation->live) {
        live_flock_destroy(creation->live);
    }
}

void create_flock(Request *request)
{
    Creation *creation = REQUEST_NEW(request, Creation);
    creation->live = NEW(LiveFlock);
    request_finally(request, discard_unopened, creation);
    request_work(request, LANE_SHORT, build, open_built, creation);
}

/* ---- The rest ---- */

static void write_item(JsonWriter *writer, Request *request, Room *room)
{
    const LiveFlock *live = room_state(room);
    json_begin_object(writer, NULL);
    write_identity(writer, request, live);
    json_write_int(writer, "creatures", live->definition.creature_count);
    json_end_object(writer);
}

void list_flocks(Request *request)
{
    reply_rooms(request, &flock_kind, write_item);
}

static void visit(Request *request, Step *step)
{
    const Room *room = request_room(request, &flock_kind);
    if (room) {
        live_flock_visit(request, room_state(room), step);
    }
}

static void reply_flock(Request *request, void *live)
{
    write_flock(reply_json(request, 200), request, live);
}

void show_flock(Request *request)
{
    visit(request, reply_flock);
}

static void reply_creature(Request *request, void *state)
{
    const LiveFlock *live = state;
    const char *name = request_parameter(request, "creature");
    int count = live->definition.creature_count;
    int64_t index = text_to_number(name);
    if (index < 0 || index >= count) {
        reply_problem(request, 404, "This flock has the creatures 0 to %d, and no \"%s\".",
                      count - 1, name);
    } else {
        write_creature(reply_json(request, 200), live->flock, (int)index);
    }
}

void inspect_creature(Request *request)
{
    visit(request, reply_creature);
}

void delete_flock(Request *request)
{
    Room *room = request_own_room(request, &flock_kind);
    if (room) {
        room_close(room, "deleted");
        reply_empty(request);
    }
}

void watch_flock(Request *request)
{
    Room *room = request_room(request, &flock_kind);
    if (room) {
        reply_stream(request, room);
    }
}

void steer_flock(Request *request)
{
    const Room *room = request_own_room(request, &flock_kind);
    if (!room) {
        return;
    }
    Fault fault;
    if (live_flock_steer(room_state(room), request_document(request), NULL, &fault)) {
        reply_empty(request);
    } else {
        reply_fault(request, 422, &fault);
    }
}
