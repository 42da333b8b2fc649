#include "ramp.h"

#include <math.h>

#define MAX_LEVEL 100000

static const JsonField stage_fields[] = {
    FIELD_DOUBLE(Stage, seconds, RANGE(0, 86400), REQUIRED),
    FIELD_DOUBLE(Stage, to, RANGE(0, MAX_LEVEL), REQUIRED),
};
static const JsonShape stage_shape = SHAPE(Stage, stage_fields);

static const JsonField as_level = FIELD_DOUBLE(Stage, to, RANGE(0, MAX_LEVEL));
static const JsonField as_stages =
    FIELD_ARRAY(Ramp, stages, stage_count, ITEM_OBJECT(Stage, &stage_shape), COUNT(1, 64));

static bool decode_ramp(const json_t *value, void *member, Region *region, Fault *fault)
{
    Ramp *ramp = member;
    if (json_is_array(value)) {
        return json_decode_field(&as_stages, value, ramp, region, fault);
    }
    if (!json_is_number(value)) {
        return json_wrong_type(value, "a number or a list of stages", fault);
    }
    *ramp = (Ramp){REGION_NEW(region, Stage), 1};
    return json_decode_field(&as_level, value, ramp->stages, region, fault);
}

const JsonCodec ramp_codec = {decode_ramp};

double ramp_level(const Ramp *ramp, double time)
{
    double level = 0;
    for (int i = 0; i < ramp->stage_count; i++) {
        Stage stage = ramp->stages[i];
        if (time < stage.seconds) {
            return level + (stage.to - level) * time / stage.seconds;
        }
        time -= stage.seconds;
        level = stage.to;
    }
    return level;
}

double ramp_peak(const Ramp *ramp)
{
    double peak = 0;
    for (int i = 0; i < ramp->stage_count; i++) {
        peak = fmax(peak, ramp->stages[i].to);
    }
    return peak;
}

double ramp_time_of(const Ramp *ramp, double area)
{
    double time = 0;
    double level = 0;
    for (int i = 0; i < ramp->stage_count; i++) {
        Stage stage = ramp->stages[i];
        double whole = (level + stage.to) / 2 * stage.seconds;
        if (area < whole) {
            /* Solves level * t + slope * t^2 / 2 = area, in the form that allows a slope of 0. */
            double slope = (stage.to - level) / stage.seconds;
            double reached = sqrt(fmax(level * level + 2 * slope * area, 0));
            return area > 0 ? time + 2 * area / (level + reached) : time;
        }
        area -= whole;
        time += stage.seconds;
        level = stage.to;
    }
    return level > 0 ? time + area / level : INFINITY;
}

void ramp_resize(Ramp *ramp, double level_factor, double time_factor)
{
    for (int i = 0; i < ramp->stage_count; i++) {
        ramp->stages[i].to = fmin(ramp->stages[i].to * level_factor, MAX_LEVEL);
        ramp->stages[i].seconds *= time_factor;
    }
}
