#include "content/round_type.h"
#include "handlers.h"

void list_round_types(Request *request)
{
    Page page;
    if (!request_page(request, NULL, NULL, &page)) {
        return;
    }
    for (int i = 0; i < round_type_count; i++) {
        if (i >= page.after_number && page_add(&page, "%d", i + 1)) {
            round_type_write(page.writer, NULL, round_types[i]);
        }
    }
    reply_page(&page);
}
