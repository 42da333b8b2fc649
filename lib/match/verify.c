#include "match/replay.h"

bool replay_check_rules(const Replay *replay, Fault *fault)
{
    if (replay->rules.arena == current_rules.arena &&
        replay->rules.objectives == current_rules.objectives) {
        return true;
    }
    return fault_set(
        fault, "",
        "This replay was played under arena rules %u and objective rules %u, and this Fracas has "
        "%u and %u. It can be watched, but only a Fracas with its rules can verify it.",
        replay->rules.arena, replay->rules.objectives, current_rules.arena,
        current_rules.objectives);
}

static void run_until(Hosted *hosted, Tick tick)
{
    while (!hosted_is_over(hosted) && hosted->tick < tick) {
        hosted_step(hosted);
    }
}

/* False when the journal is damaged, or holds a command that the match would have refused. */
static bool run_journal(Hosted *hosted, Bytes journal)
{
    Fault refusal;
    for (JournalEntry entry; journal_take(&journal, &entry);) {
        run_until(hosted, entry.tick);
        if (hosted->tick != entry.tick || !hosted_command(hosted, entry.command, &refusal)) {
            return false;
        }
    }
    run_until(hosted, TICK_NEVER);
    return journal.size == 0;
}

Verdict replay_verify(const Replay *replay, const MatchConfig *config)
{
    Hosted *hosted = hosted_create(config);
    bool has_run = run_journal(hosted, replay->journal);
    Verdict verdict = {.hash = hosted->match.hash};
    if (!has_run) {
        verdict.problem = "The journal holds an input that does not fit the match.";
    } else if (verdict.hash != replay->hash || hosted->tick != replay->ticks) {
        verdict.problem = "Running the inputs again leads to another hash than the recorded one.";
    } else if (replay->rules.view == current_rules.view &&
               !bytes_equal(buffer_bytes(&hosted->frames), replay->frames)) {
        verdict.problem = "The recorded frames do not show the match that the inputs lead to.";
    }
    hosted_destroy(hosted);
    return verdict;
}
