/* A depth-first search from each effect for a way back to it. The nodes are the landing of each
 * effect, the removal of each effect, and each ability with neither cast time nor cooldown; an edge
 * leads to what follows in the same tick. Periods and expiry take time, so no edge leads to them.
 */
#include "gameplay/kit_loops.h"

#include "base/buffer.h"
#include "gameplay/modules.h"

typedef enum {
    NODE_LANDING,
    NODE_REMOVAL,
    NODE_ABILITY,
    NODE_KINDS,
} NodeKind;

typedef struct {
    NodeKind kind;
    int index;
} Node;

typedef struct {
    const Kit *kit;
    Fault *fault;
    Mask seen[NODE_KINDS];
    Node path[2 * KIT_MAX_EFFECTS + KIT_MAX_ABILITIES];
    int depth;
    bool placed; /* The fault's pointer is whole, so callers further out must leave it. */
} Search;

static bool visit(Search *search, Node node);

static const char *node_name(const Kit *kit, Node node)
{
    return node.kind == NODE_ABILITY ? kit->abilities[node.index].name
                                     : kit->effects[node.index].name;
}

static bool describe_loop(Search *search)
{
    Buffer way = {0};
    for (int i = 0; i < search->depth; i++) {
        buffer_printf(&way, "%s -> ", node_name(search->kit, search->path[i]));
    }
    buffer_append_text(&way, node_name(search->kit, search->path[0]));
    fault_set(search->fault, "",
              "This closes an endless loop that takes no time. Break it with a period, an expiry, "
              "a cast time or a cooldown: %s.",
              buffer_text(&way));
    buffer_free(&way);
    return false;
}

static bool within(Search *search, const char *list, int index)
{
    return !search->placed && fault_within(search->fault, "/%s/%d", list, index);
}

static bool visit_all(Search *search, NodeKind kind, KitRefs refs)
{
    for (int i = 0; i < refs.count; i++) {
        if (!visit(search, (Node){kind, refs.items[i].index})) {
            return within(search, kind == NODE_ABILITY ? "abilities" : "effects", i);
        }
    }
    return true;
}

static bool visit_removals(Search *search, const KitTags *tags)
{
    for (int i = 0; i < search->kit->effect_count; i++) {
        if ((search->kit->effects[i].tags.with_parents & tags->mask) &&
            !visit(search, (Node){NODE_REMOVAL, i})) {
            return false;
        }
    }
    return true;
}

static bool follow_effect(Search *search, const KitEffect *effect, Mask moments)
{
    for (int i = 0; i < effect->trigger_count; i++) {
        const KitTrigger *trigger = &effect->triggers[i];
        if ((trigger->on & moments) && !(visit_all(search, NODE_LANDING, trigger->effects) &&
                                         visit_all(search, NODE_ABILITY, trigger->abilities))) {
            return within(search, "triggers", i);
        }
    }
    for (int i = 0; i < effect->executors.count; i++) {
        const KitModule *executor = &effect->executors.items[i];
        if ((executor->on & moments) && executor->type->ends_effects &&
            !visit_removals(search, &executor->settings[0].tags)) {
            return within(search, "executors", i);
        }
    }
    return true;
}

static bool follow_ability(Search *search, const KitAbility *ability)
{
    if (ability->cast > 0 || ability->cooldown > 0) {
        return true;
    }
    for (int i = 0; i < ability->action_count; i++) {
        if (!visit_all(search, NODE_LANDING, ability->actions[i].effects)) {
            return within(search, "actions", i);
        }
    }
    return visit_all(search, NODE_LANDING, ability->effects);
}

static bool follow(Search *search, Node node)
{
    if (node.kind == NODE_ABILITY) {
        return follow_ability(search, &search->kit->abilities[node.index]);
    }
    return follow_effect(search, &search->kit->effects[node.index],
                         node.kind == NODE_LANDING ? MOMENTS_OF_LANDING : mask_of(MOMENT_REMOVE));
}

static bool visit(Search *search, Node node)
{
    if (mask_has(search->seen[node.kind], node.index)) {
        bool is_start = node.kind == search->path[0].kind && node.index == search->path[0].index;
        return !is_start || describe_loop(search);
    }
    search->seen[node.kind] |= mask_of(node.index);
    search->path[search->depth++] = node;
    bool clear = follow(search, node);
    search->depth--;
    if (!clear && !search->placed) {
        fault_within_key(search->fault, node_name(search->kit, node));
        fault_within(search->fault, node.kind == NODE_ABILITY ? "/abilities" : "/effects");
        search->placed = true;
    }
    return clear;
}

/* Every endless loop lands an effect: removals alone soon run out of things to remove. */
bool kit_refuse_loops(const Kit *kit, Fault *fault)
{
    for (int i = 0; i < kit->effect_count; i++) {
        Search search = {.kit = kit, .fault = fault};
        if (!visit(&search, (Node){NODE_LANDING, i})) {
            return false;
        }
    }
    return true;
}
