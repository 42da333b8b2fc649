#include "support/random_domains.h"

#include "base/random.h"
#include "support/unit.h"

static const char *const names[MOST_VARIABLES] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"};

typedef struct {
    Random random;
    Region *region;
    int number_count; /* The first variables are numbers, and the rest are flags. */
    GoapValue unit;
    GoapDomain domain;
} Maker;

static int between(Maker *maker, int low, int high)
{
    return low + random_below(&maker->random, high - low + 1);
}

static GoapConditions make_conditions(Maker *maker, int count)
{
    GoapConditions made = {REGION_ARRAY(maker->region, GoapCondition, (size_t)count), count};
    for (int i = 0; i < count; i++) {
        int variable = between(maker, 0, maker->domain.variable_count - 1);
        made.items[i].name = names[variable];
        if (variable < maker->number_count) {
            made.items[i].comparison = (GoapComparison)between(maker, 0, GOAP_COMPARISON_COUNT - 1);
            made.items[i].value = between(maker, -3, 8) * maker->unit;
        } else {
            made.items[i].value = goap_truth(between(maker, 0, 4) > 0);
        }
    }
    return made;
}

static GoapAction make_action(Maker *maker)
{
    static const double effectivenesses[] = {1, 1, 0.5, 0.75, 3, 4};
    GoapAction action = {.name = "act"};
    action.cost = max_int(between(maker, -1, 5), 0);
    action.effectiveness = effectivenesses[between(maker, 0, COUNT_OF(effectivenesses) - 1)];
    action.preconditions = make_conditions(maker, between(maker, 0, 3));
    action.effect_count = min_int(between(maker, 1, 3), maker->domain.variable_count);
    action.effects = REGION_ARRAY(maker->region, GoapEffect, (size_t)action.effect_count);
    int order[MOST_VARIABLES] = {0};
    random_order(&maker->random, order, maker->domain.variable_count);
    for (int i = 0; i < action.effect_count; i++) {
        GoapEffect *effect = &action.effects[i];
        effect->name = names[order[i]];
        if (order[i] < maker->number_count) {
            effect->adds = between(maker, 0, 3) > 0;
            effect->value = between(maker, -3, 4) * maker->unit;
        } else {
            effect->value = goap_truth(between(maker, 0, 2) > 0);
        }
    }
    return action;
}

static GoapVariable make_variable(Maker *maker, int index, Flavor flavor)
{
    GoapVariable variable = {.name = names[index]};
    if (index >= maker->number_count) {
        variable.initial = goap_truth(between(maker, 0, 3) == 0);
        return variable;
    }
    /* It may start outside its range. */
    variable.initial = between(maker, -3, 7) * maker->unit;
    variable.has_range = flavor == CLAMPED || between(maker, 0, 2) == 0;
    variable.low = between(maker, -2, 1) * maker->unit;
    variable.high = between(maker, 3, 7) * maker->unit;
    if (flavor == UNBOUNDED && between(maker, 0, 1)) {
        variable.high = GOAP_UNBOUNDED;
    }
    return variable;
}

static void make_domain(Maker *maker, Flavor flavor)
{
    static const GoapValue units[] = {GOAP_ONE, GOAP_ONE / 10, 1};
    GoapDomain *domain = &maker->domain;
    maker->unit = units[between(maker, 0, COUNT_OF(units) - 1)];
    maker->number_count = flavor == BOOLEAN ? 0 : between(maker, 1, flavor == CLAMPED ? 3 : 2);
    int flag_count = flavor == BOOLEAN ? between(maker, 3, MOST_VARIABLES) : between(maker, 0, 3);
    domain->variable_count = maker->number_count + flag_count;
    domain->variables = REGION_ARRAY(maker->region, GoapVariable, MOST_VARIABLES);
    for (int i = 0; i < domain->variable_count; i++) {
        domain->variables[i] = make_variable(maker, i, flavor);
    }
    domain->action_count = between(maker, 2, 3 * domain->variable_count + 2);
    domain->actions = REGION_ARRAY(maker->region, GoapAction, (size_t)domain->action_count);
    for (int i = 0; i < domain->action_count; i++) {
        domain->actions[i] = make_action(maker);
    }
    domain->goals = (GoapGoals){REGION_NEW(maker->region, GoapGoal), 1};
    domain->goals.items->conditions = make_conditions(maker, between(maker, 1, flag_count + 2));
}

/* ---- Random economies, in which things are gathered and spent ---- */

/* `signs` has a 1 for each number of which more is good, and a -1 for one that is kept negated. */
static void require(Maker *maker, GoapConditions *conditions, const int *signs, int index,
                    int amount)
{
    GoapCondition *made = &conditions->items[conditions->count++];
    *made = (GoapCondition){.name = names[index], .value = GOAP_ONE};
    if (index < maker->number_count) {
        made->comparison = signs[index] > 0 ? GOAP_AT_LEAST : GOAP_AT_MOST;
        made->value = signs[index] * amount * maker->unit;
    }
}

/* It mostly spends variables before its product, and needs as much as it spends. The exceptions
 * are what a bound could get wrong: cycles, debts, by-products, and stocks that are set or spent
 * the other way. */
static GoapAction make_recipe(Maker *maker, const int *usual_signs, int product)
{
    GoapAction action = {.name = "act", .cost = between(maker, 0, 4), .effectiveness = 1};
    action.preconditions.items = REGION_ARRAY(maker->region, GoapCondition, MOST_VARIABLES);
    action.effects = REGION_ARRAY(maker->region, GoapEffect, MOST_VARIABLES);
    int signs[MOST_VARIABLES] = {0};
    for (int i = 0; i < maker->domain.variable_count; i++) {
        signs[i] = i != product && between(maker, 0, 7) == 0 ? -usual_signs[i] : usual_signs[i];
        bool is_number = i < maker->number_count;
        int amount = between(maker, 1, 3);
        GoapEffect effect = {.name = names[i], .value = GOAP_ONE};
        if (is_number) {
            effect.adds = between(maker, 0, 19) > 0;
            effect.value = signs[i] * amount * maker->unit;
        }
        if (i == product || between(maker, 0, 11) == 0) {
            action.effects[action.effect_count++] = effect;
        } else if (is_number && between(maker, 0, 11) < (i < product ? 9 : 1)) {
            effect.value = effect.adds ? -effect.value : 0;
            action.effects[action.effect_count++] = effect;
            amount += between(maker, 0, 3) == 0 ? between(maker, -3, 2) : 0;
            require(maker, &action.preconditions, signs, i, amount);
        }
    }
    return action;
}

static GoapVariable make_stock(Maker *maker, int index, int sign)
{
    GoapValue least = between(maker, 0, 2) ? between(maker, -1, 1) * maker->unit : -GOAP_UNBOUNDED;
    GoapValue most = between(maker, 3, 6) * maker->unit;
    return (GoapVariable){
        .name = names[index],
        .initial = sign * (between(maker, 0, 3) ? 0 : between(maker, -2, 7)) * maker->unit,
        .has_range = between(maker, 0, 5) > 0,
        .low = sign > 0 ? least : -most,
        .high = sign > 0 ? most : -least,
    };
}

static void make_economy(Maker *maker)
{
    GoapDomain *domain = &maker->domain;
    maker->unit = between(maker, 0, 1) ? GOAP_ONE : 1;
    maker->number_count = between(maker, 2, 4);
    int count = domain->variable_count = maker->number_count + between(maker, 0, 2);
    domain->variables = REGION_ARRAY(maker->region, GoapVariable, MOST_VARIABLES);
    int signs[MOST_VARIABLES] = {0};
    for (int i = 0; i < count; i++) {
        signs[i] = between(maker, 0, 3) ? 1 : -1;
        domain->variables[i] = i < maker->number_count ? make_stock(maker, i, signs[i])
                                                       : (GoapVariable){.name = names[i]};
    }
    domain->action_count = count + between(maker, 0, 2);
    domain->actions = REGION_ARRAY(maker->region, GoapAction, (size_t)domain->action_count);
    for (int i = 0; i < domain->action_count; i++) {
        domain->actions[i] =
            make_recipe(maker, signs, i < count ? i : between(maker, 0, count - 1));
    }
    domain->goals = (GoapGoals){REGION_NEW(maker->region, GoapGoal), 1};
    GoapConditions *goal = &domain->goals.items->conditions;
    goal->items = REGION_ARRAY(maker->region, GoapCondition, MOST_VARIABLES);
    for (int i = 0; i < count; i++) {
        if (i == count - 1 || between(maker, 0, 2) == 0) {
            require(maker, goal, signs, i, between(maker, 1, 4));
        }
    }
}

GoapDomain random_domain(Flavor flavor, uint64_t seed, Region *region)
{
    Maker maker = {.random = random_from(seed, flavor), .region = region};
    if (flavor == ECONOMY) {
        make_economy(&maker);
    } else {
        make_domain(&maker, flavor);
    }
    Fault fault;
    assert_true(goap_domain_compile(&maker.domain, region, &fault));
    return maker.domain;
}
