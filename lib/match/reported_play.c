/* The events of play, from the studio's names to those that an objective hears. */
#include "match/reporting.h"

#include "base/text.h"

static const RoundEventName *find_event(const RoundType *type, const char *name)
{
    for (int i = 0; i < round_type_event_count(type); i++) {
        if (text_same_name(type->events[i].name, name)) {
            return &type->events[i];
        }
    }
    return NULL;
}

/* The kind of the event, whichever round type it belongs to. */
static bool find_kind(const Reporting *reporting, RoundEventKind *kind)
{
    NearestName nearest = {.given = reporting->report->type};
    for (int i = 0; i < round_type_count; i++) {
        const RoundEventName *event = find_event(round_types[i], nearest.given);
        if (event) {
            *kind = event->kind;
            return true;
        }
        for (int other = 0; other < round_type_event_count(round_types[i]); other++) {
            nearest_name_offer(&nearest, round_types[i]->events[other].name);
        }
    }
    for (int i = 0; i < REPORT_OF_ROUND_TYPE; i++) {
        nearest_name_offer(&nearest, report_names[i]);
    }
    return fault_set(reporting->fault, "/type", "There is no event \"%s\". %s \"%s\"?",
                     nearest.given, nearest_name_question(&nearest), nearest.best);
}

/* A kill needs no killer, and a score may name a team instead. */
static bool find_players(const Reporting *reporting, RoundEvent *event)
{
    const Report *report = reporting->report;
    bool is_optional = event->kind == EVENT_KILL || (event->kind == EVENT_SCORE && report->team);
    if ((report->player || !is_optional) &&
        !reporting_find_seat(reporting, "player", report->player, &event->player)) {
        return false;
    }
    return event->kind != EVENT_KILL ||
           reporting_find_seat(reporting, "victim", report->victim, &event->victim);
}

/* It may be left out where only one marker calls the player, and stays NOBODY where none does. */
static bool find_marker(const Reporting *reporting, const Markers *markers, RoundEvent *event)
{
    const Report *report = reporting->report;
    if (report->has_marker) {
        event->marker = report->marker;
        return report->marker < markers->count ||
               fault_set(reporting->fault, "/marker", "This round's markers are 0 to %d.",
                         markers->count - 1);
    }
    Mask calling = 0;
    for (int i = 0; i < markers->count; i++) {
        calling |= mask_has(markers->items[i].calls, event->player) ? mask_of(i) : 0;
    }
    event->marker = mask_first(calling);
    return mask_count(calling) <= 1 ||
           fault_set(reporting->fault, "/marker", "This %s event needs \"marker\", from 0 to %d.",
                     report->type, markers->count - 1);
}

static bool find_key(const Reporting *reporting, const CustomRules *rules, int *key)
{
    NearestName nearest = {.given = reporting->report->key};
    for (*key = 0; *key < rules->key_count; ++*key) {
        if (!nearest.given || strcmp(rules->keys[*key].name, nearest.given) == 0) {
            return true;
        }
        nearest_name_offer(&nearest, rules->keys[*key].name);
    }
    return fault_set(reporting->fault, "/key", "This round has no key \"%s\". %s \"%s\"?",
                     nearest.given, nearest_name_question(&nearest), nearest.best);
}

/* Where a score names both, neither may be passed over for the other. */
static bool check_team_is_players(const Reporting *reporting, int seat)
{
    const Report *report = reporting->report;
    int team;
    return reporting_find_team(reporting, &team) &&
           (team == roster_team_of(&reporting->reported->match.roster, seat) ||
            fault_set(reporting->fault, "/team",
                      "\"%s\" is not in \"%s\". Give only the player or the team that scores.",
                      report->player, report->team));
}

static bool find_score_change(const Reporting *reporting, const Objective *objective,
                              RoundEvent *event)
{
    const Report *report = reporting->report;
    ScoreChange *change = &event->score;
    if (report->has_add && report->has_set) {
        return fault_set(reporting->fault, "/set", "Give \"add\" or \"set\", not both.");
    }
    if (report->player && report->team && !check_team_is_players(reporting, event->player)) {
        return false;
    }
    change->replaces = report->has_set;
    change->amount = report->has_set ? report->set : report->has_add ? report->add : 1;
    change->side = objective_side_of(objective, event->player);
    if (!report->player && objective->round->custom.sides == SIDES_PLAYERS) {
        return fault_set(reporting->fault, "/player",
                         "Each player is a side in this round, so a score needs \"player\".");
    }
    return (report->player || reporting_find_team(reporting, &change->side)) &&
           find_key(reporting, &objective->round->custom, &change->key);
}

static ReportOutcome tell_objective(const Reporting *reporting, RoundEvent event)
{
    Match *match = &reporting->reported->match;
    const Objective *objective = match->objective;
    int subject = event.kind == EVENT_KILL ? event.victim : event.player;
    if (subject != NOBODY && objective_side_of(objective, subject) == NOBODY) {
        return reporting_ignore(reporting, "The player had left.");
    }

    if (event.kind == EVENT_KILL) {
        event.player = objective_side_of(objective, event.player) == NOBODY ? NOBODY : event.player;
        buffer_append(&reporting->consequences->news, &(News){NEWS_KILL, .kill = event},
                      sizeof(News));
    } else if (event.kind == EVENT_SCORE) {
        if (!find_score_change(reporting, objective, &event)) {
            return REPORT_INVALID;
        }
    } else if (!find_marker(reporting, &objective->markers, &event)) {
        return REPORT_INVALID;
    } else if (event.marker == NOBODY) {
        return reporting_ignore(reporting, "No marker was calling the player.");
    }
    match_hear(match, &event);
    reporting_keep_directives(reporting);
    return REPORT_TAKEN;
}

ReportOutcome reporting_play(const Reporting *reporting)
{
    RoundEvent event = {.player = NOBODY, .victim = NOBODY, .marker = NOBODY};
    if (!find_kind(reporting, &event.kind) || !find_players(reporting, &event)) {
        return REPORT_INVALID;
    }
    const Match *match = &reporting->reported->match;
    if (match->rounds_opened == 0) {
        fault_set(reporting->fault, "/type", "No round has started. Post round_start first.");
        return REPORT_CONFLICT;
    }
    if (!match->objective) {
        return reporting_ignore(reporting, "The round had already ended.");
    }
    if (event.kind != EVENT_KILL &&
        !find_event(match->objective->round->type, reporting->report->type)) {
        return reporting_ignore(reporting, "The event belongs to another round type.");
    }
    return tell_objective(reporting, event);
}
