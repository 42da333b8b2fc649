#include "content/catalog.h"
#include "handlers.h"

static const JsonField summary_fields[] = {
    FIELD_TEXT(Level, name),  FIELD_TEXT(Level, title), FIELD_TEXT(Level, description),
    FIELD_TEXT(Level, theme), FIELD_VEC2(Level, size),
};
static const JsonShape summary_shape = SHAPE(Level, summary_fields);

void list_levels(Request *request)
{
    Page page;
    if (!request_page(request, NULL, NULL, &page)) {
        return;
    }
    ContentList levels = catalog_builtins(CONTENT_LEVEL);
    for (int i = 0; i < levels.count; i++) {
        const Content *level = levels.items[i];
        if ((!page.after || strcmp(level->name, page.after) > 0) &&
            page_add(&page, "%s", level->name)) {
            json_encode(page.writer, NULL, &summary_shape, &level->level);
        }
    }
    reply_page(&page);
}

void show_level(Request *request)
{
    Fault fault;
    const Content *level =
        catalog_find(builtin_catalog, CONTENT_LEVEL, request_parameter(request, "name"),
                     request_region(request), &fault);
    if (level) {
        json_write_raw(reply_json(request, 200), NULL, level->document);
    } else {
        reply_problem(request, 404, "%s", fault.detail);
    }
}
