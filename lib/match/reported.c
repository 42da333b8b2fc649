/* The order of events, the clock, and the flow of rounds. */
#include "match/reporting.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/text.h"

const char *const report_names[REPORT_OF_ROUND_TYPE] = {
    [REPORT_ROUND_START] = "round_start",
    [REPORT_ROUND_END] = "round_end",
    [REPORT_CLOCK] = "clock",
    [REPORT_KILL] = "kill",
    [REPORT_JOIN] = "join",
    [REPORT_LEAVE] = "leave",
    [REPORT_SWITCH_TEAM] = "switch_team",
    [REPORT_ADD_ROUND] = "add_round",
    [REPORT_MATCH_END] = "match_end",
};

void consequences_free(Consequences *consequences)
{
    buffer_free(&consequences->directives);
    buffer_free(&consequences->news);
    buffer_free(&consequences->ignored);
}

Reported *reported_create(const MatchConfig *config)
{
    Reported *reported = NEW(Reported);
    reported->config = *config;
    reported->config.rounds =
        memcpy(reported->rounds, config->rounds, sizeof *config->rounds * config->round_count);
    for (const TeamConfig *team = config->teams; team < config->teams + config->team_count;
         team++) {
        for (int i = 0; i < team->player_count; i++) {
            reported->players[reported->player_count++] = team->players[i];
        }
    }
    match_init(&reported->match, &reported->config);
    return reported;
}

Reported *reported_copy(const Reported *original)
{
    Reported *copy = memory_copy(original, sizeof *original);
    copy->config.rounds = copy->rounds;
    match_copy(&copy->match, &original->match, &copy->config);
    return copy;
}

void reported_destroy(Reported *reported)
{
    if (reported) {
        match_free(&reported->match);
        free(reported);
    }
}

static void keep_directive(const Reporting *reporting, Directive directive)
{
    Reported *reported = reporting->reported;
    NumberedDirective numbered = {++reported->directive_count, reporting->report->seq,
                                  reported->match.rounds_opened - 1, directive};
    buffer_append(&reporting->consequences->directives, &numbered, sizeof numbered);
    buffer_append(&reporting->consequences->news, &(News){NEWS_DIRECTIVE, .directive = directive},
                  sizeof(News));
}

void reporting_keep_directives(const Reporting *reporting)
{
    const Objective *objective = reporting->reported->match.objective;
    for (int i = 0; objective && i < objective->directive_count; i++) {
        keep_directive(reporting, objective->directives[i]);
    }
}

ReportOutcome reporting_ignore(const Reporting *reporting, const char *reason)
{
    IgnoredReport ignored = {reporting->report->seq, reason};
    buffer_append(&reporting->consequences->ignored, &ignored, sizeof ignored);
    return REPORT_TAKEN;
}

static void finish(const Reporting *reporting)
{
    const Match *match = &reporting->reported->match;
    Directive end = directive_named("match_end", "The match is over");
    end.at = match->results[match->rounds_closed - 1].played;
    keep_directive(reporting, end);
    reporting->reported->is_finished = true;
}

static void close_round_if_ended(const Reporting *reporting)
{
    Match *match = &reporting->reported->match;
    if (match->objective && match->objective->ending) {
        match_close_round(match);
        if (match->rounds_closed == match->config->round_count && !match->config->is_open_ended) {
            finish(reporting);
        }
    }
}

/* What happens at the very moment when time runs out still counts, so only a `clock` event, or a
 * later moment, lets it run out. */
static void run_clock(const Reporting *reporting, Tick at, bool is_clock_event)
{
    Objective *objective = reporting->reported->match.objective;
    while (!objective->ending && objective->now < min_int(at, objective->round->length)) {
        objective_advance(objective);
        reporting_keep_directives(reporting);
    }
    if (!objective->ending && (is_clock_event || at > objective->round->length)) {
        objective->directive_count = 0;
        objective_expire(objective);
        reporting_keep_directives(reporting);
    }
    close_round_if_ended(reporting);
}

static ReportOutcome conflict(const Reporting *reporting, const char *detail)
{
    fault_set(reporting->fault, "/type", "%s", detail);
    return REPORT_CONFLICT;
}

static ReportOutcome start_round(const Reporting *reporting)
{
    Match *match = &reporting->reported->match;
    if (match->objective) {
        return conflict(reporting, "The last round is still being played. End it first, by a clock "
                                   "event at its length or by round_end.");
    }
    if (match->rounds_opened == match->config->round_count) {
        return conflict(reporting,
                        "Every round has been played. Post add_round first, or match_end.");
    }
    if (mask_count(roster_players(&match->roster)) < 2) {
        return conflict(reporting,
                        "A round needs at least 2 players. Post a join first, or match_end.");
    }
    match_open_round(match);
    attendance_follow(&reporting->reported->attendance, match);
    reporting_keep_directives(reporting);
    objective_begin(match->objective);
    reporting_keep_directives(reporting);
    return REPORT_TAKEN;
}

static ReportOutcome end_round(const Reporting *reporting)
{
    Match *match = &reporting->reported->match;
    if (!match->objective) {
        return match->rounds_opened ? reporting_ignore(reporting, "The round had already ended.")
                                    : conflict(reporting, "No round has started.");
    }
    objective_stop(match->objective);
    reporting_keep_directives(reporting);
    return REPORT_TAKEN;
}

static ReportOutcome add_round(const Reporting *reporting)
{
    Reported *reported = reporting->reported;
    const RoundConfig *round = reporting->report->round;
    if (!round) {
        fault_set(reporting->fault, "/round", "An add_round event needs the round to add.");
        return REPORT_INVALID;
    }
    if (reported->config.round_count == MAX_ROUNDS) {
        fault_set(reporting->fault, "/round", "A match has %d rounds at most.", MAX_ROUNDS);
        return REPORT_INVALID;
    }
    if (!round_config_check(round, &reported->match.roster, reporting->fault)) {
        fault_within(reporting->fault, "/round");
        return REPORT_INVALID;
    }
    reported->rounds[reported->config.round_count++] = *round;
    return REPORT_TAKEN;
}

/* A round that is being played is ranked as it stands, and those not begun are dropped. */
static ReportOutcome end_match(const Reporting *reporting)
{
    Reported *reported = reporting->reported;
    if (reported->match.rounds_opened == 0) {
        return conflict(reporting,
                        "No round has started, so there is no result. Abort the match instead.");
    }
    if (reported->match.objective) {
        end_round(reporting);
        match_close_round(&reported->match);
    }
    reported->config.round_count = reported->match.rounds_closed;
    finish(reporting);
    return REPORT_TAKEN;
}

static ReportOutcome note_time(const Reporting *reporting)
{
    (void)reporting;
    return REPORT_TAKEN;
}

static ReportOutcome (*const handlers[])(const Reporting *) = {
    [REPORT_ROUND_START] = start_round,
    [REPORT_ROUND_END] = end_round,
    [REPORT_CLOCK] = note_time,
    [REPORT_KILL] = reporting_play,
    [REPORT_JOIN] = reporting_join,
    [REPORT_LEAVE] = reporting_leave,
    [REPORT_SWITCH_TEAM] = reporting_switch_team,
    [REPORT_ADD_ROUND] = add_round,
    [REPORT_MATCH_END] = end_match,
    [REPORT_OF_ROUND_TYPE] = reporting_play,
};

static ReportKind kind_of(const Report *report)
{
    ReportKind kind = 0;
    while (kind < REPORT_OF_ROUND_TYPE && !text_same_name(report_names[kind], report->type)) {
        kind++;
    }
    return kind;
}

/* Whoever sends one of these with another event expects of it what it would not do. */
static bool check_no_stray_member(const Reporting *reporting)
{
    const Report *report = reporting->report;
    const struct {
        const char *name, *event;
        bool is_given;
    } members[] = {
        {"victim", report_names[REPORT_KILL], report->victim != NULL},
        {"name", report_names[REPORT_JOIN], report->newcomer.name[0] != '\0'},
        {"bot", report_names[REPORT_JOIN], report->newcomer.is_bot},
        {"exempt", report_names[REPORT_JOIN], report->newcomer.is_exempt},
        {"round", report_names[REPORT_ADD_ROUND], report->round != NULL},
        {"key", "score", report->key != NULL},
        {"add", "score", report->has_add},
        {"set", "score", report->has_set},
    };
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (members[i].is_given && !text_same_name(members[i].event, report->type)) {
            fault_set(reporting->fault, "", "\"%s\" belongs to %s, and does nothing in %s.",
                      members[i].name, members[i].event, report->type);
            return fault_within(reporting->fault, "/%s", members[i].name);
        }
    }
    return true;
}

static ReportOutcome apply_new(const Reporting *reporting)
{
    Reported *reported = reporting->reported;
    const Report *report = reporting->report;
    ReportKind kind = kind_of(report);
    const Objective *objective = reported->match.objective;
    if (objective && kind != REPORT_ROUND_START) {
        Tick at = report->has_at ? report->at : objective->now;
        if (at < objective->now) {
            fault_set(reporting->fault, "/at",
                      "Time runs backward: the round has reached %g seconds, and this is at %g.",
                      ticks_to_seconds(objective->now), ticks_to_seconds(at));
            return REPORT_INVALID;
        }
        run_clock(reporting, at, kind == REPORT_CLOCK);
    }
    if (reported->is_finished) {
        bool has_done_its_work = objective && (kind == REPORT_CLOCK || kind == REPORT_MATCH_END);
        return has_done_its_work ? REPORT_TAKEN
                                 : reporting_ignore(reporting, "The match had already ended.");
    }
    /* The handler goes first, since a misspelt type is the better cause to give. */
    ReportOutcome outcome = handlers[kind](reporting);
    if (outcome == REPORT_TAKEN && !check_no_stray_member(reporting)) {
        return REPORT_INVALID;
    }
    close_round_if_ended(reporting);
    return outcome;
}

static ReportOutcome apply_one(const Reporting *reporting, bool was_finished)
{
    Reported *reported = reporting->reported;
    int64_t seq = reporting->report->seq;
    if (seq <= reported->seq) {
        return REPORT_REPEATED;
    }
    if (was_finished) {
        fault_set(reporting->fault, "/seq",
                  "The match has finished, and its last event was %" PRId64 ".", reported->seq);
        return REPORT_CONFLICT;
    }
    if (seq != reported->seq + 1) {
        fault_set(reporting->fault, "/seq",
                  "Expected seq %" PRId64 ", but got %" PRId64 ". Send the events between first.",
                  reported->seq + 1, seq);
        return REPORT_CONFLICT;
    }
    reported->seq = seq;
    return apply_new(reporting);
}

ReportOutcome reported_apply(Reported *reported, const Report *reports, int count,
                             Consequences *consequences, Fault *fault)
{
    /* The server cannot know that an event in the middle of its batch ended the match. */
    bool was_finished = reported->is_finished;
    int64_t seq_before = reported->seq;
    for (int i = 0; i < count; i++) {
        ReportOutcome outcome =
            apply_one(&(Reporting){reported, &reports[i], consequences, fault}, was_finished);
        if (outcome == REPORT_CONFLICT || outcome == REPORT_INVALID) {
            fault_within(fault, "/%d", i);
            return outcome;
        }
    }
    match_refresh(&reported->match);
    return reported->seq > seq_before ? REPORT_TAKEN : REPORT_REPEATED;
}

Tick reported_next_directive(const Reported *reported)
{
    if (!reported->match.objective) {
        return TICK_NEVER;
    }
    Objective *future = objective_copy(reported->match.objective, reported->match.objective->round);
    future->directive_count = 0;
    while (future->directive_count == 0 && future->now < future->round->length) {
        objective_advance(future);
        if (!future->round->type->on_tick && !future->ending) {
            future->now = future->round->length;
        }
    }
    Tick due = future->now;
    objective_destroy(future);
    return due;
}
