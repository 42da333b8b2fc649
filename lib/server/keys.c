#include "server/keys.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

bool keys_read_file(const char *path, char text[KEY_FILE_SIZE])
{
    FILE *file = fopen(path, "re");
    if (!file) {
        return false;
    }
    size_t size = fread(text, 1, KEY_FILE_SIZE - 1, file);
    text[size] = '\0';
    int error = ferror(file) ? errno : size == KEY_FILE_SIZE - 1 ? EFBIG : 0;
    fclose(file);
    errno = error;
    return error == 0;
}

Bytes keys_trim(const char *start, size_t size)
{
    if (size >= 3 && memcmp(start, "\xEF\xBB\xBF", 3) == 0) {
        return keys_trim(start + 3, size - 3);
    }
    while (size > 0 && isspace((unsigned char)*start)) {
        start++;
        size--;
    }
    while (size > 0 && isspace((unsigned char)start[size - 1])) {
        size--;
    }
    return (Bytes){(const uint8_t *)start, size};
}

Bytes keys_take(const char **lines)
{
    Bytes key = {0};
    while (key.size == 0 && **lines) {
        size_t size = strcspn(*lines, "\n");
        key = keys_trim(*lines, size);
        *lines += size + strspn(*lines + size, "\n");
    }
    return key;
}
