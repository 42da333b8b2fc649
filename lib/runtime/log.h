/* Structured logs on stderr, from any thread. A message is fixed text, and what varies is a field:
 *
 *     log_info("match finished", LOG_TEXT("match", id), LOG_NUMBER("rounds", 3));
 *
 * Never log a key, a token, a ticket or a query string. Logging never waits: while stderr is full,
 * lines are dropped, and the next one that fits says how many. */
#pragma once

#include "base/basics.h"

typedef enum {
    LOG_LEVEL_DEBUG,
    LOG_LEVEL_INFO,
    LOG_LEVEL_WARNING,
    LOG_LEVEL_ERROR,
} LogLevel;

typedef enum {
    LOG_FORMAT_AUTO, /* Text on a terminal, and otherwise JSON. */
    LOG_FORMAT_JSON,
    LOG_FORMAT_TEXT,
} LogFormat;

/* Each ends with NULL, as a setting's choices do. */
extern const char *const log_level_names[];
extern const char *const log_format_names[];

/* Call it before any other thread starts. `service` is borrowed. */
void log_configure(const char *service, LogLevel level, LogFormat format);

bool log_is_on(LogLevel level);

typedef struct {
    const char *key;
    bool is_number;
    const char *text; /* NULL leaves the field out. Long text is cut. */
    double number;
} LogField;

#define LOG_TEXT(name, value) ((LogField){.key = (name), .text = (value)})
#define LOG_NUMBER(name, value) ((LogField){.key = (name), .is_number = true, .number = (value)})

/* `fields` ends with a zeroed one. */
void log_write(LogLevel level, const char *message, const LogField *fields);

#define LOG_FIELDS(level, message, ...) log_write(level, message, (const LogField[]){__VA_ARGS__})
#define log_at(level, ...) LOG_FIELDS(level, __VA_ARGS__, {0})
#define log_debug(...) log_at(LOG_LEVEL_DEBUG, __VA_ARGS__)
#define log_info(...) log_at(LOG_LEVEL_INFO, __VA_ARGS__)
#define log_warning(...) log_at(LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_error(...) log_at(LOG_LEVEL_ERROR, __VA_ARGS__)
