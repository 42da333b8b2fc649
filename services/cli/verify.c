/* fracas verify FILE: runs a replay again, with no service. */
#include "content/verify.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "runtime/settings.h"

enum {
    CHUNK_BYTES = 64 * 1024,
    MAX_FILE_BYTES = 1024 * 1024 * 1024,
    EXIT_NOT_VERIFIED = 1,
    EXIT_NOT_RUN = 2,
};

static bool read_file(const char *path, Buffer *contents, Fault *fault)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fault_set(fault, "", "%s.", strerror(errno));
    }
    while (!feof(file) && !ferror(file) && contents->size <= MAX_FILE_BYTES) {
        uint8_t *place = buffer_reserve(contents, CHUNK_BYTES);
        contents->size += fread(place, 1, CHUNK_BYTES, file);
    }
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (error) {
        return fault_set(fault, "", "%s.", strerror(error));
    }
    return contents->size <= MAX_FILE_BYTES ||
           fault_set(fault, "", "This is not a Fracas replay: it is larger than 1 GiB.");
}

static int report(const Verification *verification)
{
    const Verdict *verdict = &verification->verdict;
    if (!verdict->problem) {
        printf("%016" PRIx64 " verified\n", verdict->hash);
        return EXIT_SUCCESS;
    }
    printf("%016" PRIx64 " not verified: %s The file records %016" PRIx64 ".\n", verdict->hash,
           verdict->problem, verification->recorded_hash);
    return EXIT_NOT_VERIFIED;
}

int command_verify(int argc, char **argv)
{
    const char *path = NULL;
    const CommandLine command = {
        .name = "fracas verify",
        .summary = "Runs a replay again, and prints its hash and whether the file agrees.",
        .operand_name = "FILE",
        .operand = &path,
    };
    SettingsOutcome outcome = settings_read(&command, argc, argv);
    if (outcome != SETTINGS_READ) {
        return outcome;
    }
    Buffer contents = {0};
    Verification verification;
    Fault fault;
    bool has_run = read_file(path, &contents, &fault) &&
                   verify_replay_file(buffer_bytes(&contents), &verification, &fault);
    buffer_free(&contents);
    if (!has_run) {
        fprintf(stderr, "fracas verify: %s: %s\n", path, fault.detail);
        return EXIT_NOT_RUN;
    }
    return report(&verification);
}
