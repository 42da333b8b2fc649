#include "runtime/settings.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/fault.h"
#include "base/text.h"
#include "runtime/output.h"

enum {
    NAME_SIZE = 96,
    HELP_COLUMN = 32,
};

/* The rows of all groups in turn. NULL after the last. */
static const Setting *setting_at(const CommandLine *command, size_t index)
{
    for (size_t group = 0; group < command->group_count; group++) {
        for (const Setting *row = command->groups[group].rows; row && row->name; row++) {
            if (index-- == 0) {
                return row;
            }
        }
    }
    return NULL;
}

static const Setting *find_setting(const CommandLine *command, const char *name)
{
    const Setting *row;
    for (size_t i = 0; (row = setting_at(command, i)); i++) {
        if (text_same_name(row->name, name)) {
            break;
        }
    }
    return row;
}

static void name_variable(const Setting *row, char variable[NAME_SIZE])
{
    snprintf(variable, NAME_SIZE, "FRACAS_%s", row->name);
    for (char *letter = variable; *letter; letter++) {
        *letter = *letter == '-' ? '_' : (char)toupper((unsigned char)*letter);
    }
}

static bool parse_number(const Setting *row, const char *text)
{
    char *end;
    double value = strtod(text, &end);
    bool in_range = value >= row->min && value <= row->max;
    if (end == text || *end || !in_range || (row->integer && value != floor(value))) {
        return false;
    }
    if (row->integer) {
        *row->integer = (int)value;
    } else {
        *row->number = value;
    }
    return true;
}

static bool parse_choice(const char *const *choices, const char *text, int *index)
{
    for (int i = 0; choices[i]; i++) {
        if (text_same_name(choices[i], text)) {
            *index = i;
            return true;
        }
    }
    return false;
}

static bool parse_value(const Setting *row, const char *text)
{
    static const char *const no_and_yes[] = {"false", "true", "0",  "1", "no",
                                             "yes",   "off",  "on", NULL};
    if (row->text) {
        *row->text = text;
        return *text != '\0';
    }
    if (row->toggle) {
        int index = 0;
        bool known = parse_choice(no_and_yes, text, &index);
        *row->toggle = index % 2 == 1;
        return known;
    }
    return row->choice ? parse_choice(row->choices, text, row->choice) : parse_number(row, text);
}

static void describe_values(const Setting *row, Buffer *out)
{
    if (row->text) {
        buffer_append_text(out, "some text");
    } else if (row->toggle) {
        buffer_append_text(out, "true or false");
    } else if (row->choice) {
        for (int i = 0; row->choices[i]; i++) {
            const char *joint = row->choices[i + 1] ? ", " : " or ";
            buffer_printf(out, "%s%s", i > 0 ? joint : "", row->choices[i]);
        }
    } else {
        buffer_printf(out, "a %snumber from %.15g to %.15g", row->integer ? "whole " : "", row->min,
                      row->max);
    }
}

/* `source` is the flag or the variable, as its user wrote it. */
static bool assign(const Setting *row, const char *source, const char *text, Fault *fault)
{
    if (parse_value(row, text)) {
        return true;
    }
    Buffer values = {0};
    describe_values(row, &values);
    fault_set(fault, "", "%s must be %s, not \"%s\".", source, buffer_text(&values), text);
    buffer_free(&values);
    return false;
}

static bool read_environment(const CommandLine *command, Fault *fault)
{
    const Setting *row;
    for (size_t i = 0; (row = setting_at(command, i)); i++) {
        char variable[NAME_SIZE];
        name_variable(row, variable);
        const char *text = getenv(variable);
        if (text && *text && !assign(row, variable, text, fault)) {
            return false;
        }
    }
    return true;
}

static bool refuse_unknown(const CommandLine *command, const char *flag, Fault *fault)
{
    NearestName nearest = {.given = flag + strspn(flag, "-")};
    nearest_name_offer(&nearest, "help");
    nearest_name_offer(&nearest, "version");
    const Setting *row;
    for (size_t i = 0; (row = setting_at(command, i)); i++) {
        if (!row->secret) {
            nearest_name_offer(&nearest, row->name);
        }
    }
    return fault_set(fault, "", "There is no flag %s. %s --%s?", flag,
                     nearest_name_question(&nearest), nearest.best);
}

/* Reads the flag at **cursor, and moves the cursor on when the next argument is its value. */
static bool read_flag(const CommandLine *command, char ***cursor, char **end, Fault *fault)
{
    const char *argument = **cursor;
    const char *equals = strchr(argument, '=');
    const char *value = equals ? equals + 1 : NULL;
    char flag[NAME_SIZE];
    snprintf(flag, sizeof flag, "%.*s", (int)strcspn(argument, "="), argument);

    const Setting *row = flag[1] == '-' ? find_setting(command, flag + 2) : NULL;
    if (!row && !value && text_starts_with(flag, "--no-")) {
        row = find_setting(command, flag + 5);
        row = row && row->toggle ? row : NULL;
        value = "false";
    }
    if (!row) {
        return refuse_unknown(command, flag, fault);
    }
    if (row->secret) {
        char variable[NAME_SIZE];
        name_variable(row, variable);
        return fault_set(fault, "", "Other users can read a command line. Set %s in place of %s.",
                         variable, flag);
    }
    if (!value && row->toggle) {
        value = "true";
    } else if (!value) {
        if (*cursor + 1 == end || text_starts_with((*cursor)[1], "--")) {
            return fault_set(fault, "", "%s needs a value: %s %s.", flag, flag, row->placeholder);
        }
        value = *++*cursor;
    }
    return assign(row, flag, value, fault);
}

static bool read_arguments(const CommandLine *command, char **cursor, char **end, Fault *fault)
{
    bool wants_operand = command->operand != NULL;
    for (; cursor < end; cursor++) {
        if ((*cursor)[0] == '-' && (*cursor)[1] != '\0') {
            if (!read_flag(command, &cursor, end, fault)) {
                return false;
            }
        } else if (wants_operand) {
            *command->operand = *cursor;
            wants_operand = false;
        } else {
            return fault_set(fault, "", "\"%s\" is neither a flag nor a flag's value.", *cursor);
        }
    }
    return !wants_operand || fault_set(fault, "", "%s is missing.", command->operand_name);
}

static void print_default(const Setting *row)
{
    if (row->text && *row->text) {
        printf(" [%s]", *row->text);
    } else if (row->integer || row->number) {
        printf(" [%.15g]", row->integer ? *row->integer : *row->number);
    } else if (row->choice) {
        printf(" [%s]", row->choices[*row->choice]);
    } else if (row->toggle && *row->toggle) {
        printf(" [on; --no-%s turns it off]", row->name);
    }
}

static void print_row(const Setting *row)
{
    char variable[NAME_SIZE];
    name_variable(row, variable);
    int width = row->secret ? printf("  %s=%s", variable, row->placeholder)
                            : printf("  --%s %s", row->name, row->toggle ? "" : row->placeholder);
    printf("%*s%s", max_int(HELP_COLUMN - width, 2), "", row->help);
    print_default(row);
    printf("\n");
}

static void print_help(const CommandLine *command)
{
    printf("Usage: %s [FLAGS]%s%s\n\n%s\n", command->name, command->operand ? " " : "",
           command->operand ? command->operand_name : "", command->summary);
    for (size_t i = 0; i < command->group_count; i++) {
        const SettingGroup *group = &command->groups[i];
        if (group->rows) {
            printf("\n%s:\n", group->heading);
        }
        for (const Setting *row = group->rows; row && row->name; row++) {
            print_row(row);
        }
    }
    printf("\n%-*sShow this page\n", HELP_COLUMN, "  --help");
    printf("%-*sShow the version\n", HELP_COLUMN, "  --version");
    printf("\nDefaults are in brackets. A flag such as --a-name is also the variable "
           "FRACAS_A_NAME.\n");
}

static SettingsOutcome finish_answer(const CommandLine *command)
{
    return output_flush(command->name) ? SETTINGS_ANSWERED : SETTINGS_REFUSED;
}

SettingsOutcome settings_read(const CommandLine *command, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(command);
            return finish_answer(command);
        }
        if (strcmp(argv[i], "--version") == 0) {
            printf("%s %s\n", command->name, FRACAS_VERSION);
            return finish_answer(command);
        }
    }
    Fault fault;
    if (read_environment(command, &fault) &&
        read_arguments(command, argv + 1, argv + argc, &fault)) {
        return SETTINGS_READ;
    }
    fprintf(stderr, "%s: %s\nSee %s --help.\n", command->name, fault.detail, command->name);
    return SETTINGS_REFUSED;
}
