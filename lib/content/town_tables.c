/* The tables of a town: needs, activities and objects. */
#include "content/town.h"

static const char *const curve_names[] = {
    [CURVE_FALLING] = "falling",     [CURVE_FALLING_SHARPLY] = "falling_sharply",
    [CURVE_RISING] = "rising",       [CURVE_RISING_SHARPLY] = "rising_sharply",
    [CURVE_STEP_DOWN] = "step_down", [CURVE_STEP_UP] = "step_up",
};

static const JsonField curve_name_field = FIELD_ENUM(Curve, shape, curve_names);
static const JsonField curve_points_field =
    FIELD_ARRAY(Curve, points, point_count, ITEM_VEC2(RANGE(0, 1e6)), COUNT(1, MAX_CURVE_POINTS));

static bool decode_curve(const json_t *value, void *member, Region *region, Fault *fault)
{
    Curve *curve = member;
    if (!json_is_array(value)) {
        return json_is_string(value)
                   ? json_decode_field(&curve_name_field, value, curve, region, fault)
                   : json_wrong_type(value, "the name of a curve, or an array of its points",
                                     fault);
    }
    curve->shape = CURVE_POINTS;
    if (!json_decode_field(&curve_points_field, value, curve, region, fault)) {
        return false;
    }
    for (int i = 0; i < curve->point_count; i++) {
        if (curve->points[i].y > 1 || (i > 0 && curve->points[i].x <= curve->points[i - 1].x)) {
            fault_set(fault, "",
                      "A curve's points are [input, worth], with the inputs rising and each worth "
                      "from 0 to 1.");
            return fault_within(fault, "/%d", i);
        }
    }
    return true;
}

static void encode_curve(JsonWriter *writer, const char *key, const void *member)
{
    const Curve *curve = member;
    json_encode_field(
        writer, key, curve->shape == CURVE_POINTS ? &curve_points_field : &curve_name_field, curve);
}

static const JsonCodec curve_codec = {.decode = decode_curve, .encode = encode_curve};

#define EFFECTS_FIELD(Type)                                                                        \
    FIELD_MAP(Type, effects.items, effects.count, need,                                            \
              FIELD_DOUBLE(NeedEffect, rate, RANGE(-1000, 1000)), KEY("effects"),                  \
              COUNT(0, TOWN_MAX_NEEDS))

static bool complete_activity(void *object, Region *region, Fault *fault)
{
    (void)region;
    (void)fault;
    Activity *activity = object;
    if (activity->minutes[1] == 0) {
        activity->minutes[0] = 20;
        activity->minutes[1] = 40;
    }
    return true;
}

static const JsonField activity_fields[] = {
    FIELD_NAME(Activity, object_kind, KEY("at")),
    FIELD_NAME(Activity, animation),
    FIELD_TUPLE(Activity, minutes, ITEM_FLOAT(RANGE(1, 1440))),
    FIELD_FLOAT(Activity, cooldown_minutes, RANGE(0, 100000)),
    FIELD_FLOAT(Activity, weight, RANGE(0, 1000), DEFAULT(1)),
    FIELD_INT(Activity, people, RANGE(1, TOWN_MAX_SLOTS), DEFAULT(1)),
    EFFECTS_FIELD(Activity),
    FIELD_MAP(Activity, considerations, consideration_count, input,
              FIELD_CUSTOM(Consideration, curve, &curve_codec), KEY("score"),
              COUNT(0, TOWN_MAX_CONSIDERATIONS)),
};
static const JsonShape activity_shape =
    SHAPE(Activity, activity_fields, .check = complete_activity);

static const JsonField object_fields[] = {
    FIELD_NAME(TownObject, kind, REQUIRED),
    FIELD_VEC2(TownObject, position, REQUIRED, RANGE(-1e5, 1e5)),
    FIELD_INT(TownObject, slots, RANGE(1, TOWN_MAX_SLOTS), DEFAULT(1)),
    FIELD_NAME(TownObject, animation),
    EFFECTS_FIELD(TownObject),
};
static const JsonShape object_shape = SHAPE(TownObject, object_fields);

static const JsonField need_fields[] = {
    FIELD_DOUBLE(Need, drift, RANGE(-1000, 1000), DEFAULT(-0.05)),
    FIELD_DOUBLE(Need, start, RANGE(0, 1), DEFAULT(0.7)),
};
static const JsonShape need_shape = SHAPE(Need, need_fields);

static const JsonField tables_fields[] = {
    FIELD_NAME(NamedTown, name, OR_NULL),
    FIELD_UINT64(NamedTown, town.seed),
    FIELD_DOUBLE(NamedTown, speed, RANGE(0, MAX_TOWN_SPEED)),
    FIELD_FLOAT(NamedTown, town.walking_speed, RANGE(0.01, 1000), DEFAULT(1.3)),
    FIELD_MAP(NamedTown, town.needs, town.need_count, name, ITEM_OBJECT(Need, &need_shape),
              REQUIRED, COUNT(1, TOWN_MAX_NEEDS)),
    FIELD_MAP(NamedTown, town.activities, town.activity_count, name,
              ITEM_OBJECT(Activity, &activity_shape), COUNT(0, TOWN_MAX_ACTIVITIES)),
    FIELD_MAP(NamedTown, town.objects, town.object_count, name,
              ITEM_OBJECT(TownObject, &object_shape), COUNT(0, TOWN_MAX_OBJECTS)),
};
const JsonShape town_tables_shape = SHAPE(NamedTown, tables_fields);
