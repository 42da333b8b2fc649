#include "ai/goap/facts.h"

#include "base/hash.h"

typedef struct Writer {
    const GoapEffect *effect;
    int action;
    struct Writer *next;
} Writer;

typedef struct {
    GoapFacts *facts;
    const GoapDomain *domain;
    const GoapReach *reach;
    Writer **writers; /* For each variable, of the actions that are not yet known to matter. */
    int *slots;       /* A hash table of facts, counted from 1. */
    uint32_t slot_mask;
    int *next_index; /* Room for the lists of facts. */
} Finder;

static void list_writers(Finder *finder, Writer *room)
{
    for (int i = 0; i < finder->domain->action_count; i++) {
        const GoapAction *action = &finder->domain->actions[i];
        if (finder->reach && !goap_reach_allows(finder->reach, i)) {
            continue;
        }
        for (int j = 0; j < action->effect_count; j++) {
            const GoapEffect *effect = &action->effects[j];
            *room = (Writer){effect, i, finder->writers[effect->variable]};
            finder->writers[effect->variable] = room++;
            finder->facts->of_variable[effect->variable].is_added_to |= effect->adds;
        }
    }
}

static void list_fact(Finder *finder, GoapSpan span)
{
    GoapFacts *facts = finder->facts;
    uint64_t hash = hash_word((uint64_t)span.variable, (uint64_t)span.low * 3);
    hash = hash_word(hash, (uint64_t)span.high * 3 + (uint64_t)span.excluded);
    uint32_t at = (uint32_t)hash & finder->slot_mask;
    while (finder->slots[at] && !goap_same_span(&facts->items[finder->slots[at] - 1].span, &span)) {
        at = (at + 1) & finder->slot_mask;
    }
    if (!finder->slots[at]) {
        GoapVariableFacts *own = &facts->of_variable[span.variable];
        facts->items[facts->count] = (GoapFact){.span = span, .next = own->first};
        own->first = &facts->items[facts->count];
        own->count++;
        finder->slots[at] = ++facts->count;
    }
    *finder->next_index++ = finder->slots[at] - 1;
}

/* Each end is a fact of its own, since different additions lead to it. */
static void list_ends(Finder *finder, GoapSpan span)
{
    if (span.low != -GOAP_ENDLESS) {
        list_fact(finder, (GoapSpan){span.variable, span.low, GOAP_ENDLESS, GOAP_ENDLESS});
    }
    if (span.high != GOAP_ENDLESS) {
        list_fact(finder, (GoapSpan){span.variable, -GOAP_ENDLESS, span.high, GOAP_ENDLESS});
    }
    if (span.excluded != GOAP_ENDLESS) {
        list_fact(finder, (GoapSpan){span.variable, -GOAP_ENDLESS, GOAP_ENDLESS, span.excluded});
    }
}

static GoapIndexes list_facts(Finder *finder, GoapConditions conditions)
{
    const int *first = finder->next_index;
    for (int index = 0; index < conditions.count;) {
        GoapSpan span = goap_next_span(conditions, &index);
        if (finder->reach && goap_reach_is_constant(finder->reach, span.variable)) {
            continue;
        }
        if (finder->facts->of_variable[span.variable].is_added_to) {
            list_ends(finder, span);
        } else {
            list_fact(finder, span);
        }
    }
    return (GoapIndexes){first, (int)(finder->next_index - first)};
}

/* Where sums are in play, setting or clamping a variable may bring it nearer to a fact without
 * making that true. */
static bool may_help(const Finder *finder, const GoapEffect *effect, const GoapSpan *span)
{
    bool may_jump = !effect->adds || finder->domain->variables[effect->variable].has_range;
    return (may_jump && finder->facts->of_variable[effect->variable].is_added_to) ||
           goap_may_enter(finder->domain, effect, span);
}

/* Gives the work that it took. */
static int take_helpers(Finder *finder, const GoapSpan *span)
{
    GoapFacts *facts = finder->facts;
    int work = 0;
    for (Writer **link = &finder->writers[span->variable]; *link; work += 4) {
        Writer *writer = *link;
        GoapIndexes *own = &facts->of_action[writer->action];
        if (!own->items && may_help(finder, writer->effect, span)) {
            *own = list_facts(finder, finder->domain->actions[writer->action].preconditions);
            facts->relevant_count++;
            work += 16 * own->count;
        }
        if (own->items) {
            *link = writer->next;
        } else {
            link = &writer->next;
        }
    }
    return work;
}

bool goap_facts_find(GoapFacts *facts, const GoapDomain *domain, GoapConditions goal,
                     const GoapReach *reach, GoapScratch *scratch, GoapEffort *effort)
{
    /* An equality may become two facts. */
    int most = 2 * (domain->precondition_count + goal.count);
    uint32_t slot_count = 2;
    while (slot_count <= (uint32_t)most) {
        slot_count *= 2;
    }
    *facts = (GoapFacts){0};
    facts->items = GOAP_TAKE(scratch, GoapFact, most);
    facts->of_variable = GOAP_ZEROED(scratch, GoapVariableFacts, domain->variable_count);
    facts->of_action = GOAP_ZEROED(scratch, GoapIndexes, domain->action_count);
    Finder finder = {facts, domain, reach, .slot_mask = slot_count - 1};
    finder.next_index = GOAP_TAKE(scratch, int, most);

    GoapScratch passing = *scratch;
    finder.writers = GOAP_ZEROED(&passing, Writer *, domain->variable_count);
    finder.slots = GOAP_ZEROED(&passing, int, slot_count);
    Writer *room = GOAP_TAKE(&passing, Writer, domain->effect_count);
    if (passing.is_spent || !goap_spend(effort, (int64_t)domain->effect_count * 4)) {
        return false;
    }
    list_writers(&finder, room);
    facts->goal = list_facts(&finder, goal);
    for (int i = 0; i < facts->count; i++) {
        if (!goap_spend(effort, take_helpers(&finder, &facts->items[i].span))) {
            return false;
        }
    }
    return true;
}
