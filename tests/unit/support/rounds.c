#include "support/rounds.h"

#include "support/matches.h"
#include "support/unit.h"

Objective *test_round_begin(int team_count, const char *round)
{
    static TestMatch *match;
    if (match) {
        test_match_free(match);
    }
    Buffer teams = {0};
    for (int team = 0; team < team_count; team++) {
        buffer_printf(&teams, "%s{'name': 'Team %d', 'bots': 2}", team ? "," : "", team);
    }
    match = test_match_start("{'teams': [%s], 'rounds': [%s]}", buffer_text(&teams), round);
    buffer_free(&teams);
    objective_begin(match->hosted->match.objective);
    return match->hosted->match.objective;
}

static const Directive *expect(const Objective *objective, const char *name)
{
    for (int i = 0; name && i < objective->directive_count; i++) {
        if (strcmp(objective->directives[i].name, name) == 0) {
            return &objective->directives[i];
        }
    }
    if (name || objective->directive_count > 0) {
        fail_msg("Expected %s at tick %d, and got %s", name ? name : "no directive", objective->now,
                 objective->directive_count ? objective->directives[0].name : "none");
    }
    return NULL;
}

const Directive *test_round_hear(Objective *objective, RoundEvent event, const char *directive)
{
    objective_hear(objective, &event);
    return expect(objective, directive);
}

const Directive *test_round_wait(Objective *objective, double seconds, const char *directive)
{
    for (Tick left = ticks_from_seconds(seconds); left > 1; left--) {
        objective_tick(objective);
        expect(objective, NULL);
    }
    objective_tick(objective);
    return expect(objective, directive);
}

const char *test_round_ranks(const Objective *objective)
{
    static char digits[MAX_SIDES + 1];
    int ranks[MAX_SIDES];
    objective_rank(objective, ranks);
    for (int side = 0; side < objective->lineup.side_count; side++) {
        digits[side] = (char)('0' + ranks[side]);
    }
    digits[objective->lineup.side_count] = '\0';
    return digits;
}
