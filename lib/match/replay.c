#include "match/replay.h"

#include <stdio.h>

#include "arena/arena.h"
#include "match/view.h"

enum {
    HEAD_BYTES = 24
};

static const ReelKind match_reel = {"FRACASRP", REPLAY_VERSION};

const RulesVersions current_rules = {ARENA_VERSION, OBJECTIVES_VERSION, VIEW_VERSION};

RulesName rules_name(void)
{
    RulesName name;
    snprintf(name.text, sizeof name.text, "arena %d, objectives %d", ARENA_VERSION,
             OBJECTIVES_VERSION);
    return name;
}

void replay_write(const Hosted *hosted, Bytes setup, Buffer *file)
{
    assert(hosted_is_over(hosted));
    Buffer head = {0};
    reel_append_number(&head, current_rules.arena, 4);
    reel_append_number(&head, current_rules.objectives, 4);
    reel_append_number(&head, current_rules.view, 4);
    reel_append_number(&head, hosted->tick, 4);
    reel_append_number(&head, hosted->match.hash, 8);

    const ReelSection sections[] = {
        {"HEAD", buffer_bytes(&head)},
        {"SETP", setup},
        {"JRNL", buffer_bytes(&hosted->journal)},
        {"FRMS", buffer_bytes(&hosted->frames)},
        {"PAST", hosted->past},
    };
    reel_write(match_reel, sections, COUNT_OF(sections) - (hosted->past.size == 0), file);
    buffer_free(&head);
}

bool replay_read(Bytes file, Replay *replay, Fault *fault)
{
    Bytes sections;
    if (!reel_open(match_reel, file, &sections, fault)) {
        return false;
    }
    Bytes head = reel_section(sections, "HEAD");
    if (head.size < HEAD_BYTES) {
        return fault_set(fault, "", "This replay is damaged: it has no whole HEAD section.");
    }

    replay->rules.arena = (uint32_t)reel_take_number(&head, 4);
    replay->rules.objectives = (uint32_t)reel_take_number(&head, 4);
    replay->rules.view = (uint32_t)reel_take_number(&head, 4);
    replay->ticks = (Tick)reel_take_number(&head, 4);
    replay->hash = reel_take_number(&head, 8);
    replay->setup = reel_section(sections, "SETP");
    replay->past = reel_section(sections, "PAST");
    replay->journal = reel_section(sections, "JRNL");
    replay->frames = reel_section(sections, "FRMS");
    return true;
}
