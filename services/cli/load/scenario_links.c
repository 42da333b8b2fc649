#include "scenario_links.h"

#include "base/text.h"
#include "gauges.h"
#include "server/options.h"

static bool add_blank_name(Scenario *scenario, const char *name, Fault *fault)
{
    bool is_taken = strcmp(name, "count") == 0;
    for (int i = 0; i < scenario->blank_count; i++) {
        is_taken |= strcmp(name, scenario->blank_names[i]) == 0;
    }
    if (is_taken) {
        return fault_set(fault, "", "${%s} has a meaning already. Choose another name.", name);
    }
    scenario->blank_names[scenario->blank_count++] = name;
    return true;
}

/* The path follows the service's URL, so it must not be able to change the host. */
static bool check_path(const char *path, Fault *fault)
{
    if (path[0] != '/') {
        return fault_set(fault, "", "A path starts with /, as in /v1/matches. The host is --url.");
    }
    for (const char *next = path; *next; next++) {
        if ((unsigned char)*next <= ' ' || (unsigned char)*next > '~') {
            return fault_set(fault, "",
                             "A path holds only visible ASCII. Write the byte at %d as %%%02X.",
                             (int)(next - path) + 1, (unsigned char)*next);
        }
    }
    return true;
}

static const char *body_text(const json_t *body, Region *region)
{
    Buffer text = {0};
    json_write_value(&(JsonWriter){.buffer = &text}, NULL, body);
    const char *kept = region_text(region, buffer_text(&text));
    buffer_free(&text);
    return kept;
}

static bool link_call(Scenario *scenario, CallScript *call, Region *region, Fault *fault)
{
    BlankNames known = {scenario->blank_names, scenario->blank_count};
    scenario->uses_service[call->service] = true;
    call->path_template = template_read(call->path, false, known, region, fault);
    if (!call->path_template || !check_path(call->path, fault)) {
        return fault_within(fault, "/path");
    }
    if (call->body) {
        call->body_template =
            template_read(body_text(call->body, region), true, known, region, fault);
        if (!call->body_template) {
            return fault_within(fault, "/body");
        }
    }
    if (call->token) {
        call->token_template = template_read(call->token, false, known, region, fault);
        if (!call->token_template) {
            return fault_within(fault, "/token");
        }
    }
    for (int i = 0; i < call->saving_count; i++) {
        call->savings[i].blank = scenario->blank_count;
        if (scenario->saved_count++ == MAX_SAVED) {
            return fault_set(fault, "/save", "A scenario saves at most %d values.", MAX_SAVED);
        }
        if (!add_blank_name(scenario, call->savings[i].name, fault)) {
            return fault_within(fault, "/save");
        }
    }
    return true;
}

static bool link_calls(Scenario *scenario, const char *key, CallScript *calls, int count,
                       Region *region, Fault *fault)
{
    for (int i = 0; i < count; i++) {
        if (!link_call(scenario, &calls[i], region, fault)) {
            return fault_within(fault, "/%s/%d", key, i);
        }
    }
    return true;
}

static bool check_thresholds(Thresholds thresholds, Figures figures, Fault *fault)
{
    for (int i = 0; i < thresholds.count; i++) {
        NearestName nearest = {.given = thresholds.items[i].figure};
        if (!figures_find(&figures, nearest.given)) {
            for (int known = 0; known < figures.count; known++) {
                nearest_name_offer(&nearest, figures.items[known].name);
            }
            fault_set(fault, "", "There is no such figure here. %s \"%s\"?",
                      nearest_name_question(&nearest), nearest.best);
            return fault_within_key(fault, nearest.given);
        }
    }
    return true;
}

static bool find_matches_job(const Scenario *scenario, JobScript *job, Fault *fault)
{
    NearestName nearest = {.given = job->matches};
    for (int i = scenario->saved_count; i < scenario->blank_count; i++) {
        if (strcmp(job->matches, scenario->blank_names[i]) == 0) {
            job->matches_job = scenario->blank_jobs[i];
            return true;
        }
        nearest_name_offer(&nearest, scenario->blank_names[i]);
    }
    return nearest.best
               ? fault_set(fault, "/matches", "No job of matches has this name. %s \"%s\"?",
                           nearest_name_question(&nearest), nearest.best)
               : fault_set(fault, "/matches", "The scenario has no job of the type \"matches\".");
}

static bool link_job(Scenario *scenario, JobScript *job, Region *region, Fault *fault)
{
    static const Tally nothing;
    /* Guests come from the match service. */
    scenario->uses_service[SERVICE_MATCH] |= job->type == JOB_PLAYERS || job->type == JOB_TRAINEES;
    return (!job->matches || find_matches_job(scenario, job, fault)) &&
           (!job->call.path || link_call(scenario, &job->call, region, fault)) &&
           link_calls(scenario, job->type == JOB_PLANS ? "plans" : "calls", job->calls,
                      job->call_count, region, fault) &&
           (check_thresholds(job->thresholds,
                             tally_figures(&nothing, job_type_measures[job->type], 1), fault) ||
            fault_within(fault, "/thresholds"));
}

static bool name_job(Scenario *scenario, int index, Fault *fault)
{
    const JobScript *job = &scenario->jobs[index];
    for (int earlier = 0; earlier < index; earlier++) {
        if (strcmp(job->name, scenario->jobs[earlier].name) == 0) {
            return fault_set(fault, "", "Two jobs are called \"%s\". Give each its own \"name\".",
                             job->name);
        }
    }
    if (job->type != JOB_MATCHES) {
        return true;
    }
    scenario->blank_jobs[scenario->blank_count] = index;
    return add_blank_name(scenario, job->name, fault);
}

bool scenario_link(Scenario *scenario, Region *region, Fault *fault)
{
    if (!link_calls(scenario, "setup", scenario->setup, scenario->setup_count, region, fault) ||
        !link_calls(scenario, "teardown", scenario->teardown, scenario->teardown_count, region,
                    fault)) {
        return false;
    }
    for (int i = 0; i < scenario->job_count; i++) {
        if (!name_job(scenario, i, fault)) {
            return fault_within(fault, "/jobs/%d", i);
        }
    }
    for (int i = 0; i < scenario->job_count; i++) {
        if (!link_job(scenario, &scenario->jobs[i], region, fault)) {
            return fault_within(fault, "/jobs/%d", i);
        }
    }
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        Thresholds thresholds = scenario->service_thresholds[id];
        scenario->uses_service[id] |= thresholds.count > 0;
        if (!check_thresholds(thresholds, gauges_figures(&(Gauges){0}), fault)) {
            return fault_within(fault, "/service_thresholds/%s", service_names[id]);
        }
    }
    return true;
}
