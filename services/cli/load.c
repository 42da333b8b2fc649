#include "load.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"
#include "file.h"
#include "load/members.h"
#include "load/progress.h"
#include "load/reports.h"
#include "operator_key.h"
#include "runtime/settings.h"
#include "json/parse.h"

enum {
    MAX_SCENARIO_BYTES = 4 << 20,
    SPARE_DESCRIPTORS = 256,
    EXIT_FAILED = 1,
    EXIT_NOT_RUN = 2,
    EXIT_INTERRUPTED = 3,
};

typedef struct {
    const char *path; /* NULL when it is not wanted. */
    void (*write)(const Findings *findings, Buffer *out);
    FILE *file;
} ReportFile;

typedef struct {
    const char *path;
    Directions directions;
    const char *key_file;
    double scale;
    double seconds;
    bool only_checks;
    bool is_quiet;
    ReportFile reports[2];

    json_t *document;
    Scenario scenario;
    Deployment deployment;
    Region region;
} LoadCommand;

static SettingsOutcome read_settings(LoadCommand *load, int argc, char **argv)
{
    Directions *directions = &load->directions;
    const char **urls = directions->service_urls;
    const Setting where[] = {
        {"url", "URL", "Any one service, which says where the others are",
         .text = &directions->url},
        {"match-url", "URL", "The match service, if it is elsewhere", .text = &urls[SERVICE_MATCH]},
        {"ai-url", "URL", "The AI service, if it is elsewhere", .text = &urls[SERVICE_AI]},
        {"trainer-url", "URL", "The trainer, if it is elsewhere", .text = &urls[SERVICE_TRAINER]},
        {"allow-remote", NULL, "Allow hosts beyond loopback", .toggle = &directions->allows_remote},
        {"key-file", "FILE", "Holds the operator key, unless FRACAS_KEY does",
         .text = &load->key_file},
        {0},
    };
    const Setting run[] = {
        {"scale", "FACTOR", "Multiplies each rate and count", .number = &load->scale, .min = 0.001,
         .max = 1000},
        {"seconds", "SECONDS", "Fits the run and its ramps to this length; 0 keeps the scenario's",
         .number = &load->seconds, .max = 86400},
        {"check", NULL, "Only check the scenario, and send nothing", .toggle = &load->only_checks},
        {"json", "FILE", "Where to write the report as JSON", .text = &load->reports[0].path},
        {"html", "FILE", "Where to write the report as a page", .text = &load->reports[1].path},
        {"quiet", NULL, "Show no progress", .toggle = &load->is_quiet},
        {0},
    };
    const SettingGroup groups[] = {{"The deployment", where}, {"The run", run}};
    const CommandLine command = {
        .name = "fracas load",
        .summary = "Puts a scenario's load on running services, and checks its thresholds.",
        .groups = groups,
        .group_count = COUNT_OF(groups),
        .operand_name = "SCENARIO",
        .operand = &load->path,
    };
    return settings_read(&command, argc, argv);
}

static bool read_scenario(LoadCommand *load, Fault *fault)
{
    Buffer text = {0};
    if (file_read(load->path, MAX_SCENARIO_BYTES, &text, fault) &&
        (text.size <= MAX_SCENARIO_BYTES ||
         fault_set(fault, "", "A scenario may have 4 MiB at most."))) {
        load->document = json_parse(buffer_bytes(&text), JSON_DEFAULT_DEPTH, fault);
    }
    buffer_free(&text);
    Scenario *scenario = &load->scenario;
    if (!load->document || !scenario_read(load->document, scenario, &load->region, fault)) {
        return false;
    }
    scenario_resize(scenario, load->scale, load->seconds > 0 ? load->seconds : scenario->seconds);
    return true;
}

static void describe(const Scenario *scenario)
{
    printf("%s, for %s\n", scenario->name, figure_text(UNIT_SECONDS, scenario->seconds).text);
    for (const JobScript *job = scenario->jobs; job < scenario->jobs + scenario->job_count; job++) {
        printf("  %s: up to %s %s%s\n", job->name,
               figure_text(UNIT_NUMBER,
                           job->call_count ? ramp_peak(&job->ramp) : members_capacity(job))
                   .text,
               job_type_names[job->type], job->call_count ? " a second" : "");
    }
}

/* No more than is needed, since libwebsockets sizes its tables by the limit. */
static bool allow_descriptors(const Scenario *scenario, Fault *fault)
{
    rlim_t needed = SPARE_DESCRIPTORS;
    for (const JobScript *job = scenario->jobs; job < scenario->jobs + scenario->job_count; job++) {
        /* A player or a trainee has a stream, and a connection for its calls. */
        int each = job->type == JOB_PLAYERS || job->type == JOB_TRAINEES ? 2 : 1;
        needed +=
            job->call_count ? job->connections : each * members_capacity(job) + SPARE_DESCRIPTORS;
    }
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = needed;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           fault_set(fault, "", "This load needs %lu open files, and ulimit -Hn allows %lu.",
                     (unsigned long)needed, (unsigned long)limit.rlim_max);
}

static bool find_deployment(LoadCommand *load, Fault *fault)
{
    /* Both libraries would send everything through a proxy, and so measure that. */
    static const char *const proxies[] = {"http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy",
                                          "ALL_PROXY"};
    for (size_t i = 0; i < COUNT_OF(proxies); i++) {
        unsetenv(proxies[i]);
    }
    load->directions.key = operator_key_find(load->key_file, &load->region);
    load->directions.timeout_seconds = load->scenario.timeout_seconds;
    if (load->key_file && !load->directions.key) {
        return fault_set(fault, "", "No key can be read from %s.", load->key_file);
    }
    return deployment_find(load->directions, load->scenario.uses_service, &load->deployment,
                           &load->region, fault);
}

/* Before the run, so that a wrong path costs no time. What a file held stays until it is written.
 */
static bool open_report(ReportFile *report, Fault *fault)
{
    report->file = report->path ? fopen(report->path, "ae") : NULL;
    return report->file || !report->path ||
           fault_set(fault, "", "%s cannot be written: %s.", report->path, strerror(errno));
}

static bool write_report(const ReportFile *report, const Findings *findings, Fault *fault)
{
    if (!report->file) {
        return true;
    }
    Buffer text = {0};
    report->write(findings, &text);
    /* A pipe has nothing to cut off. */
    bool is_written = (ftruncate(fileno(report->file), 0) == 0 || errno == EINVAL) &&
                      fwrite(text.data, 1, text.size, report->file) == text.size &&
                      fflush(report->file) == 0;
    if (!is_written) {
        fault_set(fault, "", "%s cannot be written: %s.", report->path, strerror(errno));
    }
    buffer_free(&text);
    return is_written;
}

static int report(LoadCommand *load, const Trial *trial, Fault *fault)
{
    const Findings *findings = findings_draw(trial, &load->region);
    Buffer summary = {0};
    load_report_text(findings, &summary);
    fputs(buffer_text(&summary), stdout);
    buffer_free(&summary);
    bool is_written = true;
    for (size_t i = 0; i < COUNT_OF(load->reports); i++) {
        is_written &= write_report(&load->reports[i], findings, fault);
    }
    return !is_written                  ? EXIT_NOT_RUN
           : trial->was_interrupted     ? EXIT_INTERRUPTED
           : findings->failed_count > 0 ? EXIT_FAILED
                                        : EXIT_SUCCESS;
}

static int run(LoadCommand *load, Fault *fault)
{
    if (!allow_descriptors(&load->scenario, fault) || !find_deployment(load, fault) ||
        !open_report(&load->reports[0], fault) || !open_report(&load->reports[1], fault)) {
        return EXIT_NOT_RUN;
    }
    signal(SIGPIPE, SIG_IGN);
    Progress progress = {.is_terminal = isatty(STDERR_FILENO)};
    Trial *trial = NEW(Trial);
    trial->scenario = &load->scenario;
    trial->deployment = &load->deployment;
    trial->on_moment = load->is_quiet ? NULL : progress_show;
    trial->context = &progress;
    int status = trial_run(trial, fault) ? report(load, trial, fault) : EXIT_NOT_RUN;
    trial_free(trial);
    free(trial);
    return status;
}

int command_load(int argc, char **argv)
{
    LoadCommand load = {
        .directions.url = "http://127.0.0.1:8080",
        .scale = 1,
        .reports = {{.write = load_report_json}, {.write = load_report_html}},
    };
    SettingsOutcome outcome = read_settings(&load, argc, argv);
    if (outcome != SETTINGS_READ) {
        return outcome;
    }
    Fault fault = {0};
    int status = EXIT_NOT_RUN;
    bool is_read = read_scenario(&load, &fault);
    if (is_read && load.only_checks) {
        describe(&load.scenario);
        status = EXIT_SUCCESS;
    } else if (is_read) {
        status = run(&load, &fault);
    }
    if (status == EXIT_NOT_RUN && *fault.pointer) {
        fprintf(stderr, "fracas load: %s, at %s: %s\n", load.path, fault.pointer, fault.detail);
    } else if (status == EXIT_NOT_RUN) {
        fprintf(stderr, "fracas load: %s%s%s\n", is_read ? "" : load.path, is_read ? "" : ": ",
                fault.detail);
    }
    for (size_t i = 0; i < COUNT_OF(load.reports); i++) {
        if (load.reports[i].file) {
            fclose(load.reports[i].file);
        }
    }
    json_decref(load.document);
    region_free(&load.region);
    return status;
}
