#include "content/mode_fields.h"

#include "content/color.h"
#include "content/mode.h"
#include "trainer/area_set.h"

enum {
    MOST_HEALTH = 1000000,
    MOST_SPEED = 5000,
    MOST_STREAK = 1000,
};

static const char *const distribution_names[] = {
    [DISTRIBUTION_FULL_RANGE] = "full_range",
    [DISTRIBUTION_GRID] = "grid",
    [DISTRIBUTION_HEADSHOT_HEIGHT_ONLY] = "headshot_height_only",
    [DISTRIBUTION_EDGE_ONLY] = "edge_only",
};
static const char *const axis_names[] = {
    [AXIS_HORIZONTAL] = "horizontal",
    [AXIS_VERTICAL] = "vertical",
    [AXIS_FORWARD] = "forward",
};
static const char *const bounds_names[] = {
    [BOUNDS_STATIC] = "static",
    [BOUNDS_DYNAMIC] = "dynamic",
};
static const char *const recent_names[] = {
    [RECENT_BY_COUNT] = "count",
    [RECENT_BY_TIME] = "time",
};
static const char *const spawning_names[] = {
    [SPAWNING_RUNTIME] = "runtime",
    [SPAWNING_UPFRONT] = "upfront",
};
static const char *const spawn_selection_names[] = {
    [SELECTION_RANDOM] = "random",
    [SELECTION_BORDERING] = "bordering",
    [SELECTION_RANDOM_GRID_BLOCK] = "random_grid_block",
    [SELECTION_NEARBY_GRID_BLOCK] = "nearby_grid_block",
};
static const char *const activation_selection_names[] = {
    [SELECTION_RANDOM] = "random",
    [SELECTION_BORDERING] = "bordering",
};
static const char *const damage_names[] = {
    [DAMAGE_HIT] = "hit",
    [DAMAGE_TRACKING] = "tracking",
};

static const char *const deactivation_conditions[] = {
    [ON_ANY_EXTERNAL_DAMAGE_TAKEN] = "on_any_external_damage_taken",
    [ON_EXPIRATION] = "on_expiration",
    [ON_HEALTH_REACHED_ZERO] = "on_health_reached_zero",
    [ON_SPECIFIC_HEALTH_LOST] = "on_specific_health_lost",
};
static const char *const destruction_conditions[] = {
    [ON_ANY_EXTERNAL_DAMAGE_TAKEN] = "on_any_external_damage_taken",
    [ON_EXPIRATION] = "on_expiration",
    [ON_HEALTH_REACHED_ZERO] = "on_health_reached_zero",
    [ON_DEACTIVATION] = "on_deactivation",
};

static const char *const spawn_responses[] = {
    [RESPONSE_ADD_IMMUNITY] = "add_immunity",
    [RESPONSE_CHANGE_DIRECTION] = "change_direction",
    [RESPONSE_CHANGE_VELOCITY] = "change_velocity",
};
static const char *const activation_responses[] = {
    [RESPONSE_REMOVE_IMMUNITY] = "remove_immunity",
    [RESPONSE_ADD_IMMUNITY] = "add_immunity",
    [RESPONSE_TOGGLE_IMMUNITY] = "toggle_immunity",
    [RESPONSE_CHANGE_DIRECTION] = "change_direction",
    [RESPONSE_CHANGE_VELOCITY] = "change_velocity",
    [RESPONSE_APPLY_CONSECUTIVE_TARGET_SCALE] = "apply_consecutive_target_scale",
    [RESPONSE_APPLY_LIFETIME_TARGET_SCALING] = "apply_lifetime_target_scaling",
};
static const char *const deactivation_responses[] = {
    [RESPONSE_REMOVE_IMMUNITY] = "remove_immunity",
    [RESPONSE_ADD_IMMUNITY] = "add_immunity",
    [RESPONSE_TOGGLE_IMMUNITY] = "toggle_immunity",
    [RESPONSE_RESET_POSITION_TO_SPAWNED_POSITION] = "reset_position_to_spawned_position",
    [RESPONSE_RESET_POSITION_TO_ACTIVATED_POSITION] = "reset_position_to_activated_position",
    [RESPONSE_CHANGE_DIRECTION] = "change_direction",
    [RESPONSE_CHANGE_VELOCITY] = "change_velocity",
    [RESPONSE_RESET_SCALE_TO_SPAWNED_SCALE] = "reset_scale_to_spawned_scale",
    [RESPONSE_RESET_SCALE_TO_ACTIVATED_SCALE] = "reset_scale_to_activated_scale",
    [RESPONSE_APPLY_DEACTIVATED_TARGET_SCALE_MULTIPLIER] =
        "apply_deactivated_target_scale_multiplier",
    [RESPONSE_SHRINK_QUICK_GROW_SLOW] = "shrink_quick_grow_slow",
    [RESPONSE_RESET_COLOR_TO_INACTIVE_COLOR] = "reset_color_to_inactive_color",
    [RESPONSE_HIDE_TARGET] = "hide_target",
    [RESPONSE_PLAY_EXPLOSION_EFFECT] = "play_explosion_effect",
    [RESPONSE_DESTROY] = "destroy",
    [RESPONSE_REACTIVATE] = "reactivate",
};

#define SPEED_FIELDS(Type)                                                                         \
    FIELD_FLOAT(Type, stage.min_speed, RANGE(0, MOST_SPEED), DEFAULT(300)),                        \
        FIELD_FLOAT(Type, stage.max_speed, RANGE(0, MOST_SPEED), DEFAULT(600))

static const JsonField ramp_fields[] = {
    FIELD_INT(StreakRamp, start_threshold, RANGE(0, MOST_STREAK), DEFAULT(2)),
    FIELD_INT(StreakRamp, end_threshold, RANGE(1, MOST_STREAK), DEFAULT(20)),
};
static const JsonShape ramp_shape = SHAPE(StreakRamp, ramp_fields);

static const JsonField beat_fields[] = {
    FIELD_FLOAT(ModeBeat, tempo, RANGE(MODE_LEAST_TEMPO, MODE_MOST_TEMPO), DEFAULT(100)),
    FIELD_FLOAT(ModeBeat, lead, RANGE(0, 5), DEFAULT(0.6)),
    FIELD_FLOAT(ModeBeat, min_interval, RANGE(0.1, 10), DEFAULT(0.3)),
    FIELD_FLOAT(ModeBeat, window, RANGE(0.05, 5), DEFAULT(0.3)),
};
static const JsonShape beat_shape = SHAPE(ModeBeat, beat_fields);

static const JsonField area_fields[] = {
    FIELD_ENUM(ModeArea, distribution, distribution_names),
    FIELD_INT(ModeArea, width, RANGE(AREA_SIZE, RANGE_WIDTH), DEFAULT(2000)),
    FIELD_INT(ModeArea, height, RANGE(AREA_SIZE, RANGE_HEIGHT), DEFAULT(RANGE_HEIGHT)),
    FIELD_INT(ModeArea, depth, RANGE(0, RANGE_DEPTH)),
    FIELD_FLAGS(ModeArea, movement_axes, axis_names, DEFAULT(CHOICE(AXES) - 1)),
};
static const JsonShape area_shape = SHAPE(ModeArea, area_fields);

static const JsonField grid_fields[] = {
    FIELD_INT(ModeGrid, columns, RANGE(1, AREA_COLUMNS), DEFAULT(5)),
    FIELD_INT(ModeGrid, rows, RANGE(1, AREA_ROWS), DEFAULT(5)),
    FIELD_INT(ModeGrid, spacing, RANGE(0, 900), DEFAULT(30)),
};
static const JsonShape grid_shape = SHAPE(ModeGrid, grid_fields);

static const JsonField bounds_fields[] = {
    FIELD_ENUM(ModeBounds, policy, bounds_names),
    FIELD_INT(ModeBounds, min_width, RANGE(AREA_SIZE, RANGE_WIDTH), DEFAULT(600)),
    FIELD_INT(ModeBounds, min_height, RANGE(AREA_SIZE, RANGE_HEIGHT), DEFAULT(400)),
    FIELD_INT(ModeBounds, min_depth, RANGE(0, RANGE_DEPTH)),
    FIELD_MERGED(ModeBounds, ramp, &ramp_shape),
};
static const JsonShape bounds_shape = SHAPE(ModeBounds, bounds_fields);

static const JsonField recent_fields[] = {
    FIELD_ENUM(ModeRecent, policy, recent_names),
    FIELD_INT(ModeRecent, count, RANGE(0, MAX_AREAS - 1), DEFAULT(2)),
    FIELD_FLOAT(ModeRecent, seconds, RANGE(0, 60), DEFAULT(1)),
};
static const JsonShape recent_shape = SHAPE(ModeRecent, recent_fields);

static const JsonField spawning_fields[] = {
    FIELD_ENUM(ModeSpawning, policy, spawning_names),
    FIELD_ENUM(ModeSpawning, selection, spawn_selection_names),
    FIELD_INT(ModeSpawning, count, RANGE(1, MODE_MAX_LIVE), DEFAULT(1)),
    FIELD_BOOL(ModeSpawning, batch),
    FIELD_INT(ModeSpawning, max_live, RANGE(1, MODE_MAX_LIVE), DEFAULT(MODE_MAX_LIVE)),
    FIELD_FLAGS(ModeSpawning, stage.responses, spawn_responses),
    SPEED_FIELDS(ModeSpawning),
};
static const JsonShape spawning_shape = SHAPE(ModeSpawning, spawning_fields);

static const JsonField activation_fields[] = {
    FIELD_ENUM(ModeActivation, selection, activation_selection_names),
    FIELD_INT(ModeActivation, count, RANGE(1, MODE_MAX_ACTIVE), DEFAULT(1)),
    FIELD_INT(ModeActivation, max_active, RANGE(1, MODE_MAX_ACTIVE), DEFAULT(MODE_MAX_ACTIVE)),
    FIELD_BOOL(ModeActivation, renew),
    FIELD_FLAGS(ModeActivation, stage.responses, activation_responses),
    SPEED_FIELDS(ModeActivation),
};
static const JsonShape activation_shape = SHAPE(ModeActivation, activation_fields);

static const JsonField deactivation_fields[] = {
    FIELD_FLAGS(ModeDeactivation, conditions, deactivation_conditions,
                DEFAULT(CHOICE(ON_ANY_EXTERNAL_DAMAGE_TAKEN) | CHOICE(ON_EXPIRATION))),
    FIELD_INT(ModeDeactivation, health_lost, RANGE(1, MOST_HEALTH), DEFAULT(100)),
    FIELD_FLAGS(ModeDeactivation, stage.responses, deactivation_responses),
    SPEED_FIELDS(ModeDeactivation),
};
static const JsonShape deactivation_shape = SHAPE(ModeDeactivation, deactivation_fields);

static const JsonField destruction_fields[] = {
    FIELD_FLAGS(ModeDestruction, conditions, destruction_conditions,
                DEFAULT(CHOICE(ON_DEACTIVATION))),
};
static const JsonShape destruction_shape = SHAPE(ModeDestruction, destruction_fields);

static const JsonField target_fields[] = {
    FIELD_FLOAT(ModeTarget, radius, RANGE(MODE_LEAST_RADIUS, 400), DEFAULT(60)),
    FIELD_FLOAT(ModeTarget, radius_variation, RANGE(0, 0.75)),
    FIELD_INT(ModeTarget, health, RANGE(1, MOST_HEALTH), DEFAULT(100)),
    FIELD_FLOAT(ModeTarget, lifespan, RANGE(0, 60), DEFAULT(1.1)),
    FIELD_FLAGS(ModeTarget, immunity, damage_names,
                DEFAULT(CHOICE(DAMAGE_HIT) | CHOICE(DAMAGE_TRACKING))),
};
static const JsonShape target_shape = SHAPE(ModeTarget, target_fields);

static const JsonField damage_fields[] = {
    FIELD_FLAGS(ModeDamage, types, damage_names, DEFAULT(CHOICE(DAMAGE_HIT))),
    FIELD_INT(ModeDamage, hit, RANGE(1, MOST_HEALTH), DEFAULT(100)),
    FIELD_INT(ModeDamage, tracking, RANGE(1, 2000), DEFAULT(100)),
    FIELD_INT(ModeDamage, expiration, RANGE(0, MOST_HEALTH), DEFAULT(100)),
};
static const JsonShape damage_shape = SHAPE(ModeDamage, damage_fields);

static const JsonField scaling_fields[] = {
    FIELD_FLOAT(ModeScaling, start, RANGE(0.1, 4), DEFAULT(0.5)),
    FIELD_FLOAT(ModeScaling, peak, RANGE(0.1, 4), DEFAULT(1)),
    FIELD_FLOAT(ModeScaling, end, RANGE(0.1, 4), DEFAULT(0.5)),
    FIELD_FLOAT(ModeScaling, deactivated, RANGE(0.1, 4), DEFAULT(0.75)),
    FIELD_FLOAT(ModeScaling, consecutive, RANGE(0.1, 4), DEFAULT(0.75)),
    FIELD_MERGED(ModeScaling, ramp, &ramp_shape),
};
static const JsonShape scaling_shape = SHAPE(ModeScaling, scaling_fields);

static const JsonField colors_fields[] = {
    FIELD_CUSTOM(ModeColors, inactive, &color_codec),
    FIELD_CUSTOM(ModeColors, start, &color_codec),
    FIELD_CUSTOM(ModeColors, peak, &color_codec),
    FIELD_CUSTOM(ModeColors, end, &color_codec),
};
static const JsonShape colors_shape = SHAPE(ModeColors, colors_fields);

const Mode mode_rules_start = {
    .colors = {.inactive = 0x5b4b8a, .start = 0x56b4e9, .peak = 0xffffff, .end = 0xe8590c},
};

static const JsonField learning_fields[] = {
    FIELD_FLOAT(ModeLearning, rate, RANGE(0, 1), DEFAULT(0.12)),
    FIELD_FLOAT(ModeLearning, discount, RANGE(0, 0.9), DEFAULT(0.25)),
    FIELD_FLOAT(ModeLearning, exploration, RANGE(0, 1), DEFAULT(0.25)),
};
static const JsonShape learning_shape = SHAPE(ModeLearning, learning_fields);

static bool check_rules(void *rules, Region *region, Fault *fault)
{
    (void)region;
    return mode_check(rules, fault);
}

static const JsonField rules_fields[] = {
    FIELD_FLOAT(Mode, seconds, RANGE(1, MODE_MAX_SECONDS), DEFAULT(60)),
    FIELD_OBJECT(Mode, beat, &beat_shape),
    FIELD_OBJECT(Mode, area, &area_shape),
    FIELD_OBJECT(Mode, grid, &grid_shape),
    FIELD_OBJECT(Mode, bounds, &bounds_shape),
    FIELD_OBJECT(Mode, recent, &recent_shape),
    FIELD_OBJECT(Mode, spawning, &spawning_shape),
    FIELD_OBJECT(Mode, activation, &activation_shape),
    FIELD_OBJECT(Mode, deactivation, &deactivation_shape),
    FIELD_OBJECT(Mode, destruction, &destruction_shape),
    FIELD_OBJECT(Mode, target, &target_shape),
    FIELD_OBJECT(Mode, damage, &damage_shape),
    FIELD_OBJECT(Mode, scaling, &scaling_shape),
    FIELD_OBJECT(Mode, colors, &colors_shape),
    FIELD_OBJECT(Mode, learning, &learning_shape),
};
const JsonShape mode_rules_shape = SHAPE(Mode, rules_fields, .check = check_rules);
