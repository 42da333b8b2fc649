/* A list of rooms, from every replica. Each gives the newest page of its own, and the replica that
 * was asked keeps the newest of them all. */
#include <inttypes.h>

#include "server/cluster/state.h"

typedef struct Entry {
    uint64_t serial;
    Bytes json;
    struct Entry *next;
} Entry;

typedef struct {
    Entry *entries; /* Newest first. */
    char last_asked[ID_SIZE];
} Gathering;

/* One more than fits, to show whether there are more. */
static void write_own_part(Request *request, const RoomKind *kind, RoomItemWriter *write,
                           const Page *page, Buffer *out)
{
    Buffer json = {0};
    Room *room = room_first(request->server, kind);
    for (int count = 0; room && count <= page->limit; room = room_next(room)) {
        if (!page->after || room->serial < page->after_number) {
            json.size = 0;
            write(&(JsonWriter){.buffer = &json}, request, room);
            put_number(out, (uint64_t)room->serial);
            put_bytes(out, buffer_bytes(&json));
            count++;
        }
    }
    buffer_free(&json);
}

static void reply_merged(Request *request, const Gathering *gathering)
{
    Page page;
    request_page(request, NULL, NULL, &page);
    const Entry *entry = gathering->entries;
    for (; entry && page_add(&page, "%" PRIu64, entry->serial); entry = entry->next) {
        json_write_raw(page.writer, NULL, entry->json);
    }
    reply_page(&page);
}

/* The request's reply is one replica's part. */
static void merge_part(Request *request, void *state)
{
    Gathering *gathering = state;
    Entry **place = &gathering->entries;
    for (Message part = {buffer_bytes(&request->reply.body)}; part.unread.size > 0;) {
        uint64_t serial = take_number(&part);
        Bytes json = take_bytes(&part);
        while (*place && (*place)->serial > serial) {
            place = &(*place)->next;
        }
        char *copy = region_format(&request->region, "%.*s", (int)json.size, json.data);
        Entry *entry = REQUEST_NEW(request, Entry);
        *entry = (Entry){serial, {(const uint8_t *)copy, json.size}, *place};
        *place = entry;
    }
    if (!request->server->cluster ||
        !routing_ask_next(request, gathering->last_asked, merge_part, gathering)) {
        reply_merged(request, gathering);
    }
}

void reply_rooms(Request *request, const RoomKind *kind, RoomItemWriter *write)
{
    Page page;
    if (!request_page(request, NULL, NULL, &page)) {
        return;
    }
    write_own_part(request, kind, write, &page, reply_bytes(request, 200, NULL));
    if (!request->visit) {
        merge_part(request, REQUEST_NEW(request, Gathering));
    }
}
