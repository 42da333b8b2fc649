#include "support/unit.h"

#include "base/memory.h"
#include "json/parse.h"

static size_t allocated;

/* As glibc lays a block out: a word before it, in steps of 16 bytes, and 32 at least. */
static size_t footprint(size_t size)
{
    return size < 24 ? 32 : (size + 8 + 15) / 16 * 16;
}

static void *allocate(size_t size)
{
    max_align_t *block = memory_resize(NULL, 1, sizeof *block + size);
    memcpy(block, &size, sizeof size);
    allocated += footprint(size);
    return block + 1;
}

static void release(void *memory)
{
    max_align_t *block = (max_align_t *)memory - 1;
    size_t size;
    memcpy(&size, block, sizeof size);
    allocated -= footprint(size);
    free(block);
}

/* The count is just past a doubling of jansson's tables, where they are emptiest. */
static Buffer repeat(const char *item, bool as_members)
{
    Buffer text = {0};
    for (int i = 0; i < 1025; i++) {
        buffer_append_text(&text, i > 0 ? "," : as_members ? "{" : "[");
        if (as_members) {
            buffer_printf(&text, "\"%d\":", i);
        }
        buffer_append_text(&text, item);
    }
    buffer_append_text(&text, as_members ? "}" : "]");
    return text;
}

static void the_weight_covers_what_parsing_allocates(void **state)
{
    (void)state;
    static const char *const items[] = {
        "0",
        "0.5",
        "\"\"",
        "{}",
        "[]",
        "[0]",
        "[[[[]]]]",
        "{\"\":0}",
        "{\"\":{\"\":\"a\"}}",
        "\"a text that is longer than the least that malloc gives\"",
    };
    json_set_alloc_funcs(allocate, release);
    for (size_t i = 0; i < 2 * COUNT_OF(items); i++) {
        Buffer text = repeat(items[i / 2], i % 2);
        Fault fault;
        json_t *value = json_parse(buffer_bytes(&text), JSON_DEFAULT_DEPTH, &fault);
        assert_non_null(value);
        assert_in_range(json_weight(buffer_bytes(&text)), allocated, 2 * allocated);
        assert_true(allocated <= JSON_MOST_WEIGHT_A_BYTE * text.size);
        json_decref(value);
        buffer_free(&text);
    }
    json_set_alloc_funcs(malloc, free);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_weight_covers_what_parsing_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
