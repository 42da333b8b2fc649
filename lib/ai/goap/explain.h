/* Why a goal cannot be reached. */
#pragma once

#include "ai/goap/plan.h"

enum {
    GOAP_MAX_BLOCKERS = 16
};

/* Something that is needed, and can never hold. */
typedef struct {
    GoapConditions conditions; /* All on one variable. */
    int needed_by;             /* An action, or GOAP_NONE for the goal itself. */
    bool is_root; /* No action can meet it. Otherwise those that might can never be taken. */
} GoapBlocker;

/* Lists the goal's own blockers, then those of the actions that might have met them, and so on.
 * Gives their number, which is 0 when only a search shows that the goal is out of reach. It uses
 * the workspace, and so ends the life of a plan's steps. */
int goap_explain(const GoapDomain *domain, GoapConditions goal, const GoapValue *state,
                 GoapWorkspace workspace, GoapBlocker blockers[GOAP_MAX_BLOCKERS]);
