#include "trainer/mode.h"

float mode_largest_radius(const Mode *mode)
{
    const ModeScaling *scaling = &mode->scaling;
    Choices activation = mode->activation.stage.responses;
    float scale = 1;
    if (choices_have(activation, RESPONSE_APPLY_CONSECUTIVE_TARGET_SCALE)) {
        scale = max_float(scale, scaling->consecutive);
    }
    if (choices_have(mode->deactivation.stage.responses,
                     RESPONSE_APPLY_DEACTIVATED_TARGET_SCALE_MULTIPLIER)) {
        scale = max_float(scale, scaling->deactivated);
    }
    if (choices_have(activation, RESPONSE_APPLY_LIFETIME_TARGET_SCALING)) {
        scale *= max_float(max_float(1, scaling->start), max_float(scaling->peak, scaling->end));
    }
    return mode->target.radius * scale;
}

bool mode_immune_after(const ModeStage *stage, bool immune)
{
    if (choices_have(stage->responses, RESPONSE_TOGGLE_IMMUNITY)) {
        return !immune;
    }
    if (choices_have(stage->responses, RESPONSE_REMOVE_IMMUNITY)) {
        return false;
    }
    return immune || choices_have(stage->responses, RESPONSE_ADD_IMMUNITY);
}

Choices mode_harmful_damage(const Mode *mode, bool immune)
{
    return mode->damage.types & ~(immune ? mode->target.immunity : 0);
}

Fate mode_hurt(const Mode *mode, int *health, int damage, TargetCondition cause)
{
    int full = mode->target.health * HEALTH_SCALE;
    int step = mode->deactivation.health_lost * HEALTH_SCALE;
    int steps_before = (full - *health) / step;
    *health = max_int(*health - damage, 0);

    Choices met = CHOICE(cause);
    if (*health == 0) {
        met |= CHOICE(ON_HEALTH_REACHED_ZERO) | CHOICE(ON_SPECIFIC_HEALTH_LOST);
    } else if ((full - *health) / step > steps_before) {
        met |= CHOICE(ON_SPECIFIC_HEALTH_LOST);
    }
    bool deactivates = met & mode->deactivation.conditions;
    if (deactivates) {
        met |= CHOICE(ON_DEACTIVATION);
    }
    if ((met & mode->destruction.conditions) ||
        (deactivates && choices_have(mode->deactivation.stage.responses, RESPONSE_DESTROY))) {
        return FATE_DESTROYED;
    }
    return deactivates ? FATE_DEACTIVATED : FATE_NONE;
}

double streak_ramp_share(StreakRamp ramp, int streak)
{
    int length = ramp.end_threshold - ramp.start_threshold;
    return (double)clamp_int(streak - ramp.start_threshold, 0, length) / length;
}
