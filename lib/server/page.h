/* Lists, a page at a time. Each item has a key, such as its row number, that says where the list
 * resumes after it; clients see that only as an opaque cursor.
 *
 *     if (request_page(request, &filter_shape, &filter, &page)) {
 *         ... for up to page.limit + 1 items after page.after:
 *             if (page_add(&page, "%lld", number)) {
 *                 json_encode(page.writer, NULL, &item_shape, &item);
 *             }
 *         reply_page(&page);
 *     }
 */
#pragma once

#include "server/request.h"

typedef struct {
    int limit;
    const char *after;    /* The key of the last item on the page before. NULL on the first. */
    int64_t after_number; /* The integer that `after` starts with, or 0. */
    int64_t below;        /* The same for falling keys, and so INT64_MAX on the first page. */
    JsonWriter *writer;   /* Inside the array of items. */

    Request *request;
    int count;
    const char *last_key;
    bool has_more;
} Page;

/* Reads `limit` and `cursor` and, unless `filter_shape` is NULL, the rest of the query as
 * request_query does. Then it begins the reply. */
bool request_page(Request *request, const JsonShape *filter_shape, void *filter, Page *page);

/* True when the item fits and is to be written. One that does not shows that there are more. Call
 * it for a row that is then left out too, or the list would seem to end there. */
bool page_add(Page *page, const char *key_format, ...) PRINTF_LIKE(2, 3);

/* Completes the reply, unless a problem has replaced it. */
void reply_page(Page *page);
