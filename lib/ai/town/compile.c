/* From the names in a town's tables to places in them. */
#include "ai/town/town.h"

#include <string.h>

#include "base/text.h"

/* Each of the three tables starts its rows with their name. */
static int find_named(const void *rows, int count, size_t size, const char *name, const char *what,
                      Fault *fault)
{
    NearestName nearest = {.given = name};
    for (int i = 0; i < count; i++) {
        if (strcmp(*(const char *const *)((const char *)rows + size * i), name) == 0) {
            return i;
        }
    }
    for (int i = 0; i < count; i++) {
        nearest_name_offer(&nearest, *(const char *const *)((const char *)rows + size * i));
    }
    if (nearest.best) {
        fault_set(fault, "", "Unknown %s \"%s\". %s \"%s\"?", what, name,
                  nearest_name_question(&nearest), nearest.best);
    } else {
        fault_set(fault, "", "Unknown %s \"%s\". The town has none.", what, name);
    }
    return TOWN_NONE;
}

int town_find_need(const Town *town, const char *name, Fault *fault)
{
    return find_named(town->needs, town->need_count, sizeof(Need), name, "need", fault);
}

int town_find_activity(const Town *town, const char *name, Fault *fault)
{
    return find_named(town->activities, town->activity_count, sizeof(Activity), name, "activity",
                      fault);
}

int town_find_object(const Town *town, const char *name, Fault *fault)
{
    return find_named(town->objects, town->object_count, sizeof(TownObject), name, "object", fault);
}

static bool compile_effects(const Town *town, NeedEffects *effects, Fault *fault)
{
    for (const NeedEffect *effect = effects->items; effect < effects->items + effects->count;
         effect++) {
        int need = town_find_need(town, effect->need, fault);
        if (need == TOWN_NONE) {
            fault_within_key(fault, effect->need);
            return fault_within(fault, "/effects");
        }
        effects->rates[need] = effect->rate;
    }
    return true;
}

static bool is_builtin_input(const char *name)
{
    return strcmp(name, "hour") == 0 || strcmp(name, "distance") == 0;
}

static bool check_inputs(const Consideration *consideration, float most, Fault *fault)
{
    const Curve *curve = &consideration->curve;
    for (int i = 0; i < curve->point_count; i++) {
        if (curve->points[i].x > most) {
            fault_set(fault, "", "\"%s\" runs from 0 to %g, and never reaches %g.",
                      consideration->input, most, curve->points[i].x);
            return fault_within(fault, "/%d", i);
        }
    }
    return true;
}

static bool compile_consideration(const Town *town, const Activity *activity,
                                  Consideration *consideration, Fault *fault)
{
    if (!is_builtin_input(consideration->input)) {
        consideration->source = town_find_need(town, consideration->input, fault);
        return consideration->source != TOWN_NONE && check_inputs(consideration, 1, fault);
    }
    if (consideration->curve.shape != CURVE_POINTS) {
        return fault_set(fault, "", "A named curve takes 0 to 1, so \"%s\" needs one of points.",
                         consideration->input);
    }
    if (strcmp(consideration->input, "hour") == 0) {
        consideration->source = INPUT_HOUR;
        return check_inputs(consideration, 24, fault);
    }
    consideration->source = INPUT_DISTANCE;
    return activity->object_kind ||
           fault_set(fault, "", "It is the distance to an object, so the activity needs \"at\".");
}

static bool gather_objects(const Town *town, Activity *activity, Region *region, Fault *fault)
{
    NearestName nearest = {.given = activity->object_kind};
    activity->objects = REGION_ARRAY(region, int, town->object_count);
    bool has_room = false;
    for (int i = 0; i < town->object_count; i++) {
        if (strcmp(town->objects[i].kind, activity->object_kind) == 0) {
            activity->objects[activity->object_count++] = i;
            has_room |= town->objects[i].slots >= activity->people;
        } else if (activity->object_count == 0) {
            nearest_name_offer(&nearest, town->objects[i].kind);
        }
    }
    if (town->object_count == 0) {
        return fault_set(fault, "/at", "No object is of the kind \"%s\". Add one.", nearest.given);
    }
    if (activity->object_count == 0) {
        return fault_set(fault, "/at",
                         "No object is of the kind \"%s\". Add one, or did you mean \"%s\"?",
                         nearest.given, nearest.best);
    }
    return has_room ||
           fault_set(fault, "/people", "No \"%s\" has %d slots.", nearest.given, activity->people);
}

static bool compile_activity(const Town *town, Activity *activity, Region *region, Fault *fault)
{
    activity->animation = activity->animation ? activity->animation : activity->name;
    if (activity->minutes[0] > activity->minutes[1]) {
        return fault_set(fault, "/minutes", "The least time comes first.");
    }
    if (activity->people > 1 && !activity->object_kind) {
        return fault_set(fault, "/at", "A social activity needs a kind of object to gather at.");
    }
    /* A product of floats depends on its order. */
    text_sort_named(activity->considerations, activity->consideration_count, sizeof(Consideration));
    for (int i = 0; i < activity->consideration_count; i++) {
        if (!compile_consideration(town, activity, &activity->considerations[i], fault)) {
            fault_within_key(fault, activity->considerations[i].input);
            return fault_within(fault, "/score");
        }
    }
    return compile_effects(town, &activity->effects, fault) &&
           (!activity->object_kind || gather_objects(town, activity, region, fault));
}

bool town_compile(Town *town, Region *region, Fault *fault)
{
    for (const Need *need = town->needs; need < town->needs + town->need_count; need++) {
        if (is_builtin_input(need->name)) {
            fault_set(fault, "", "A score already has an input \"%s\". Name the need otherwise.",
                      need->name);
            return fault_within(fault, "/needs/%s", need->name);
        }
    }
    for (TownObject *object = town->objects; object < town->objects + town->object_count;
         object++) {
        object->gathering = TOWN_NONE;
        if (!compile_effects(town, &object->effects, fault)) {
            fault_within_key(fault, object->name);
            return fault_within(fault, "/objects");
        }
    }
    for (Activity *activity = town->activities; activity < town->activities + town->activity_count;
         activity++) {
        if (!compile_activity(town, activity, region, fault)) {
            fault_within_key(fault, activity->name);
            return fault_within(fault, "/activities");
        }
    }
    return true;
}
