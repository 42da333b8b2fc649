#include "findings.h"

#include <math.h>

#include "server/options.h"

/* Above this, the lag of the load's own loop is a visible part of the times that it measures. */
#define NOTABLE_LAG_SECONDS 0.01

static void judge(Findings *findings, Section *section, Thresholds thresholds, Region *region)
{
    section->checks = REGION_ARRAY(region, Check, thresholds.count);
    section->check_count = thresholds.count;
    for (int i = 0; i < thresholds.count; i++) {
        const Threshold *threshold = &thresholds.items[i];
        Figure figure = *figures_find(&section->figures, threshold->figure);
        bool holds = (!threshold->has_least || figure.value >= threshold->at_least) &&
                     (!threshold->has_most || figure.value <= threshold->at_most);
        section->checks[i] = (Check){threshold, figure, holds};
        findings->check_count++;
        findings->failed_count += !holds;
    }
}

static void add_job(Findings *findings, const Job *job, Region *region)
{
    const JobScript *script = job->script;
    Measures measures = job_type_measures[script->type];
    double seconds = trial_seconds(job->trial);
    Section *section = &findings->sections[findings->section_count++];
    *section = (Section){
        .name = script->name,
        .type = job_type_names[script->type],
        .figures = tally_figures(&job->total, measures, seconds),
        .timeline = &job->timeline,
        .causes = job->causes,
        .calls = REGION_ARRAY(region, CallFindings, script->call_count),
        .call_count = script->call_count,
    };
    Tally *tally = REGION_NEW(region, Tally);
    for (int i = 0; i < script->call_count; i++) {
        tally->errors = job->call_tallies[i].errors;
        tally->latency = job->call_tallies[i].latency;
        section->calls[i] =
            (CallFindings){script->calls[i].name, tally_figures(tally, measures, seconds)};
    }
    judge(findings, section, script->thresholds, region);
}

static void warn(Findings *findings, const char *text)
{
    assert(findings->warning_count < MAX_WARNINGS);
    findings->warnings[findings->warning_count++] = text;
}

static void add_service(Findings *findings, ServiceId id, Region *region)
{
    const Trial *trial = findings->trial;
    const Gauges *gauges = &trial->services[id].gauges;
    Section *section = &findings->sections[findings->section_count++];
    *section = (Section){
        .name = service_names[id],
        .url = trial->deployment->sites[id].url,
        .figures = gauges_figures(gauges),
        .timeline = &gauges->timeline,
    };
    judge(findings, section, trial->scenario->service_thresholds[id], region);
    if (isnan(figures_find(&section->figures, "cpu_seconds")->value)) {
        const char *cause = gauges->is_silent ? "it stopped answering"
                            : gauges->timeline.count == 0 && !gauges->has_restarted
                                ? "its /metrics were not read twice under load"
                                : "it restarted, or several replicas answer at its address";
        warn(findings,
             region_format(region, "The %s service has no figures: %s.", section->name, cause));
    }
}

static void conclude(Findings *findings, Region *region)
{
    int checks = findings->check_count;
    int failed = findings->failed_count;
    findings->outcome = findings->trial->was_interrupted ? "interrupted"
                        : failed > 0                     ? "failed"
                                                         : "passed";
    findings->verdict = checks == 0
                            ? "The scenario has no thresholds."
                            : region_format(region, "%d of %d threshold%s held.", checks - failed,
                                            checks, checks == 1 ? "" : "s");
}

Findings *findings_draw(const Trial *trial, Region *region)
{
    Findings *findings = REGION_NEW(region, Findings);
    findings->trial = trial;
    for (int i = 0; i < trial->scenario->job_count; i++) {
        add_job(findings, &trial->jobs[i], region);
    }
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        if (trial->scenario->uses_service[id]) {
            add_service(findings, id, region);
        }
    }
    for (int i = 0; i < trial->teardown_failures.count; i++) {
        const Cause *cause = &trial->teardown_failures.items[i];
        warn(findings,
             region_format(region, "In the teardown, %s. %s", cause->text, cause->example));
    }
    double lag = spread_percentile(&trial->own_lag, 0.99);
    if (lag > NOTABLE_LAG_SECONDS) {
        warn(findings, region_format(region,
                                     "The load generator itself ran up to %s late (p99), which is "
                                     "part of these times. Give it a core of its own.",
                                     figure_text(UNIT_SECONDS, lag).text));
    }
    conclude(findings, region);
    return findings;
}

CheckText check_bounds_text(const Check *check)
{
    const Threshold *threshold = check->threshold;
    FigureText least = figure_text(check->figure.unit, threshold->at_least);
    FigureText most = figure_text(check->figure.unit, threshold->at_most);
    CheckText result;
    if (threshold->has_least && threshold->has_most) {
        snprintf(result.text, sizeof result.text, "from %s to %s", least.text, most.text);
    } else if (threshold->has_least) {
        snprintf(result.text, sizeof result.text, "at least %s", least.text);
    } else {
        snprintf(result.text, sizeof result.text, "at most %s", most.text);
    }
    return result;
}
