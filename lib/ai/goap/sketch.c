#include "ai/goap/sketch.h"

/* Meeting a part of the goal should count as progress, even if it leaves the rest further off. */
enum {
    STEPS_FOR_UNMET = 4
};

/* In place of a fact's first giver. */
enum {
    HOLDS = -1,
    NOT_GIVEN = -2,
};

bool goap_sketch_start(GoapSketch *sketch, const GoapRelaxation *relaxation, GoapScratch *scratch)
{
    sketch->relaxation = relaxation;
    sketch->unmet_counts = GOAP_TAKE(scratch, int, relaxation->operator_count);
    sketch->is_used = GOAP_TAKE(scratch, bool, relaxation->operator_count);
    sketch->first_givers = GOAP_TAKE(scratch, int, relaxation->fact_count);
    sketch->queue =
        GOAP_TAKE(scratch, int, max_int(relaxation->fact_count, relaxation->operator_count));
    return !scratch->is_spent;
}

/* Gives the number of facts that hold, which are queued. */
static int reset(GoapSketch *sketch, const uint64_t *state)
{
    const GoapRelaxation *relaxation = sketch->relaxation;
    for (int i = 0; i < relaxation->operator_count; i++) {
        sketch->unmet_counts[i] = goap_list(&relaxation->needs, i).count;
        sketch->is_used[i] = false;
    }
    for (int i = 0; i < relaxation->fact_count; i++) {
        sketch->first_givers[i] = NOT_GIVEN;
    }
    int count = goap_true_facts(relaxation, state, sketch->queue);
    for (int i = 0; i < count; i++) {
        sketch->first_givers[sketch->queue[i]] = HOLDS;
    }
    return count;
}

/* Breadth first, and whether that came to the goal. */
static bool find_first_givers(GoapSketch *sketch, int count, GoapEffort *effort)
{
    const GoapRelaxation *relaxation = sketch->relaxation;
    const int *unmet_counts = sketch->unmet_counts;
    int goal = relaxation->operator_count - 1;
    for (int next = 0; next < count && unmet_counts[goal] > 0; next++) {
        GoapIndexes users = goap_list(&relaxation->users, sketch->queue[next]);
        effort->work += 6 + 3 * users.count;
        for (int i = 0; i < users.count; i++) {
            if (--sketch->unmet_counts[users.items[i]] > 0) {
                continue;
            }
            GoapIndexes gifts = goap_list(&relaxation->gives, users.items[i]);
            effort->work += gifts.count;
            for (int j = 0; j < gifts.count; j++) {
                if (sketch->first_givers[gifts.items[j]] == NOT_GIVEN) {
                    sketch->first_givers[gifts.items[j]] = users.items[i];
                    sketch->queue[count++] = gifts.items[j];
                }
            }
        }
    }
    return unmet_counts[goal] == 0;
}

int64_t goap_sketch_draw(GoapSketch *sketch, const uint64_t *state, GoapEffort *effort)
{
    const GoapRelaxation *relaxation = sketch->relaxation;
    effort->work += relaxation->operator_count + relaxation->fact_count;
    if (!find_first_givers(sketch, reset(sketch, state), effort)) {
        return GOAP_DEAD_END;
    }
    int count = 0;
    sketch->queue[count++] = relaxation->operator_count - 1;
    for (int next = 0; next < count; next++) {
        GoapIndexes needs = goap_list(&relaxation->needs, sketch->queue[next]);
        for (int i = 0; i < needs.count; i++) {
            int giver = sketch->first_givers[needs.items[i]];
            if (giver != HOLDS && !sketch->is_used[giver]) {
                sketch->is_used[giver] = true;
                sketch->queue[count++] = giver;
            }
        }
    }
    GoapIndexes goal = goap_list(&relaxation->needs, relaxation->operator_count - 1);
    int unmet_count = 0;
    for (int i = 0; i < goal.count; i++) {
        unmet_count += sketch->first_givers[goal.items[i]] != HOLDS;
    }
    return count - 1 + STEPS_FOR_UNMET * unmet_count;
}
