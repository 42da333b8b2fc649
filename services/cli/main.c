/* The `fracas` command. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "commands.h"
#include "load.h"
#include "runtime/output.h"
#include "runtime/settings.h"

enum {
    EXIT_OUTPUT_LOST = 2
};

static const struct {
    const char *name;
    const char *summary;
    int (*run)(int argc, char **argv);
    bool prints_result; /* Otherwise its work is done even if what it prints is lost. */
} commands[] = {
    {"up", "Run the match, AI and trainer services", command_up},
    {"discover", "List the servers nearby, and their open matches", command_discover, true},
    {"copy", "Copy the SQLite databases to PostgreSQL", command_copy},
    {"verify", "Run a replay again, and confirm its hash", command_verify, true},
    {"load", "Put a scenario's load on running services, and measure them", command_load, true},
};

static void print_help(FILE *output)
{
    fputs("Usage: fracas COMMAND [OPTIONS]\n\nA backend for round-based action games.\n\n", output);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(output, "  %-10s %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nfracas COMMAND --help lists a command's options, and fracas --version the version.\n",
          output);
}

static int after_printing(int status)
{
    return output_flush("fracas") ? status : EXIT_OUTPUT_LOST;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return SETTINGS_REFUSED;
    }
    const char *given = argv[1];
    if (strcmp(given, "--help") == 0 || strcmp(given, "-h") == 0 || strcmp(given, "help") == 0) {
        print_help(stdout);
        return after_printing(EXIT_SUCCESS);
    }
    if (strcmp(given, "--version") == 0) {
        puts("fracas " FRACAS_VERSION);
        return after_printing(EXIT_SUCCESS);
    }

    NearestName nearest = {.given = given};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(given, commands[i].name) == 0) {
            int status = commands[i].run(argc - 1, argv + 1);
            return commands[i].prints_result ? after_printing(status) : status;
        }
        nearest_name_offer(&nearest, commands[i].name);
    }
    fprintf(stderr, "fracas: there is no command \"%s\". %s \"%s\"? See fracas --help.\n", given,
            nearest_name_question(&nearest), nearest.best);
    return SETTINGS_REFUSED;
}
