#include "ai/flock/names.h"

const char *const flock_behavior_names[FLOCK_BEHAVIOR_COUNT] = {
    [BEHAVIOR_FREE_ROAM] = "free_roam",
    [BEHAVIOR_SPIRAL] = "spiral",
    [BEHAVIOR_EAT] = "eat",
    [BEHAVIOR_CIRCLE_ATTACK] = "circle_attack",
    [BEHAVIOR_ARMY] = "army",
};

const char *const creature_state_names[CREATURE_STATE_COUNT] = {
    [CREATURE_ROAMING] = "roaming",           [CREATURE_SPIRALLING] = "spiralling",
    [CREATURE_SEEKING_FOOD] = "seeking_food", [CREATURE_CHEWING] = "chewing",
    [CREATURE_WAITING] = "waiting",           [CREATURE_CIRCLING] = "circling",
    [CREATURE_WINDING_UP] = "winding_up",     [CREATURE_STRIKING] = "striking",
    [CREATURE_FALLING_IN] = "falling_in",     [CREATURE_MARCHING] = "marching",
};

const char *const food_kind_names[FOOD_KIND_COUNT] = {
    [FOOD_ORANGE] = "orange",
    [FOOD_APPLE] = "apple",
    [FOOD_BANANA] = "banana",
    [FOOD_CHOCOLATE] = "chocolate",
};

const char *const food_state_names[FOOD_STATE_COUNT] = {
    [FOOD_FULL] = "full",
    [FOOD_HALF] = "half",
};

const char *const deed_names[DEED_COUNT] = {
    [DEED_NONE] = "none", [DEED_DASH] = "dash", [DEED_SMILE] = "smile",
    [DEED_PET] = "pet",   [DEED_FEED] = "feed",
};

const char *const flock_player_state_names[PLAYER_STATE_COUNT] = {
    [PLAYER_IDLE] = "idle",       [PLAYER_MOVING] = "moving",   [PLAYER_DASHING] = "dashing",
    [PLAYER_SMILING] = "smiling", [PLAYER_PETTING] = "petting", [PLAYER_FEEDING] = "feeding",
};

const char *const flock_sense_names[FLOCK_SENSE_COUNT] = {
    [SENSE_IS_FOE] = "is_foe",           [SENSE_IS_FRIEND] = "is_friend",
    [SENSE_PLAYER_NEAR] = "player_near", [SENSE_TEMPTED] = "tempted",
    [SENSE_HAS_STRUCK] = "has_struck",   [SENSE_MENACED] = "menaced",
    [SENSE_BONDED] = "bonded",
};
