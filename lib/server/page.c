#include "server/page.h"

#include <sodium.h>
#include <stdarg.h>

#include "base/hash.h"
#include "base/little_endian.h"
#include "server/state.h"
#include "server/syntax.h"

enum {
    BASE64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING,
    CHECK_BYTES = 4,
};

typedef struct {
    int limit;
    const char *cursor;
} Paging;

static const JsonField paging_fields[] = {
    FIELD_INT(Paging, limit, RANGE(1, 1000), DEFAULT(50)),
    FIELD_TEXT(Paging, cursor),
};
static const JsonShape paging_shape = SHAPE(Paging, paging_fields);

/* A cursor is a check and then the key. The check catches one that is cut short or that came from
 * another list. It is no signature: a key is the client's input like any other. */
static void write_check(const Request *request, const char *key, uint8_t check[CHECK_BYTES])
{
    uint64_t hash = hash_text(hash_text(HASH_START, request->endpoint->route->path), key);
    little_endian_put(check, hash, CHECK_BYTES);
}

static const char *cursor_from_key(Request *request, const char *key)
{
    size_t size = CHECK_BYTES + strlen(key);
    uint8_t *bytes = region_alloc(&request->region, size, 1);
    write_check(request, key, bytes);
    memcpy(bytes + CHECK_BYTES, key, size - CHECK_BYTES);
    size_t capacity = sodium_base64_encoded_len(size, BASE64);
    return sodium_bin2base64(region_alloc(&request->region, capacity, 1), capacity, bytes, size,
                             BASE64);
}

static const char *key_from_cursor(Request *request, const char *cursor)
{
    size_t size = strlen(cursor);
    uint8_t *bytes = region_alloc(&request->region, CHECK_BYTES + size + 1, 1);
    if (sodium_base642bin(bytes, size, cursor, size, NULL, NULL, NULL, BASE64) != 0) {
        return NULL;
    }
    const char *key = (const char *)bytes + CHECK_BYTES;
    uint8_t check[CHECK_BYTES];
    write_check(request, key, check);
    bool is_text = syntax_is_text((Bytes){bytes + CHECK_BYTES, strlen(key)});
    return is_text && memcmp(check, bytes, CHECK_BYTES) == 0 ? key : NULL;
}

bool request_page(Request *request, const JsonShape *filter_shape, void *filter, Page *page)
{
    Paging paging = {0};
    const QueryPart parts[] = {{&paging_shape, &paging}, {filter_shape, filter}};
    if (!query_decode(request, parts, filter_shape ? 2 : 1)) {
        return false;
    }
    *page = (Page){.limit = paging.limit, .below = INT64_MAX, .request = request};
    if (paging.cursor) {
        page->after = key_from_cursor(request, paging.cursor);
        if (!page->after) {
            return reply_bad_parameter(request, "cursor",
                                       "This is not a cursor of this list. Pass on the \"next\" of "
                                       "the page before, unchanged.");
        }
        page->after_number = strtoll(page->after, NULL, 10);
        page->below = page->after_number;
    }
    page->writer = reply_json(request, 200);
    json_begin_object(page->writer, NULL);
    json_begin_array(page->writer, "items");
    return true;
}

bool page_add(Page *page, const char *key_format, ...)
{
    if (page->count == page->limit) {
        page->has_more = true;
        return false;
    }
    if (++page->count == page->limit) {
        va_list arguments;
        va_start(arguments, key_format);
        page->last_key = region_vformat(&page->request->region, key_format, arguments);
        va_end(arguments);
    }
    return true;
}

void reply_page(Page *page)
{
    if (request_failed(page->request)) {
        return;
    }
    json_end_array(page->writer);
    json_write_text(page->writer, "next",
                    page->has_more ? cursor_from_key(page->request, page->last_key) : NULL);
    json_end_object(page->writer);
}
