#include "trainer/session/replay.h"

#include "wire/reel.h"

static const ReelKind session_reel = {"FRACASTR", 1};

void session_replay_write(const Session *session, Bytes setup, Buffer *file)
{
    assert(session_is_over(session));
    Buffer head = {0};
    reel_append_number(&head, RUN_RULES_VERSION, 4);
    reel_append_number(&head, (uint64_t)run_stats(session_run(session))->score, 8);
    reel_append_number(&head, session->referee.hash, 8);
    const ReelSection sections[] = {
        {"HEAD", buffer_bytes(&head)},
        {"SETP", setup},
        {"JRNL", buffer_bytes(&session->journal)},
        {"FRMS", buffer_bytes(&session->frames)},
    };
    reel_write(session_reel, sections, COUNT_OF(sections), file);
    buffer_free(&head);
}

bool session_replay_read(Bytes file, SessionReplay *replay, Fault *fault)
{
    Bytes sections;
    if (!reel_open(session_reel, file, &sections, fault)) {
        return false;
    }
    Bytes head = reel_section(sections, "HEAD");
    replay->rules = (uint32_t)reel_take_number(&head, 4);
    replay->outcome.score = (int64_t)reel_take_number(&head, 8);
    replay->outcome.hash = reel_take_number(&head, 8);
    replay->setup = reel_section(sections, "SETP");
    replay->journal = reel_section(sections, "JRNL");
    replay->frames = reel_section(sections, "FRMS");
    return replay->rules == RUN_RULES_VERSION ||
           fault_set(fault, "",
                     "This session was played under version %u of the rules, and this Fracas has "
                     "version %d. Its replay can still be watched.",
                     replay->rules, RUN_RULES_VERSION);
}

SessionOutcome session_replay_run(const SessionReplay *replay, RunDefinition definition)
{
    Referee referee = referee_start(definition);
    BitReader reader = {.input = replay->journal};
    for (SessionEntry entry = {0}; session_journal_next(&reader, &entry);) {
        referee_apply(&referee, &entry);
    }
    SessionOutcome outcome = {run_stats(referee.run)->score, referee.hash};
    run_destroy(referee.run);
    return outcome;
}
