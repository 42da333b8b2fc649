/* `fracas copy`: moves a data folder's SQLite files to PostgreSQL. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands.h"
#include "server/options.h"
#include "store/copy.h"

extern const EmbeddedFolder match_migrations;
extern const EmbeddedFolder ai_migrations;
extern const EmbeddedFolder trainer_migrations;

static int find_files(const char *data, ServiceCopy copies[SERVICE_COUNT], Region *region)
{
    const EmbeddedFolder *migrations[SERVICE_COUNT] = {
        [SERVICE_MATCH] = &match_migrations,
        [SERVICE_AI] = &ai_migrations,
        [SERVICE_TRAINER] = &trainer_migrations,
    };
    int count = 0;
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        const char *path = region_format(region, "%s/%s.db", data, service_names[id]);
        if (access(path, F_OK) == 0) {
            copies[count++] = (ServiceCopy){service_names[id], migrations[id], path};
        }
    }
    return count;
}

static bool copy_folder(const char *data, const char *url, Region *region, Fault *fault)
{
    ServiceCopy copies[SERVICE_COUNT];
    int count = find_files(data, copies, region);
    if (count == 0) {
        return fault_set(fault, "", "Found no match.db, ai.db or trainer.db in %s. See --data.",
                         data);
    }
    if (!store_copy(copies, count, url, fault)) {
        return false;
    }
    for (const ServiceCopy *copy = copies; copy < copies + count; copy++) {
        printf("Copied %s: %" PRId64 " rows of %d tables.\n", copy->path, copy->rows, copy->tables);
    }
    return true;
}

int command_copy(int argc, char **argv)
{
    const char *data = "data";
    const char *url = NULL;
    const Setting rows[] = {
        {"data", "DIR", "The folder that holds match.db, ai.db and trainer.db", .text = &data},
        {"database", "URL", "The postgres:// database to fill, which must be empty", .text = &url},
        {0},
    };
    const CommandLine command = {
        .name = "fracas copy",
        .summary = "Copies all that the services keep in SQLite to PostgreSQL. Stop them first.",
        .groups = &(SettingGroup){"Options", rows},
        .group_count = 1,
    };
    SettingsOutcome outcome = settings_read(&command, argc, argv);
    if (outcome != SETTINGS_READ) {
        return outcome;
    }
    if (!url) {
        fputs("fracas copy: name the target with --database or FRACAS_DATABASE.\n", stderr);
        return SETTINGS_REFUSED;
    }
    Region region = {0};
    Fault fault;
    bool is_copied = copy_folder(data, url, &region, &fault);
    if (!is_copied) {
        fprintf(stderr, "fracas copy: %s\n", fault.detail);
    }
    region_free(&region);
    return is_copied ? EXIT_SUCCESS : EXIT_FAILURE;
}
