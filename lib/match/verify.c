#include "match/replay.h"

bool replay_check_rules(const Replay *replay, Fault *fault)
{
    if (replay->rules.arena == current_rules.arena &&
        replay->rules.objectives == current_rules.objectives) {
        /* Its frames would go unchecked, so a changed number would let any frames pass. */
        return (replay->rules.view >= 1 && replay->rules.view <= current_rules.view) ||
               fault_set(fault, "",
                         "This replay's frames are of view %u, and this Fracas knows up to %u. "
                         "It can be watched. Upgrade to verify it.",
                         replay->rules.view, current_rules.view);
    }
    return fault_set(
        fault, "",
        "This replay was played under arena rules %u and objective rules %u, and this Fracas has "
        "%u and %u. It can be watched, but only a Fracas with its rules can verify it.",
        replay->rules.arena, replay->rules.objectives, current_rules.arena,
        current_rules.objectives);
}

Verdict replay_verify(const Replay *replay, const MatchConfig *config)
{
    Hosted *hosted = hosted_resume(config, replay->past);
    if (!hosted) {
        return (Verdict){.problem = "The earlier rounds that the match went on from are damaged."};
    }
    bool has_run = hosted_run_journal(hosted, replay->journal, TICK_NEVER);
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
