#include "runtime/log.h"

#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "base/unicode.h"
#include "runtime/clock.h"
#include "json/writer.h"

enum {
    TEXT_SIZE = 512 /* Keeps a line short enough for a pipe to take it whole. */
};

const char *const log_level_names[] = {"debug", "info", "warning", "error", NULL};
const char *const log_format_names[] = {"auto", "json", "text", NULL};

static struct {
    const char *service;
    LogLevel level;
    bool as_text;
    pthread_mutex_t lock;
    int64_t dropped_lines;
} output = {"fracas", LOG_LEVEL_INFO, .lock = PTHREAD_MUTEX_INITIALIZER};

void log_configure(const char *service, LogLevel level, LogFormat format)
{
    output.service = service;
    output.level = level;
    output.as_text =
        format == LOG_FORMAT_TEXT || (format == LOG_FORMAT_AUTO && isatty(STDERR_FILENO));
}

bool log_is_on(LogLevel level)
{
    return level >= output.level;
}

/* JSON leaves DEL, the C1 controls and Unicode's own line breaks unescaped, but a terminal obeys
 * them, and some readers of logs start a new line there. */
static void mask_controls(char *text)
{
    for (char *at = text; *at; at++) {
        if (strncmp(at, "\u2028", 3) == 0 || strncmp(at, "\u2029", 3) == 0) {
            memset(at, '?', 3);
        } else if ((uint8_t)*at >= ' ') {
            memset(at, '?', unicode_control_size(at));
        }
    }
}

static void write_value(JsonWriter *writer, const char *key, const LogField *field)
{
    if (field->is_number) {
        json_write_double(writer, key, field->number);
    } else {
        char text[TEXT_SIZE];
        text_copy(text, sizeof text, field->text);
        mask_controls(text);
        json_write_text(writer, key, text);
    }
}

static void format_json(Buffer *line, LogLevel level, const char *message, const LogField *fields)
{
    JsonWriter writer = {.buffer = line};
    json_begin_object(&writer, NULL);
    json_write_time(&writer, "time", clock_unix_milliseconds());
    json_write_text(&writer, "level", log_level_names[level]);
    json_write_text(&writer, "service", output.service);
    json_write_text(&writer, "message", message);
    for (const LogField *field = fields; field->key; field++) {
        if (field->is_number || field->text) {
            write_value(&writer, field->key, field);
        }
    }
    json_end_object(&writer);
}

static bool needs_quotes(const char *text)
{
    size_t size = 0;
    while (text[size] > ' ' && text[size] <= '~' && text[size] != '"') {
        size++;
    }
    return text[size] != '\0' || size == 0 || size >= TEXT_SIZE;
}

static void format_text(Buffer *line, LogLevel level, const char *message, const LogField *fields)
{
    time_t seconds = clock_unix_milliseconds() / 1000;
    struct tm now;
    localtime_r(&seconds, &now);
    buffer_printf(line, "%02d:%02d:%02d %-7s %-7s %s", now.tm_hour, now.tm_min, now.tm_sec,
                  log_level_names[level], output.service, message);
    for (const LogField *field = fields; field->key; field++) {
        if (field->text && !needs_quotes(field->text)) {
            buffer_printf(line, " %s=%s", field->key, field->text);
        } else if (field->is_number || field->text) {
            buffer_printf(line, " %s=", field->key);
            write_value(&(JsonWriter){.buffer = line}, NULL, field);
        }
    }
}

static void format_line(Buffer *line, LogLevel level, const char *message, const LogField *fields)
{
    if (output.as_text) {
        format_text(line, level, message, fields);
    } else {
        format_json(line, level, message, fields);
    }
    buffer_append_byte(line, '\n');
}

static bool write_without_waiting(Bytes lines)
{
    struct pollfd target = {.fd = STDERR_FILENO, .events = POLLOUT};
    return poll(&target, 1, 0) == 1 && write(STDERR_FILENO, lines.data, lines.size) > 0;
}

void log_write(LogLevel level, const char *message, const LogField *fields)
{
    if (!log_is_on(level)) {
        return;
    }
    Buffer lines = {0};
    pthread_mutex_lock(&output.lock);
    if (output.dropped_lines > 0) {
        const LogField count[] = {LOG_NUMBER("count", output.dropped_lines), {0}};
        format_line(&lines, LOG_LEVEL_WARNING, "log lines were dropped", count);
    }
    format_line(&lines, level, message, fields);
    bool written = write_without_waiting(buffer_bytes(&lines));
    output.dropped_lines = written ? 0 : output.dropped_lines + 1;
    pthread_mutex_unlock(&output.lock);
    buffer_free(&lines);
}
