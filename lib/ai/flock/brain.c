#include "ai/flock/brain.h"

#include "ai/flock/names.h"
#include "base/text.h"

static bool find_behavior(const char *label, FlockBehavior *found)
{
    for (FlockBehavior each = 0; label && each < FLOCK_BEHAVIOR_COUNT; each++) {
        if (text_same_name(label, flock_behavior_names[each])) {
            *found = each;
            return true;
        }
    }
    return false;
}

bool flock_brain_bind(FlockBrain *brain, const GoapDomain *domain, Region *region, Fault *fault)
{
    brain->domain = domain;
    for (FlockSense sense = 0; sense < FLOCK_SENSE_COUNT; sense++) {
        brain->variables[sense] = goap_find_variable(domain, flock_sense_names[sense]);
        if (brain->variables[sense] == GOAP_NONE) {
            return fault_set(fault, "/state", "A flock's brain needs the variable \"%s\".",
                             flock_sense_names[sense]);
        }
    }
    brain->behaviors = REGION_ARRAY(region, FlockBehavior, domain->action_count);
    for (int i = 0; i < domain->action_count; i++) {
        if (!find_behavior(domain->actions[i].behavior, &brain->behaviors[i])) {
            fault_set(fault, "/behavior", "Must be spiral, eat, free_roam, circle_attack or army.");
            return fault_within(fault, "/actions/%d", i);
        }
    }
    return true;
}
