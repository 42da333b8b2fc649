#include "arena/bots/brain.h"

#include "base/mask.h"
#include "base/text.h"

static const char *const sense_names[SENSE_COUNT] = {
    [SENSE_HEALTH] = "health",
    [SENSE_SKILL] = "skill",
    [SENSE_ENEMIES_SEEN] = "enemies_seen",
    [SENSE_ALLIES_NEAR] = "allies_near",
    [SENSE_ENEMY_DISTANCE] = "enemy_distance",
    [SENSE_ENEMY_HEALTH] = "enemy_health",
    [SENSE_HEAL_DISTANCE] = "heal_distance",
    [SENSE_BOOST_DISTANCE] = "boost_distance",
    [SENSE_OBJECTIVE_WORTH] = "objective_worth",
    [SENSE_CARRYING] = "carrying",
    [SENSE_FREEZE_SOON] = "freeze_soon",
    [SENSE_SECONDS_SINCE_HURT] = "seconds_since_hurt",
    [SENSE_SECONDS_HIDING] = "seconds_hiding",
    [SENSE_SECONDS_SINCE_HIDING] = "seconds_since_hiding",
};

static const char *const behavior_names[BEHAVIOR_COUNT] = {
    [BEHAVIOR_FIGHT] = "fight", [BEHAVIOR_OBJECTIVE] = "objective", [BEHAVIOR_HIDE] = "hide",
    [BEHAVIOR_HEAL] = "heal",   [BEHAVIOR_BOOST] = "boost",         [BEHAVIOR_REGROUP] = "regroup",
    [BEHAVIOR_WAIT] = "wait",
};

static bool check_count(int count, int least, int most, const char *what, Fault *fault)
{
    return (count >= least && count <= most) ||
           fault_set(fault, "", "A brain has %d to %d %s, and this one has %d.", least, most, what,
                     count);
}

static bool link_behavior(const GoapAction *action, Behavior *behavior, Fault *fault)
{
    NearestName nearest = {.given = action->behavior ? action->behavior : action->name};
    for (*behavior = 0; *behavior < BEHAVIOR_COUNT; ++*behavior) {
        if (text_same_name(behavior_names[*behavior], nearest.given)) {
            return true;
        }
        nearest_name_offer(&nearest, behavior_names[*behavior]);
    }
    return fault_set(fault, "/behavior", "The arena has no behavior \"%s\". %s \"%s\"?",
                     nearest.given, nearest_name_question(&nearest), nearest.best);
}

static bool refuse_variable(const char *name, Fault *fault)
{
    NearestName nearest = {.given = name};
    for (Sense sense = 0; sense < SENSE_COUNT; sense++) {
        nearest_name_offer(&nearest, sense_names[sense]);
    }
    return fault_set(fault, "",
                     "\"%s\" is none of the arena's senses, and no action changes it. %s \"%s\"?",
                     name, nearest_name_question(&nearest), nearest.best);
}

bool brain_link(Brain *brain, Fault *fault)
{
    const GoapDomain *domain = &brain->domain;
    if (!check_count(domain->variable_count, 1, BRAIN_MAX_VARIABLES, "variables", fault) ||
        !check_count(domain->action_count, 1, BRAIN_MAX_ACTIONS, "actions", fault) ||
        !check_count(domain->goals.count, 1, BRAIN_MAX_GOALS, "goals", fault)) {
        return false;
    }

    Mask inert = mask_below(domain->variable_count);
    for (Sense sense = 0; sense < SENSE_COUNT; sense++) {
        int variable = brain->variables[sense] = goap_find_variable(domain, sense_names[sense]);
        inert &= variable == GOAP_NONE ? MASK_ALL : ~mask_of(variable);
    }
    for (int i = 0; i < domain->action_count; i++) {
        const GoapAction *action = &domain->actions[i];
        if (!link_behavior(action, &brain->behaviors[i], fault)) {
            return fault_within(fault, "/actions/%d", i);
        }
        for (int effect = 0; effect < action->effect_count; effect++) {
            inert &= ~mask_of(action->effects[effect].variable);
        }
    }
    return !inert || refuse_variable(domain->variables[mask_first(inert)].name, fault);
}
