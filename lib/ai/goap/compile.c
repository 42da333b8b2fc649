/* Checks a domain, resolves its names and weighs its actions. */
#include "ai/goap/domain.h"

#include <math.h>

#include "ai/goap/task.h"
#include "base/hash.h"
#include "base/text.h"

/* The heaviest action when weights are exact, and when they are rounded. Both leave room for the
 * sum of many. */
#define HEAVIEST_EXACT 0x1p48
#define HEAVIEST_ROUNDED 0x1p44

/* Tasks are built ahead only where that is a large part of a search, and takes little memory. */
enum {
    LARGEST_READY_TASK_BYTES = 64 * 1024,
    READY_TASKS_BYTES = 1024 * 1024,
};

/* ---- Names ---- */

static int16_t *slot_for(const GoapDomain *domain, const char *name)
{
    uint32_t at = (uint32_t)hash_text(HASH_START, name) & domain->name_mask;
    while (domain->name_slots[at] != GOAP_NONE &&
           strcmp(domain->variables[domain->name_slots[at]].name, name) != 0) {
        at = (at + 1) & domain->name_mask;
    }
    return &domain->name_slots[at];
}

int goap_find_variable(const GoapDomain *domain, const char *name)
{
    return *slot_for(domain, name);
}

bool goap_unknown_variable(const GoapDomain *domain, const char *name, Fault *fault)
{
    NearestName nearest = {.given = name};
    for (int i = 0; i < domain->variable_count; i++) {
        nearest_name_offer(&nearest, domain->variables[i].name);
    }
    char given[120];
    text_copy(given, sizeof given, name);
    if (nearest.best) {
        fault_set(fault, "", "Unknown variable \"%s\". %s \"%s\"?", given,
                  nearest_name_question(&nearest), nearest.best);
    } else {
        fault_set(fault, "", "Unknown variable \"%s\". The domain has none.", given);
    }
    return fault_within_key(fault, name);
}

/* The index of the variable, which is added if it is new. GOAP_NONE with a fault. */
static int declare(GoapDomain *domain, const char *name, Fault *fault)
{
    int16_t *slot = slot_for(domain, name);
    if (*slot != GOAP_NONE) {
        return *slot;
    }
    if (domain->variable_count == GOAP_MAX_VARIABLES) {
        fault_set(fault, "", "A domain may have at most %d variables, and this is one more.",
                  GOAP_MAX_VARIABLES);
        fault_within_key(fault, name);
        return GOAP_NONE;
    }
    *slot = (int16_t)domain->variable_count++;
    domain->variables[*slot] =
        (GoapVariable){.name = name, .low = -GOAP_UNBOUNDED, .high = GOAP_UNBOUNDED};
    return *slot;
}

static void make_room_for_names(GoapDomain *domain, Region *region)
{
    domain->precondition_count = 0;
    domain->effect_count = 0;
    for (int i = 0; i < domain->action_count; i++) {
        domain->precondition_count += domain->actions[i].preconditions.count;
        domain->effect_count += domain->actions[i].effect_count;
    }
    int mentions = domain->variable_count + domain->precondition_count + domain->effect_count;
    for (int i = 0; i < domain->goals.count; i++) {
        mentions += domain->goals.items[i].conditions.count + domain->goals.items[i].when.count;
    }
    size_t most = (size_t)goap_min(mentions, GOAP_MAX_VARIABLES);
    size_t slot_count = 4;
    while (slot_count < 2 * most) {
        slot_count *= 2;
    }
    domain->variables = REGION_ARRAY(region, GoapVariable, most);
    domain->variable_count = 0;
    domain->name_slots = REGION_ARRAY(region, int16_t, slot_count);
    domain->name_mask = (uint32_t)slot_count - 1;
    for (size_t i = 0; i < slot_count; i++) {
        domain->name_slots[i] = GOAP_NONE;
    }
}

/* ---- Variables, conditions and effects ---- */

static bool check_value(GoapValue value, const char *name, Fault *fault)
{
    if (value >= -GOAP_MAX_VALUE && value <= GOAP_MAX_VALUE) {
        return true;
    }
    fault_set(fault, "", "Must be within %.0f of zero.", GOAP_MAX_NUMBER);
    return fault_within_key(fault, name);
}

/* One variable may be given twice: once for its initial value, and once for its range. */
static bool declare_given(GoapDomain *domain, const GoapVariable *given, Fault *fault)
{
    const char *place = given->has_range ? "/ranges" : "/state";
    int index = declare(domain, given->name, fault);
    if (index == GOAP_NONE || !check_value(given->initial, given->name, fault)) {
        return fault_within(fault, "%s", place);
    }
    GoapVariable *variable = &domain->variables[index];
    variable->initial = given->initial ? given->initial : variable->initial;
    if (!given->has_range) {
        return true;
    }
    if (given->low > given->high) {
        fault_set(fault, "", "A range is [low, high], but its first number is the larger.");
        fault_within_key(fault, given->name);
        return fault_within(fault, "%s", place);
    }
    variable->has_range = true;
    variable->low = goap_clamp(given->low, -GOAP_UNBOUNDED, GOAP_MAX_VALUE);
    variable->high = goap_clamp(given->high, -GOAP_MAX_VALUE, GOAP_UNBOUNDED);
    return true;
}

static bool declare_conditions(GoapDomain *domain, GoapConditions conditions, Fault *fault)
{
    for (int i = 0; i < conditions.count; i++) {
        GoapCondition *condition = &conditions.items[i];
        condition->variable = declare(domain, condition->name, fault);
        if (condition->variable == GOAP_NONE ||
            !check_value(condition->value, condition->name, fault)) {
            return false;
        }
    }
    return true;
}

static bool declare_effects(GoapDomain *domain, const GoapAction *action, Fault *fault)
{
    uint64_t changed[GOAP_MAX_VARIABLES / 64] = {0};
    for (int i = 0; i < action->effect_count; i++) {
        GoapEffect *effect = &action->effects[i];
        effect->variable = declare(domain, effect->name, fault);
        if (effect->variable == GOAP_NONE || !check_value(effect->value, effect->name, fault)) {
            return false;
        }
        uint64_t bit = UINT64_C(1) << (effect->variable % 64);
        if (changed[effect->variable / 64] & bit) {
            fault_set(fault, "", "An action may change a variable only once.");
            return fault_within_key(fault, effect->name);
        }
        changed[effect->variable / 64] |= bit;
    }
    return true;
}

/* ---- Actions ---- */

static bool compile_action(GoapDomain *domain, const GoapAction *action, Fault *fault)
{
    if (!(action->cost >= 0 && action->cost <= GOAP_MAX_COST)) {
        return fault_set(fault, "/cost", "Must be from 0 to %.0f.", GOAP_MAX_COST);
    }
    if (!(action->effectiveness > 0 && action->effectiveness <= GOAP_MAX_COST)) {
        return fault_set(fault, "/effectiveness", "Must be above 0 and at most %.0f.",
                         GOAP_MAX_COST);
    }
    if (goap_action_cost(action) > GOAP_MAX_COST) {
        return fault_set(fault, "/effectiveness",
                         "The cost divided by the effectiveness must be at most %.0f.",
                         GOAP_MAX_COST);
    }
    if (!declare_conditions(domain, action->preconditions, fault)) {
        return fault_within(fault, "/preconditions");
    }
    return declare_effects(domain, action, fault) || fault_within(fault, "/effects");
}

/* The least number that makes every cost / effectiveness whole, or 0 when that is too large or
 * one of them has more than six decimals. */
static int64_t common_denominator(const GoapDomain *domain, double dearest)
{
    int64_t common = 1;
    for (int i = 0; i < domain->action_count; i++) {
        const GoapAction *action = &domain->actions[i];
        GoapValue cost = goap_value(action->cost);
        GoapValue effectiveness = goap_value(action->effectiveness);
        if (goap_number(cost) != action->cost ||
            goap_number(effectiveness) != action->effectiveness) {
            return 0;
        }
        int64_t own = effectiveness / goap_common_divisor(cost, effectiveness);
        if (__builtin_mul_overflow(common, own / goap_common_divisor(common, own), &common) ||
            (double)common * dearest > HEAVIEST_EXACT) {
            return 0;
        }
    }
    return common;
}

/* Searches add whole weights, so that three thirds tie with one. */
static void weigh_actions(GoapDomain *domain)
{
    double dearest = 0;
    for (int i = 0; i < domain->action_count; i++) {
        double cost = goap_action_cost(&domain->actions[i]);
        dearest = cost > dearest ? cost : dearest;
    }
    int64_t scale = common_denominator(domain, dearest);
    if (scale == 0) {
        double finest = HEAVIEST_ROUNDED / (dearest > 1 ? dearest : 1);
        scale = GOAP_ONE * goap_max(1, (int64_t)finest / GOAP_ONE);
    }
    for (int i = 0; i < domain->action_count; i++) {
        GoapAction *action = &domain->actions[i];
        action->weight = llround(goap_action_cost(action) * (double)scale);
    }
    domain->weight_per_cost = (double)scale;
}

/* ---- Goals ---- */

static bool resolve_conditions(const GoapDomain *domain, GoapConditions conditions, Fault *fault)
{
    for (int i = 0; i < conditions.count; i++) {
        GoapCondition *condition = &conditions.items[i];
        condition->variable = goap_find_variable(domain, condition->name);
        if (condition->variable == GOAP_NONE) {
            return goap_unknown_variable(domain, condition->name, fault);
        }
        if (!check_value(condition->value, condition->name, fault)) {
            return false;
        }
    }
    return true;
}

static void order_goals(GoapGoals *goals, Region *region)
{
    goals->order = REGION_ARRAY(region, int, (size_t)goals->count);
    for (int i = 0; i < goals->count; i++) {
        int at = i;
        while (at > 0 && goals->items[goals->order[at - 1]].priority < goals->items[i].priority) {
            goals->order[at] = goals->order[at - 1];
            at--;
        }
        goals->order[at] = i;
    }
}

static void ready_tasks(const GoapDomain *domain, Region *region)
{
    const GoapGoals *goals = &domain->goals;
    size_t bytes_left = READY_TASKS_BYTES;
    for (int rank = 0; rank < goals->count; rank++) {
        GoapGoal *goal = &goals->items[goals->order[rank]];
        size_t room = goap_task_room(domain, goal->conditions);
        if (room <= LARGEST_READY_TASK_BYTES && room <= bytes_left) {
            GoapScratch scratch = {region_alloc(region, room, 1), room};
            GoapTask *task = REGION_NEW(region, GoapTask);
            if (goap_task_build(task, domain, goal->conditions, NULL, &scratch, &(GoapEffort){0})) {
                goal->task = task;
            }
            bytes_left -= room;
        }
    }
}

bool goap_goals_compile(const GoapDomain *domain, GoapGoals *goals, Region *region, Fault *fault)
{
    if (goals->count > GOAP_MAX_GOALS) {
        return fault_set(fault, "", "There may be at most %d goals.", GOAP_MAX_GOALS);
    }
    for (int i = 0; i < goals->count; i++) {
        goals->items[i].task = NULL;
        if (!resolve_conditions(domain, goals->items[i].conditions, fault)) {
            return fault_within(fault, "/%d/conditions", i);
        }
        if (!resolve_conditions(domain, goals->items[i].when, fault)) {
            return fault_within(fault, "/%d/when", i);
        }
    }
    order_goals(goals, region);
    return true;
}

static bool compile_own_goals(GoapDomain *domain, Region *region, Fault *fault)
{
    for (int i = 0; i < domain->goals.count; i++) {
        if (!declare_conditions(domain, domain->goals.items[i].conditions, fault)) {
            return fault_within(fault, "/%d/conditions", i);
        }
        if (!declare_conditions(domain, domain->goals.items[i].when, fault)) {
            return fault_within(fault, "/%d/when", i);
        }
    }
    return goap_goals_compile(domain, &domain->goals, region, fault);
}

bool goap_domain_compile(GoapDomain *domain, Region *region, Fault *fault)
{
    if (domain->action_count > GOAP_MAX_ACTIONS) {
        return fault_set(fault, "/actions", "There may be at most %d actions.", GOAP_MAX_ACTIONS);
    }
    const GoapVariable *given = domain->variables;
    int given_count = domain->variable_count;
    make_room_for_names(domain, region);
    for (int i = 0; i < given_count; i++) {
        if (!declare_given(domain, &given[i], fault)) {
            return false;
        }
    }
    for (int i = 0; i < domain->action_count; i++) {
        if (!compile_action(domain, &domain->actions[i], fault)) {
            return fault_within(fault, "/actions/%d", i);
        }
    }
    weigh_actions(domain);
    if (!compile_own_goals(domain, region, fault)) {
        return fault_within(fault, "/goals");
    }
    ready_tasks(domain, region);
    return true;
}
