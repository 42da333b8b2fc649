#include "server/ladder_page.h"

#include <stdlib.h>

bool ladder_require(Request *request, const Ladder *ladder, const char *player, LadderEntry *entry)
{
    return ladder_find(ladder, player, entry) ||
           reply_problem(request, 404, "The player \"%s\" has no entry on this board.", player);
}

static LadderPlace place_after(const Page *page)
{
    const char *demerit = page->after + strcspn(page->after, " ");
    return (LadderPlace){strtod(demerit, NULL), page->after_number};
}

bool ladder_page_read(Page *page, const Ladder *ladder, const char *around, LadderEntries *items)
{
    LadderEntry middle;
    if (page->after) {
        LadderPlace place = place_after(page);
        *items = ladder_read(ladder, &place, page->limit + 1);
    } else if (!around) {
        *items = ladder_read(ladder, NULL, page->limit + 1);
    } else if (ladder_require(page->request, ladder, around, &middle)) {
        *items = ladder_read_around(ladder, &middle, page->limit);
    } else {
        return false;
    }
    for (int i = 0; i < items->count; i++) {
        LadderPlace place = items->entries[i].place;
        page_add(page, "%lld %a", (long long)place.arrival, place.demerit);
    }
    items->count = page->count;
    return true;
}

void ladder_write_entry_members(JsonWriter *writer, const LadderEntry *entry)
{
    json_write_text(writer, "player", entry->player);
    json_write_double(writer, "score", entry->score);
    json_write_int(writer, "rank", entry->rank);
    json_write_time(writer, "reached_at", entry->reached_at);
}
