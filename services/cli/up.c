/* `fracas up`: runs the three services until it is told to stop. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/mask.h"
#include "children.h"
#include "commands.h"
#include "demo.h"
#include "runtime/http_client.h"
#include "server/address.h"
#include "server/options.h"

enum {
    STOP_SECONDS = 14
};

typedef struct {
    int port;
    const char *bind;
    const char *data;
    const char *database;
    const char *key_file;
    bool demo;
    Child children[SERVICE_COUNT];
    const char *urls[SERVICE_COUNT];
    Region region;
} Deployment;

static SettingsOutcome read_settings(Deployment *to, int argc, char **argv)
{
    const Setting rows[] = {
        {"port", "N", "The match service's port; the AI and trainer services take the next two",
         .integer = &to->port, .min = 1, .max = UINT16_MAX - 2},
        {"bind", "ADDRESS", "The address to listen on; beyond loopback it needs a key",
         .text = &to->bind},
        {"data", "DIR", "The folder for the databases and the token secret", .text = &to->data},
        {"database", "URL",
         "A postgres:// database for all three, in place of files in that folder",
         .text = &to->database},
        {"key-file", "FILE", "A file of operator keys, one to a line", .text = &to->key_file},
        {"demo", NULL, "Start a match of bots, and print where to watch it", .toggle = &to->demo},
        {0},
    };
    const CommandLine command = {
        .name = "fracas up",
        .summary = "Runs the match, AI and trainer services. Their other settings, such as "
                   "FRACAS_KEY,\ncome from the environment; see fracas-match --help.",
        .groups = &(SettingGroup){"Options", rows},
        .group_count = 1,
    };
    return settings_read(&command, argc, argv);
}

/* By the environment, where other users cannot read its password. */
static bool pass_on_database(const char *url)
{
    if (url && !store_url_is_shared(url)) {
        fputs("fracas up: the three services can share only a postgres:// database. For SQLite, "
              "name a folder with --data in place of --database.\n",
              stderr);
        return false;
    }
    return !url || setenv("FRACAS_DATABASE", url, true) == 0;
}

static bool is_ready(const char *service_url)
{
    Buffer url = {0};
    Buffer body = {0};
    Fault fault;
    buffer_printf(&url, "%s/readyz", service_url);
    int status =
        http_client_call((HttpCall){.url = buffer_text(&url), .seconds = 0.5}, &body, &fault);
    buffer_free(&url);
    return status == 200;
}

/* Gives the services that nobody else answers for. One whose port is taken is never ready: it says
 * so itself, and ends. */
static Mask start_services(Deployment *deployment)
{
    Mask unclaimed = 0;
    for (int i = 0; i < SERVICE_COUNT; i++) {
        const char *port = region_format(&deployment->region, "%d", deployment->port + i);
        const char *arguments[] = {
            NULL,
            "--port",
            port,
            "--bind",
            deployment->bind,
            "--data",
            deployment->data,
            deployment->key_file ? "--key-file" : NULL,
            deployment->key_file,
            NULL,
        };
        deployment->urls[i] =
            address_local_url(deployment->bind, deployment->port + i, &deployment->region);
        unclaimed |= is_ready(deployment->urls[i]) ? 0 : mask_of(i);
        deployment->children[i].name = service_names[i];
        child_start(&deployment->children[i], arguments);
    }
    return unclaimed;
}

static void report_end(const Child *child, const char *consequence)
{
    bool was_killed = WIFSIGNALED(child->status);
    fprintf(stderr, "fracas up: the %s service ended with %s %d. %s\n", child->name,
            was_killed ? "signal" : "status",
            was_killed ? WTERMSIG(child->status) : WEXITSTATUS(child->status), consequence);
}

typedef enum {
    STATE_READY,
    STATE_STOPPED,
    STATE_FAILED,
} State;

static State await_readiness(Deployment *deployment, Mask unclaimed)
{
    for (Mask ready = 0; ready != mask_below(SERVICE_COUNT);) {
        if (children_wait(0.02) == WAKE_STOP) {
            return STATE_STOPPED;
        }
        const Child *ended = children_reap(deployment->children, SERVICE_COUNT);
        if (ended) {
            report_end(ended, "It could not start, so the others are stopped.");
        }
        if (children_running(deployment->children, SERVICE_COUNT) < SERVICE_COUNT) {
            return STATE_FAILED;
        }
        FOR_EACH_IN_MASK (i, unclaimed & ~ready) {
            ready |= is_ready(deployment->urls[i]) ? mask_of(i) : 0;
        }
    }
    return STATE_READY;
}

static void announce(Deployment *deployment)
{
    const char *page = deployment->urls[SERVICE_MATCH];
    if (deployment->demo) {
        Fault fault;
        const char *demo_page = demo_start(page, deployment->key_file, &deployment->region, &fault);
        if (demo_page) {
            page = demo_page;
        } else {
            fprintf(stderr, "fracas up: the demo match did not start. %s\n", fault.detail);
        }
    }
    puts("\nFracas is up. Ctrl-C stops it.");
    for (int i = 0; i < SERVICE_COUNT; i++) {
        printf("  %-8s %s\n", service_names[i], deployment->urls[i]);
    }
    printf("\nOpen %s\n\n", page);
    fflush(stdout);
}

/* Each service works without the others, so the end of one stops nothing. */
static State supervise(Deployment *deployment)
{
    while (children_wait(3600) != WAKE_STOP) {
        for (const Child *ended; (ended = children_reap(deployment->children, SERVICE_COUNT));) {
            report_end(ended, "The others keep running.");
        }
        if (children_running(deployment->children, SERVICE_COUNT) == 0) {
            return STATE_FAILED;
        }
    }
    return STATE_STOPPED;
}

int command_up(int argc, char **argv)
{
    Deployment deployment = {.port = 8080, .bind = "127.0.0.1", .data = "data"};
    SettingsOutcome outcome = read_settings(&deployment, argc, argv);
    if (outcome != SETTINGS_READ) {
        return outcome;
    }
    if (!pass_on_database(deployment.database)) {
        return SETTINGS_REFUSED;
    }
    children_take_signals();
    State state = await_readiness(&deployment, start_services(&deployment));
    if (state == STATE_READY) {
        announce(&deployment);
        state = supervise(&deployment);
    }
    children_stop(deployment.children, SERVICE_COUNT, STOP_SECONDS);
    region_free(&deployment.region);
    return state == STATE_STOPPED ? EXIT_SUCCESS : EXIT_FAILURE;
}
