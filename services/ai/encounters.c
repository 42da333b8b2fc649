/* /v1/encounters. An encounter lasts as long as its room: a fight is not worth storing. */
#include <sodium.h>

#include "base/memory.h"
#include "content/encounter.h"
#include "desk.h"
#include "desks.h"

typedef struct {
    EncounterRules rules;
    Encounter *encounter;
    int64_t steps;
    Buffer last_step; /* The reply to it. */
    Region region;
} Fight;

static void destroy(void *state)
{
    Fight *fight = state;
    encounter_destroy(fight->encounter);
    buffer_free(&fight->last_step);
    region_free(&fight->region);
    free(fight);
}

static void *create(const json_t *document, Fault *fault)
{
    Fight *fight = NEW(Fight);
    fight->rules.seed = randombytes_random();
    if (!json_decode(&encounter_rules_shape, document, &fight->rules, &fight->region, fault)) {
        destroy(fight);
        return NULL;
    }
    fight->encounter = encounter_create(&fight->rules);
    return fight;
}

static void show(const void *state, JsonWriter *writer)
{
    const Fight *fight = state;
    json_encode_members(writer, &encounter_rules_shape, &fight->rules);
    json_write_int(writer, "steps", fight->steps);
    json_write_raw(writer, "last_step", buffer_bytes(&fight->last_step));
}

static size_t size_of(const void *state)
{
    const Fight *fight = state;
    return region_size(&fight->region) + encounter_size(fight->encounter) +
           fight->last_step.capacity;
}

static bool step(void *state, Call *call)
{
    Fight *fight = state;
    NamedStep named;
    if (!encounter_step_read(call->body, &fight->rules, call->region, &named, &call->fault)) {
        return false;
    }
    EncounterOutcome outcome = encounter_step(fight->encounter, &named.step);
    fight->steps++;
    fight->last_step.size = 0;
    encounter_write_outcome(&(JsonWriter){.buffer = &fight->last_step}, fight->encounter,
                            &fight->rules, &named, outcome);
    json_write_raw(call->reply, NULL, buffer_bytes(&fight->last_step));
    call->has_changed = true;
    return true;
}

static const Command commands[] = {{"step", step}, {0}};

const DeskKind encounter_kind = {
    .room = DESK_ROOM("encounter", false),
    .collection = "/v1/encounters",
    .commands = commands,
    .create = create,
    .destroy = destroy,
    .show = show,
    .size = size_of,
};

void create_encounter(Request *request)
{
    desk_create(request, &encounter_kind);
}

void list_encounters(Request *request)
{
    desk_list(request, &encounter_kind);
}

void show_encounter(Request *request)
{
    desk_show(request, &encounter_kind);
}

void delete_encounter(Request *request)
{
    desk_delete(request, &encounter_kind);
}

void watch_encounter(Request *request)
{
    desk_watch(request, &encounter_kind);
}

void step_encounter(Request *request)
{
    desk_command(request, (DeskOrder){&encounter_kind, "step"});
}
