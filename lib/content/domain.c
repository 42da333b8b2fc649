#include "content/domain.h"

#include "base/memory.h"
#include "content/builtin.h"
#include "content/domain_fields.h"
#include "json/parse.h"
#include "json/version.h"

#define NAME_LENGTH LENGTH(1, GOAP_MAX_NAME_BYTES)

static const JsonField action_fields[] = {
    FIELD_NAME(GoapAction, name, REQUIRED, NAME_LENGTH),
    FIELD_NAME(GoapAction, behavior, NAME_LENGTH),
    FIELD_DOUBLE(GoapAction, cost, RANGE(0, GOAP_MAX_COST), DEFAULT(1)),
    FIELD_DOUBLE(GoapAction, effectiveness, ABOVE(0), AT_MOST(GOAP_MAX_COST), DEFAULT(1)),
    FIELD_CUSTOM(GoapAction, preconditions, &domain_conditions_codec),
    FIELD_MAP(GoapAction, effects, effect_count, name,
              ITEM_CUSTOM(GoapEffect, &domain_effect_codec), COUNT(0, GOAP_MAX_VARIABLES)),
};
static const JsonShape action_shape = SHAPE(GoapAction, action_fields);

static const JsonField goal_fields[] = {
    FIELD_NAME(GoapGoal, name, NAME_LENGTH),
    FIELD_DOUBLE(GoapGoal, priority),
    FIELD_BOOL(GoapGoal, is_urgent, KEY("urgent")),
    FIELD_CUSTOM(GoapGoal, when, &domain_conditions_codec),
    FIELD_CUSTOM(GoapGoal, conditions, &domain_conditions_codec, REQUIRED),
};
static const JsonShape goal_shape = SHAPE(GoapGoal, goal_fields);

#define STATE_FIELD                                                                                \
    FIELD_MAP(DomainDocument, state, state_count, name,                                            \
              FIELD_CUSTOM(GoapVariable, initial, &domain_value_codec),                            \
              COUNT(0, GOAP_MAX_VARIABLES))
#define GOAL_FIELD                                                                                 \
    FIELD_CUSTOM(DomainDocument, goal, &domain_conditions_codec, GIVEN(DomainDocument, has_goal))
#define GOALS_FIELD                                                                                \
    FIELD_ARRAY(DomainDocument, goals.items, goals.count, ITEM_OBJECT(GoapGoal, &goal_shape),      \
                KEY("goals"), COUNT(0, GOAP_MAX_GOALS))

static const JsonField document_fields[] = {
    FIELD_TEXT(DomainDocument, id),
    FIELD_TEXT(DomainDocument, name),
    FIELD_BOOL(DomainDocument, builtin, GIVEN(DomainDocument, has_builtin)),
    FIELD_INT(DomainDocument, version, RANGE(1, DOMAIN_VERSION), DEFAULT(1)),
    FIELD_TEXT(DomainDocument, description, LENGTH(0, 1000)),
    STATE_FIELD,
    FIELD_MAP(DomainDocument, ranges, range_count, name,
              ITEM_CUSTOM(GoapVariable, &domain_range_codec), COUNT(0, GOAP_MAX_VARIABLES)),
    FIELD_ARRAY(DomainDocument, actions, action_count, ITEM_OBJECT(GoapAction, &action_shape),
                COUNT(0, GOAP_MAX_ACTIONS)),
    GOAL_FIELD,
    GOALS_FIELD,
};
static const JsonField situation_fields[] = {STATE_FIELD, GOAL_FIELD, GOALS_FIELD};

static bool check_goal_names(const GoapGoals *goals, Fault *fault)
{
    for (int i = 0; i < goals->count; i++) {
        const char *name = goals->items[i].name;
        for (int earlier = 0; name && earlier < i; earlier++) {
            if (goals->items[earlier].name && strcmp(goals->items[earlier].name, name) == 0) {
                fault_set(fault, "/name", "Two goals are named \"%s\".", name);
                return fault_within(fault, "/goals/%d", i);
            }
        }
    }
    return true;
}

static bool gather_goals(void *object, Region *region, Fault *fault)
{
    DomainDocument *document = object;
    if (!document->has_goal) {
        return check_goal_names(&document->goals, fault);
    }
    if (document->goals.count > 0) {
        return fault_set(fault, "/goals", "Give either \"goal\" or \"goals\", not both.");
    }
    document->goals = (GoapGoals){.items = REGION_NEW(region, GoapGoal), .count = 1};
    document->goals.items->conditions = document->goal;
    return true;
}

const JsonShape domain_document_shape =
    SHAPE(DomainDocument, document_fields, .check = gather_goals);
const JsonShape domain_situation_shape =
    SHAPE(DomainDocument, situation_fields, .check = gather_goals);

bool domain_document_refuse(const DomainDocument *document, Fault *fault)
{
    static const char long_form[] = "/goals/0/conditions";
    size_t length = sizeof long_form - 1;
    if (document->has_goal && strncmp(fault->pointer, long_form, length) == 0) {
        memmove(fault->pointer, fault->pointer + length, strlen(fault->pointer + length) + 1);
        fault_within(fault, "/goal");
    }
    return false;
}

bool domain_document_compile(const DomainDocument *document, Region *region, GoapDomain *domain,
                             Fault *fault)
{
    int count = document->state_count + document->range_count;
    *domain = (GoapDomain){
        .description = document->description,
        .variables = REGION_ARRAY(region, GoapVariable, (size_t)count),
        .variable_count = count,
        .actions = document->actions,
        .action_count = document->action_count,
        .goals = document->goals,
    };
    for (int i = 0; i < count; i++) {
        domain->variables[i] = i < document->state_count
                                   ? document->state[i]
                                   : document->ranges[i - document->state_count];
    }
    return goap_domain_compile(domain, region, fault) || domain_document_refuse(document, fault);
}

bool domain_read(const json_t *document, Region *region, GoapDomain *domain, Fault *fault)
{
    DomainDocument read = {0};
    return json_check_version(document, "domain", DOMAIN_VERSION, fault) &&
           json_decode(&domain_document_shape, document, &read, region, fault) &&
           domain_document_compile(&read, region, domain, fault);
}

bool domain_parse(Bytes text, Region *region, GoapDomain *domain, Fault *fault)
{
    json_t *document = json_parse(text, JSON_DEFAULT_DEPTH, fault);
    bool is_read = document && domain_read(document, region, domain, fault);
    json_decref(document);
    return is_read;
}

bool domain_read_builtin(const char *name, Region *region, GoapDomain *domain, Fault *fault)
{
    const char *known = builtin_resolve("domains", name, "domain", region, fault);
    json_t *document = known ? builtin_parse("domains", known) : NULL;
    bool is_read = document && domain_read(document, region, domain, fault);
    json_decref(document);
    return is_read;
}

/* `document` has the fields that are no part of the domain itself. */
static void write_document(JsonWriter *writer, const char *key, const GoapDomain *domain,
                           DomainDocument document)
{
    document.version = DOMAIN_VERSION;
    document.description = domain->description;
    document.state = domain->variables;
    document.state_count = domain->variable_count;
    document.ranges = NEW_ARRAY(GoapVariable, (size_t)domain->variable_count);
    document.actions = domain->actions;
    document.action_count = domain->action_count;
    document.goals = domain->goals;
    for (int i = 0; i < domain->variable_count; i++) {
        if (domain->variables[i].has_range) {
            document.ranges[document.range_count++] = domain->variables[i];
        }
    }
    json_encode(writer, key, &domain_document_shape, &document);
    free(document.ranges);
}

void domain_write(JsonWriter *writer, const char *key, const GoapDomain *domain)
{
    write_document(writer, key, domain, (DomainDocument){0});
}

void domain_write_stored(JsonWriter *writer, const GoapDomain *domain, const char *name,
                         bool is_builtin)
{
    DomainDocument stored = {.id = name, .name = name, .builtin = is_builtin, .has_builtin = true};
    write_document(writer, NULL, domain, stored);
}
