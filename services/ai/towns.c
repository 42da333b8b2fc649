/* /v1/towns. A town that runs in real time does no work until it is asked for: it then catches up
 * with the clock, which gives the same as if it had run all along. */
#include <sodium.h>

#include "base/memory.h"
#include "base/text.h"
#include "content/town.h"
#include "desk.h"
#include "desks.h"
#include "options.h"
#include "runtime/clock.h"

enum {
    MAX_HOURS = 366 * 24, /* Of one advance, or of one catching up. */
    MAX_RESIDENT_HOURS = 500000,
    BRIEF_RESIDENT_HOURS = 1000, /* About 25 ms in the village. */
};

static void destroy(void *state)
{
    named_town_free(state);
    free(state);
}

static void *create(const json_t *document, Fault *fault)
{
    NamedTown *named = NEW(NamedTown);
    if (!town_read(document, randombytes_random(), named, fault)) {
        destroy(named);
        return NULL;
    }
    named->anchor_time = clock_unix_milliseconds();
    named->anchor_now = named->town.now;
    return named;
}

static void *load(const json_t *saved, Fault *fault)
{
    NamedTown *named = NEW(NamedTown);
    if (!town_load(saved, named, fault)) {
        destroy(named);
        return NULL;
    }
    return named;
}

static void save(const void *state, JsonWriter *writer)
{
    town_save(writer, state);
}

static void show(const void *state, JsonWriter *writer)
{
    town_write_members(writer, state);
}

static size_t size_of(const void *state)
{
    const NamedTown *named = state;
    return region_size(&named->region) + sizeof(Resident) * (size_t)named->town.resident_count;
}

static const char *name_of(const void *state)
{
    return ((const NamedTown *)state)->name;
}

static int most_hours(const Town *town)
{
    return min_int(MAX_HOURS, MAX_RESIDENT_HOURS / max_int(town->resident_count, 1));
}

/* How far the town is behind its clock at that real time. It keeps to the nearest second. */
static double seconds_behind(const NamedTown *named, int64_t time)
{
    double real_seconds = (double)(time - named->anchor_time) / 1000;
    double behind = (double)(named->anchor_now - named->town.now) + named->anchor_remainder +
                    real_seconds * named->speed;
    return fmin(fmax(behind, -0.5), (double)most_hours(&named->town) * SECONDS_PER_HOUR);
}

static int64_t nearest_second(double seconds)
{
    return (int64_t)floor(seconds + 0.5);
}

static bool is_far_behind(const void *state)
{
    const NamedTown *named = state;
    double hours = seconds_behind(named, clock_unix_milliseconds()) / SECONDS_PER_HOUR;
    return hours * named->town.resident_count > BRIEF_RESIDENT_HOURS;
}

static bool has_player_limit(const Call *call)
{
    return call->has_owner && ai_options.max_player_town_effort < ai_options.max_town_effort;
}

static bool try_advance(Town *town, const Call *call, int64_t seconds)
{
    int64_t millions =
        has_player_limit(call) ? ai_options.max_player_town_effort : ai_options.max_town_effort;
    return town_advance_within(town, seconds, millions * 1000000);
}

static void set_anchor(NamedTown *named, int64_t time, double remainder)
{
    named->anchor_time = time;
    named->anchor_now = named->town.now;
    named->anchor_remainder = remainder;
}

/* Catches up, goes that much further, and anchors the clock there. False when that was too much
 * effort, and it skipped the rest. */
static bool move_anchor(NamedTown *named, const Call *call, double further_seconds)
{
    int64_t time = clock_unix_milliseconds();
    double seconds = seconds_behind(named, time) + further_seconds;
    bool has_arrived = try_advance(&named->town, call, nearest_second(seconds));
    set_anchor(named, time, seconds - (double)nearest_second(seconds));
    return has_arrived;
}

/* It is stored once a day of its own, which bounds the catching up after a restart. */
static bool catch_up(void *state, const Call *call)
{
    NamedTown *named = state;
    int64_t behind = nearest_second(seconds_behind(named, clock_unix_milliseconds()));
    bool is_worth_storing = named->town.now + behind - named->anchor_now >= SECONDS_PER_DAY;
    if (is_worth_storing) {
        move_anchor(named, call, 0);
    } else if (behind > 0 && !try_advance(&named->town, call, behind)) {
        set_anchor(named, clock_unix_milliseconds(), 0);
        is_worth_storing = true;
    }
    return is_worth_storing;
}

static bool reply_changed(const NamedTown *named, Call *call)
{
    json_begin_object(call->reply, NULL);
    town_write_members(call->reply, named);
    json_end_object(call->reply);
    call->has_changed = true;
    return true;
}

typedef struct {
    double hours;
    double speed;
} Timing;

static const JsonField advance_fields[] = {
    FIELD_DOUBLE(Timing, hours, REQUIRED, RANGE(0, MAX_HOURS))};
static const JsonShape advance_shape = SHAPE(Timing, advance_fields);

static bool advance(void *state, Call *call)
{
    NamedTown *named = state;
    Timing timing = {0};
    if (!json_decode(&advance_shape, call->body, &timing, call->region, &call->fault)) {
        return false;
    }
    if (timing.hours > most_hours(&named->town)) {
        return fault_set(
            &call->fault, "/hours",
            "One advance covers %d resident-hours at most, which for this town is %d hours.",
            MAX_RESIDENT_HOURS, most_hours(&named->town));
    }
    int64_t start = named->town.now;
    if (!move_anchor(named, call, timing.hours * SECONDS_PER_HOUR)) {
        call->must_undo = true;
        return fault_set(&call->fault, "/hours",
                         "The residents have so much to choose from that one advance covers only "
                         "%.2f hours (--max-%stown-effort). Ask for less.",
                         (double)(named->town.now - start) / SECONDS_PER_HOUR,
                         has_player_limit(call) ? "player-" : "");
    }
    return reply_changed(named, call);
}

static const JsonField speed_fields[] = {
    FIELD_DOUBLE(Timing, speed, REQUIRED, RANGE(0, MAX_TOWN_SPEED))};
static const JsonShape speed_shape = SHAPE(Timing, speed_fields);

static bool set_speed(void *state, Call *call)
{
    NamedTown *named = state;
    Timing timing = {0};
    if (!json_decode(&speed_shape, call->body, &timing, call->region, &call->fault)) {
        return false;
    }
    move_anchor(named, call, 0);
    named->speed = timing.speed;
    return reply_changed(named, call);
}

static bool add_activity(void *state, Call *call)
{
    return town_add_row(state, "activities", call->body, &call->fault) &&
           reply_changed(state, call);
}

static bool add_object(void *state, Call *call)
{
    return town_add_row(state, "objects", call->body, &call->fault) && reply_changed(state, call);
}

typedef struct {
    ErrandDocument what;
    float radius;
} TownEvent;

static const JsonField event_fields[] = {
    FIELD_MERGED(TownEvent, what, &errand_shape),
    FIELD_FLOAT(TownEvent, radius, RANGE(0, 1e6), DEFAULT(1e6)),
};
static const JsonShape event_shape = SHAPE(TownEvent, event_fields);

static bool raise_event(void *state, Call *call)
{
    Town *town = &((NamedTown *)state)->town;
    TownEvent event = {0};
    if (!json_decode(&event_shape, call->body, &event, call->region, &call->fault) ||
        !town_resolve_errand(town, &event.what, &call->fault)) {
        return false;
    }
    Errand errand = event.what.errand;
    Vec2 centre = errand.has_place || errand.object == TOWN_NONE
                      ? errand.place
                      : town->objects[errand.object].position;
    json_begin_object(call->reply, NULL);
    json_write_int(call->reply, "alerted", town_raise_event(town, errand, centre, event.radius));
    json_end_object(call->reply);
    call->has_changed = true;
    return true;
}

static bool admit(void *state, Call *call)
{
    Town *town = &((NamedTown *)state)->town;
    const Resident *resident = town_read_resident(call->body, town, &call->fault);
    if (resident) {
        town_write_resident(call->reply, town, resident, true);
        call->status = 201;
        call->created = region_format(call->region, "residents/%lld", (long long)resident->id);
        call->has_changed = true;
    }
    return resident != NULL;
}

static Resident *find_subject(const Town *town, Call *call)
{
    if (!call->subject) {
        fault_set(&call->fault, "/resident", "This command needs the id of a resident.");
        return NULL;
    }
    Resident *resident = town_find_resident(town, text_to_number(call->subject));
    if (!resident) {
        call->status = 404;
        fault_set(&call->fault, "", "The town has no resident \"%s\".", call->subject);
    }
    return resident;
}

static bool inspect(void *state, Call *call)
{
    const Town *town = &((NamedTown *)state)->town;
    const Resident *resident = find_subject(town, call);
    if (resident) {
        town_write_resident(call->reply, town, resident, true);
    }
    return resident != NULL;
}

static bool dismiss(void *state, Call *call)
{
    Town *town = &((NamedTown *)state)->town;
    Resident *resident = find_subject(town, call);
    if (resident) {
        town_remove_resident(town, resident);
        call->status = 204;
        call->has_changed = true;
    }
    return resident != NULL;
}

static bool ask(void *state, Call *call)
{
    Town *town = &((NamedTown *)state)->town;
    Resident *resident = find_subject(town, call);
    ErrandDocument read = {0};
    if (!resident || !json_decode(&errand_shape, call->body, &read, call->region, &call->fault) ||
        !town_resolve_errand(town, &read, &call->fault)) {
        return false;
    }
    if (!town_request(town, resident, read.errand)) {
        call->status = 409;
        return fault_set(&call->fault, "",
                         "There is no free slot for \"%s\" just now, or not enough company.",
                         read.activity);
    }
    town_write_resident(call->reply, town, resident, true);
    call->has_changed = true;
    return true;
}

static const Command commands[] = {
    {"advance", advance, .lane = LANE_LONG},
    {"set_speed", set_speed},
    {"raise_event", raise_event},
    {"add_activity", add_activity, .lane = LANE_LONG},
    {"add_object", add_object, .lane = LANE_LONG},
    {"add_resident", admit},
    {"inspect_resident", inspect, .audience = AUDIENCE_ANYONE},
    {"remove_resident", dismiss},
    {"request", ask},
    {0},
};

const DeskKind town_kind = {
    .room = DESK_ROOM("town", true),
    .collection = "/v1/towns",
    .commands = commands,
    .create = create,
    .destroy = destroy,
    .show = show,
    .size = size_of,
    .save = save,
    .load = load,
    .catch_up = catch_up,
    .is_far_behind = is_far_behind,
    .name = name_of,
};

void create_town(Request *request)
{
    desk_create(request, &town_kind);
}

void list_towns(Request *request)
{
    desk_list(request, &town_kind);
}

void show_town(Request *request)
{
    desk_show(request, &town_kind);
}

void delete_town(Request *request)
{
    desk_delete(request, &town_kind);
}

void watch_town(Request *request)
{
    desk_watch(request, &town_kind);
}

void advance_town(Request *request)
{
    desk_command(request, (DeskOrder){&town_kind, "advance"});
}

void set_town_speed(Request *request)
{
    desk_command(request, (DeskOrder){&town_kind, "set_speed"});
}

void raise_town_event(Request *request)
{
    desk_command(request, (DeskOrder){&town_kind, "raise_event"});
}

void add_town_activity(Request *request)
{
    desk_command(request, (DeskOrder){&town_kind, "add_activity"});
}

void add_town_object(Request *request)
{
    desk_command(request, (DeskOrder){&town_kind, "add_object"});
}

void add_resident(Request *request)
{
    desk_command(request, (DeskOrder){&town_kind, "add_resident"});
}

static void order_resident(Request *request, const char *command)
{
    desk_command(request, (DeskOrder){&town_kind, command,
                                      .subject = request_parameter(request, "resident")});
}

void inspect_resident(Request *request)
{
    order_resident(request, "inspect_resident");
}

void remove_resident(Request *request)
{
    order_resident(request, "remove_resident");
}

void request_of_resident(Request *request)
{
    order_resident(request, "request");
}
