/* What the files behind match/reported.h share: one event on its way into a match. */
#pragma once

#include "match/reported.h"

typedef struct {
    Reported *reported;
    const Report *report;
    Consequences *consequences;
    Fault *fault;
} Reporting;

/* Numbers and keeps what the objective's latest call gave. */
void reporting_keep_directives(const Reporting *reporting);

ReportOutcome reporting_ignore(const Reporting *reporting, const char *reason);

/* These resolve the event's member of that name, and refuse one that is missing or unknown. */
bool reporting_find_seat(const Reporting *reporting, const char *member, const char *id, int *seat);
bool reporting_find_team(const Reporting *reporting, int *team);

/* reported_roster.c */
ReportOutcome reporting_join(const Reporting *reporting);
ReportOutcome reporting_leave(const Reporting *reporting);
ReportOutcome reporting_switch_team(const Reporting *reporting);

/* reported_play.c: a kill, or an event of a round type. */
ReportOutcome reporting_play(const Reporting *reporting);
