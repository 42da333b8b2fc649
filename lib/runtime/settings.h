/* A program's settings, from one table. The row "max-rooms" is the flag --max-rooms N (or
 * --max-rooms=N), the variable FRACAS_MAX_ROOMS, and a line of --help. A flag beats a variable,
 * and an empty variable counts as unset.
 *
 *     int port = 8080;
 *     const Setting rows[] = {
 *         {"port", "N", "The port to listen on", .integer = &port, .max = 65535},
 *         {0},
 *     };
 */
#pragma once

#include "base/basics.h"

typedef struct {
    const char *name;
    const char *placeholder; /* What --help calls the value. NULL for a toggle. */
    const char *help;

    /* Exactly one of these says where the value goes. What it holds beforehand is the default. */
    const char **text; /* Borrowed from the arguments or the environment. */
    int *integer;
    double *number;
    bool *toggle; /* --name, --no-name or --name=false */
    int *choice;  /* An index into `choices`. */

    double min; /* For an integer or a number, inclusive. */
    double max;
    const char *const *choices; /* Ends with NULL. */
    bool secret; /* A variable only, since every user of a machine can read a command line. */
} Setting;

typedef struct {
    const char *heading;
    const Setting *rows; /* Ends with {0}. May be NULL. */
} SettingGroup;

typedef struct {
    const char *name;    /* As "fracas verify". */
    const char *summary; /* A sentence for --help. */
    const SettingGroup *groups;
    size_t group_count;
    const char *operand_name; /* As "FILE", when the command needs one argument that is no flag. */
    const char **operand;     /* Where that goes. */
} CommandLine;

typedef enum {
    SETTINGS_READ = -1,    /* Carry on. Each other value is the status to exit with. */
    SETTINGS_ANSWERED = 0, /* --help or --version went to stdout. */
    SETTINGS_REFUSED = 2,  /* The reason went to stderr. */
} SettingsOutcome;

/* Reads the environment, and then the arguments after argv[0]. */
SettingsOutcome settings_read(const CommandLine *command, int argc, char **argv);
