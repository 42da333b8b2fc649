/* The rules that span several fields of a mode. */
#include "trainer/layout.h"

static bool is_grid(const Mode *mode)
{
    return mode->area.distribution == DISTRIBUTION_GRID;
}

static bool check_grid(const Mode *mode, const Layout *layout, Fault *fault)
{
    if (!is_grid(mode)) {
        return mode->spawning.selection == SELECTION_RANDOM ||
               fault_set(fault, "/spawning/selection",
                         "This selection needs the \"grid\" distribution. Use \"random\".");
    }
    int size = layout->area_size;
    if (layout->columns * size > RANGE_WIDTH) {
        return fault_set(fault, "/grid/columns",
                         "With this radius and spacing a cell is %d wide, so %d columns fit in %d.",
                         size, RANGE_WIDTH / size, RANGE_WIDTH);
    }
    return layout->rows * size <= RANGE_HEIGHT ||
           fault_set(fault, "/grid/rows",
                     "With this radius and spacing a cell is %d high, so %d rows fit in %d.", size,
                     RANGE_HEIGHT / size, RANGE_HEIGHT);
}

static bool check_ramp(StreakRamp ramp, const char *section, Fault *fault)
{
    if (ramp.end_threshold > ramp.start_threshold) {
        return true;
    }
    fault_set(fault, "/end_threshold", "Must be above start_threshold, which is %d.",
              ramp.start_threshold);
    return fault_within_key(fault, section);
}

static bool check_least(int least, int most, const char *pointer, Fault *fault)
{
    return least <= most ||
           fault_set(fault, pointer, "Must not be more than the total area's %d.", most);
}

static bool check_bounds(const Mode *mode, const Layout *layout, Fault *fault)
{
    const ModeBounds *bounds = &mode->bounds;
    if (bounds->policy == BOUNDS_STATIC) {
        return true;
    }
    int width = is_grid(mode) ? layout->columns * layout->area_size : mode->area.width;
    int height = is_grid(mode) ? layout->rows * layout->area_size : mode->area.height;
    return check_least(bounds->min_width, width, "/bounds/min_width", fault) &&
           check_least(bounds->min_height, height, "/bounds/min_height", fault) &&
           check_least(bounds->min_depth, mode->area.depth, "/bounds/min_depth", fault);
}

/* Exact for a grid. Elsewhere, discs that fall at random jam at about this pitch. */
static int targets_that_fit(const Mode *mode, AreaRectangle bounds)
{
    if (is_grid(mode)) {
        return bounds.rows * bounds.columns;
    }
    float pitch = 1.3f * (2 * mode_largest_radius(mode) + AREA_SIZE);
    int rows = 1 + (int)((float)((bounds.rows - 1) * AREA_SIZE) / pitch);
    int columns = 1 + (int)((float)((bounds.columns - 1) * AREA_SIZE) / pitch);
    bool is_hollow = mode->area.distribution == DISTRIBUTION_EDGE_ONLY;
    return rows * columns - (is_hollow ? max_int(rows - 2, 0) * max_int(columns - 2, 0) : 0);
}

static bool check_room(const Mode *mode, const Layout *layout, Fault *fault)
{
    Bounds smallest = layout_bounds(layout, mode, 0);
    AreaSet usable = layout_usable_areas(mode, smallest);
    int room = targets_that_fit(mode, smallest.areas);
    if (mode->spawning.count > mode->spawning.max_live) {
        return fault_set(fault, "/spawning/count", "Must not be more than max_live, which is %d.",
                         mode->spawning.max_live);
    }
    if (mode->spawning.count > room) {
        return fault_set(fault, "/spawning/count",
                         "The starting bounds have room for %d of these targets. Spawn fewer or "
                         "smaller ones, or enlarge the area.",
                         room);
    }
    if (mode->recent.policy == RECENT_BY_COUNT && mode->recent.count >= area_set_count(&usable)) {
        return fault_set(fault, "/recent/count",
                         "Must be under the %d spawn areas of the starting bounds, or all of them "
                         "would stay recent and nothing could spawn.",
                         area_set_count(&usable));
    }
    return true;
}

static bool check_stage(const ModeStage *stage, const char *section, Fault *fault)
{
    static const struct {
        Choices rivals;
        const char *what;
    } conflicts[] = {
        {CHOICE(RESPONSE_ADD_IMMUNITY) | CHOICE(RESPONSE_REMOVE_IMMUNITY) |
             CHOICE(RESPONSE_TOGGLE_IMMUNITY),
         "add_immunity, remove_immunity and toggle_immunity"},
        {CHOICE(RESPONSE_RESET_POSITION_TO_SPAWNED_POSITION) |
             CHOICE(RESPONSE_RESET_POSITION_TO_ACTIVATED_POSITION),
         "the two resets of position"},
        {CHOICE(RESPONSE_RESET_SCALE_TO_SPAWNED_SCALE) |
             CHOICE(RESPONSE_RESET_SCALE_TO_ACTIVATED_SCALE),
         "the two resets of scale"},
        {CHOICE(RESPONSE_DESTROY) | CHOICE(RESPONSE_REACTIVATE), "destroy and reactivate"},
    };
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        if (mask_count(stage->responses & conflicts[i].rivals) > 1) {
            fault_set(fault, "/responses", "Choose one of %s: they undo each other.",
                      conflicts[i].what);
            return fault_within_key(fault, section);
        }
    }
    if (stage->min_speed > stage->max_speed) {
        fault_set(fault, "/min_speed", "Must not be more than max_speed, which is %g.",
                  stage->max_speed);
        return fault_within_key(fault, section);
    }
    return true;
}

static bool check_movement(const Mode *mode, const Layout *layout, Fault *fault)
{
    Choices responses = mode->spawning.stage.responses | mode->activation.stage.responses |
                        mode->deactivation.stage.responses;
    bool has_room = false;
    for (Axis axis = 0; axis < AXES; axis++) {
        has_room |= choices_have(mode->area.movement_axes, axis) &&
                    layout->box.high.along[axis] > layout->box.low.along[axis];
    }
    return has_room || !choices_have(responses, RESPONSE_CHANGE_VELOCITY) ||
           fault_set(fault, "/area/movement_axes",
                     "A response sets targets moving, but the area has no room along these axes.");
}

/* The conditions that end an activation by themselves. */
static Choices endings(const Mode *mode)
{
    return (mode->deactivation.conditions | mode->destruction.conditions) &
           ~CHOICE(ON_DEACTIVATION);
}

static bool check_lifespan(const Mode *mode, Fault *fault)
{
    Millis lifespan = millis_from_seconds(mode->target.lifespan);
    if (mode->target.lifespan == 0) {
        return !choices_have(endings(mode), ON_EXPIRATION) ||
               fault_set(fault, "/target/lifespan",
                         "The condition on_expiration needs a lifespan above 0.");
    }
    if (lifespan < 100) {
        return fault_set(fault, "/target/lifespan", "Must be at least 0.1, or 0 for none.");
    }
    return lifespan > millis_from_seconds(mode->beat.lead) ||
           fault_set(fault, "/target/lifespan",
                     "A target would expire before its beat. Make this longer than beat.lead, "
                     "which is %g.",
                     mode->beat.lead);
}

static bool check_renewal(const Mode *mode, Fault *fault)
{
    return !mode->activation.renew || mode->beat.lead < mode->beat.min_interval ||
           fault_set(fault, "/activation/renew",
                     "A target could be renewed before its beat. Make beat.lead shorter than "
                     "beat.min_interval, which is %g.",
                     mode->beat.min_interval);
}

static bool check_conditions(const Mode *mode, Fault *fault)
{
    const ModeDeactivation *deactivation = &mode->deactivation;
    if (!endings(mode) && !mode->activation.renew) {
        return fault_set(fault, "/deactivation/conditions",
                         "Nothing would ever end an activation. Add a condition of deactivation or "
                         "destruction, or set activation.renew.");
    }
    if (choices_have(deactivation->conditions, ON_SPECIFIC_HEALTH_LOST) &&
        deactivation->health_lost > mode->target.health) {
        return fault_set(fault, "/deactivation/health_lost", "A target has only %d health to lose.",
                         mode->target.health);
    }
    if (choices_have(deactivation->stage.responses, RESPONSE_REACTIVATE) &&
        choices_have(mode->destruction.conditions, ON_DEACTIVATION)) {
        return fault_set(fault, "/deactivation/responses",
                         "A target that is destroyed on_deactivation cannot reactivate.");
    }
    return true;
}

/* A renewal begins the lifespan anew, so one that outlasts the gap between waves never ends. */
static bool can_expire(const Mode *mode)
{
    double beat = 60.0 / mode->beat.tempo;
    int beats = 1;
    while (millis_from_seconds(beats * beat) < millis_from_seconds(mode->beat.min_interval)) {
        beats++;
    }
    Millis lifespan = millis_from_seconds(mode->target.lifespan);
    return lifespan > 0 &&
           (!mode->activation.renew || lifespan <= millis_from_seconds(beats * beat));
}

/* What becomes of a fresh target that is left alone for some lifespans. */
static Fate fate_when_ignored(const Mode *mode)
{
    const int patience = can_expire(mode) ? 100 : 0;
    int health = mode->target.health * HEALTH_SCALE;
    Fate fate = FATE_NONE;
    for (int i = 0; i < patience && fate == FATE_NONE; i++) {
        fate = mode_hurt(mode, &health, mode->damage.expiration * HEALTH_SCALE, ON_EXPIRATION);
    }
    return fate;
}

/* What becomes of a fresh target that the player keeps harming. */
static Fate fate_when_harmed(const Mode *mode)
{
    int first = choices_have(mode->damage.types, DAMAGE_HIT) ? mode->damage.hit * HEALTH_SCALE : 1;
    const int totals[] = {first, mode->deactivation.health_lost * HEALTH_SCALE,
                          mode->target.health * HEALTH_SCALE};
    Fate fate = FATE_NONE;
    for (size_t i = 0; i < COUNT_OF(totals) && fate == FATE_NONE; i++) {
        int health = mode->target.health * HEALTH_SCALE;
        fate = mode_hurt(mode, &health, totals[i], ON_ANY_EXTERNAL_DAMAGE_TAKEN);
    }
    return fate;
}

/* Follows a target through its first activations, after which its immunity repeats. It may sit one
 * out, as long as it then moves on. `harmed` is what the player makes of it whenever they can. */
static bool check_immunity(const Mode *mode, Fate harmed, Fault *fault)
{
    const ModeDeactivation *deactivation = &mode->deactivation;
    bool renews = mode->activation.renew;
    bool survives = deactivation->conditions &&
                    !choices_have(deactivation->stage.responses, RESPONSE_DESTROY) &&
                    !choices_have(mode->destruction.conditions, ON_DEACTIVATION);
    Fate ignored = fate_when_ignored(mode);
    bool immune = mode_immune_after(&mode->spawning.stage, false);
    int sat_out = 0;
    for (int turn = 0; turn < (survives || renews ? 3 : 1); turn++) {
        immune = mode_immune_after(&mode->activation.stage, immune);
        sat_out = mode_harmful_damage(mode, immune) ? 0 : sat_out + 1;
        bool moves_on = ignored == FATE_DESTROYED ? turn > 0 : renews || ignored != FATE_NONE;
        if (sat_out > (moves_on ? 1 : 0)) {
            return fault_set(fault, "/activation/responses",
                             "A target would stay immune to all that the player can do. Add "
                             "remove_immunity, or name fewer types in target.immunity.");
        }
        if (sat_out > 0 && ignored == FATE_DESTROYED) {
            break;
        }
        if (!renews || ignored == FATE_DEACTIVATED ||
            (sat_out == 0 && harmed == FATE_DEACTIVATED)) {
            immune = mode_immune_after(&deactivation->stage, immune);
        }
    }
    return true;
}

bool mode_check(const Mode *mode, Fault *fault)
{
    if (!mode->damage.types) {
        return fault_set(fault, "/damage/types", "Name \"hit\", \"tracking\" or both.");
    }
    Layout layout = layout_of(mode);
    return check_grid(mode, &layout, fault) && check_ramp(mode->bounds.ramp, "bounds", fault) &&
           check_ramp(mode->scaling.ramp, "scaling", fault) && check_bounds(mode, &layout, fault) &&
           check_room(mode, &layout, fault) &&
           check_stage(&mode->spawning.stage, "spawning", fault) &&
           check_stage(&mode->activation.stage, "activation", fault) &&
           check_stage(&mode->deactivation.stage, "deactivation", fault) &&
           check_movement(mode, &layout, fault) && check_lifespan(mode, fault) &&
           check_renewal(mode, fault) && check_conditions(mode, fault) &&
           check_immunity(mode, FATE_NONE, fault) &&
           check_immunity(mode, fate_when_harmed(mode), fault);
}
