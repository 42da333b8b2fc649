#include "ai/flock/brain.h"

#include "ai/flock/names.h"
#include "base/text.h"

static bool find_behaviour(const char *label, FlockBehaviour *found)
{
    for (FlockBehaviour each = 0; label && each < FLOCK_BEHAVIOUR_COUNT; each++) {
        if (text_same_name(label, flock_behaviour_names[each])) {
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
    brain->behaviours = REGION_ARRAY(region, FlockBehaviour, domain->action_count);
    for (int i = 0; i < domain->action_count; i++) {
        if (!find_behaviour(domain->actions[i].behavior, &brain->behaviours[i])) {
            fault_set(fault, "/behavior", "Must be spiral, eat, free_roam, circle_attack or army.");
            return fault_within(fault, "/actions/%d", i);
        }
    }
    return true;
}
