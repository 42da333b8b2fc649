/* fracas verify FILE: runs a replay again, with no service. */
#include "content/verify.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "file.h"
#include "runtime/settings.h"

enum {
    MAX_FILE_BYTES = 1024 * 1024 * 1024,
    EXIT_NOT_VERIFIED = 1,
    EXIT_NOT_RUN = 2,
};

static bool read_replay(const char *path, Buffer *contents, Fault *fault)
{
    return file_read(path, MAX_FILE_BYTES, contents, fault) &&
           (contents->size <= MAX_FILE_BYTES ||
            fault_set(fault, "", "This is not a Fracas replay: it is larger than 1 GiB."));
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
    bool has_run = read_replay(path, &contents, &fault) &&
                   verify_replay_file(buffer_bytes(&contents), &verification, &fault);
    buffer_free(&contents);
    if (!has_run) {
        fprintf(stderr, "fracas verify: %s: %s\n", path, fault.detail);
        return EXIT_NOT_RUN;
    }
    return report(&verification);
}
