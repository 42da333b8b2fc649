#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Names are compared by this many bytes at most, which bounds the cost of a suggestion. */
enum {
    COMPARED_BYTES = 48
};

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

void text_copy(char *destination, size_t capacity, const char *source)
{
    assert(capacity > 0);
    size_t length = strnlen(source, capacity - 1);
    while (length > 0 && continues_character(source[length])) {
        length--;
    }
    memmove(destination, source, length);
    destination[length] = '\0';
}

static int folded(char byte)
{
    if (byte == '-' || byte == ' ') {
        return '_';
    }
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : (unsigned char)byte;
}

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_same_name(const char *a, const char *b)
{
    while (*a && folded(*a) == folded(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void text_sort_named(void *items, int count, size_t item_size)
{
    if (count > 1) {
        qsort(items, count, item_size, compare_names);
    }
}

int64_t text_to_number(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= 18 && !text[digits] ? strtoll(text, NULL, 10) : -1;
}

/* Insertions, deletions, replacements and swaps of neighbours that turn one name into the other. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int replaced = cost[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            cost[i][j] = min_int(replaced, min_int(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1])) {
                cost[i][j] = min_int(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

void nearest_name_offer(NearestName *nearest, const char *known)
{
    int given_length = (int)strnlen(nearest->given, COMPARED_BYTES);
    int known_length = (int)strnlen(known, COMPARED_BYTES);
    int distance = 2 * edit_distance(nearest->given, given_length, known, known_length);
    /* A part of a name, as "pig" is of "glitter_pig", counts between one edit and two. */
    if (given_length >= 3 && strcasestr(known, nearest->given)) {
        distance = min_int(distance, 3);
    }
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = known;
        nearest->distance = distance;
    }
}

const char *nearest_name_question(const NearestName *nearest)
{
    /* A slip changes about one letter in three at most. */
    int edits = nearest->distance / 2;
    int length = (int)strnlen(nearest->given, COMPARED_BYTES);
    return edits <= max_int(1, (length + 1) / 3) ? "Did you mean"
                                                 : "Nothing known is close. Did you mean";
}
