/* A town as callers see it. */
#include "content/town.h"

const char *const resident_state_names[RESIDENT_STATE_COUNT] = {
    [RESIDENT_IDLE] = "idle",
    [RESIDENT_WALKING] = "walking",
    [RESIDENT_WAITING] = "waiting",
    [RESIDENT_DOING] = "doing",
};

const char *const cause_names[CAUSE_COUNT] = {
    [CAUSE_UTILITY] = "utility", [CAUSE_URGENT_NEED] = "urgent_need",
    [CAUSE_INVITED] = "invited", [CAUSE_REQUEST] = "request",
    [CAUSE_EVENT] = "event",
};

static const char *const verdict_names[APPRAISAL_VERDICT_COUNT] = {
    [APPRAISAL_OPEN] = "open",
    [APPRAISAL_COOLING_DOWN] = "cooling_down",
    [APPRAISAL_NO_SLOT] = "no_slot",
};

static void write_rounded(JsonWriter *writer, const char *key, double value)
{
    json_write_double(writer, key, round(value * 1e4) / 1e4);
}

static const char *object_name(const Town *town, int object)
{
    return object == TOWN_NONE ? NULL : town->objects[object].name;
}

static void write_options(JsonWriter *writer, const Town *town, const Resident *resident)
{
    json_begin_array(writer, "options");
    for (int i = 0; i < town->activity_count; i++) {
        const Activity *activity = &town->activities[i];
        Appraisal appraisal = town_appraise(town, resident, i);
        json_begin_object(writer, NULL);
        json_write_text(writer, "activity", activity->name);
        json_write_text(writer, "verdict", verdict_names[appraisal.verdict]);
        json_write_text(writer, "object", object_name(town, appraisal.object));
        write_rounded(writer, "score", appraisal.score);
        json_write_float(writer, "weight", activity->weight);
        json_write_float(writer, "taste", appraisal.taste);
        json_begin_object(writer, "factors");
        for (int factor = 0; factor < activity->consideration_count; factor++) {
            write_rounded(writer, activity->considerations[factor].input,
                          appraisal.factors[factor]);
        }
        json_end_object(writer);
        json_end_object(writer);
    }
    json_end_array(writer);
}

void town_write_resident(JsonWriter *writer, const Town *town, const Resident *resident,
                         bool explains)
{
    bool is_idle = resident->state == RESIDENT_IDLE;
    json_begin_object(writer, NULL);
    json_write_int(writer, "id", resident->id);
    json_write_text(writer, "name", resident->name);
    json_write_text(writer, "home", object_name(town, resident->home));
    json_write_text(writer, "state", resident_state_names[resident->state]);
    json_write_text(writer, "animation", resident_animation(town, resident));
    json_write_text(writer, "activity", is_idle ? NULL : town->activities[resident->activity].name);
    json_write_text(writer, "cause", is_idle ? NULL : cause_names[resident->cause]);
    json_write_text(writer, "object", object_name(town, resident->object));
    if (resident->object == TOWN_NONE) {
        json_write_null(writer, "slot");
    } else {
        json_write_int(writer, "slot", resident->slot);
    }
    json_write_vec2(writer, "position", resident_position(town, resident));
    json_write_vec2(writer, "destination", resident->to);
    json_write_int(writer, "since", resident->since);
    json_write_int(writer, "until", is_idle ? resident->thinks_at : resident->until);
    json_begin_object(writer, "needs");
    for (int need = 0; need < town->need_count; need++) {
        write_rounded(writer, town->needs[need].name, resident_need(town, resident, need));
    }
    json_end_object(writer);
    if (explains) {
        write_options(writer, town, resident);
    }
    json_end_object(writer);
}

void town_write_members(JsonWriter *writer, const NamedTown *named)
{
    const Town *town = &named->town;
    json_write_int(writer, "time", town->now);
    json_write_int(writer, "day", town->now / SECONDS_PER_DAY + 1);
    write_rounded(writer, "hour", (double)(town->now % SECONDS_PER_DAY) / SECONDS_PER_HOUR);
    json_begin_array(writer, "residents");
    for (int i = 0; i < town->resident_count; i++) {
        town_write_resident(writer, town, &town->residents[i], false);
    }
    json_end_array(writer);
    json_encode_members(writer, &town_tables_shape, named);
}
