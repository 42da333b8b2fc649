#include "server/cluster/state.h"

void numbers_add(NumberTable *table, Numbered *item)
{
    LIST_INSERT_HEAD(&table->buckets[item->number % NUMBER_BUCKETS], item, link);
}

void numbers_remove(Numbered *item)
{
    LIST_REMOVE(item, link);
}

void *numbers_find(const NumberTable *table, uint64_t number)
{
    Numbered *item = LIST_FIRST(&table->buckets[number % NUMBER_BUCKETS]);
    while (item && item->number != number) {
        item = LIST_NEXT(item, link);
    }
    return item;
}

void numbers_clear(NumberTable *table, void (*remove)(void *item))
{
    for (int i = 0; i < NUMBER_BUCKETS; i++) {
        while (!LIST_EMPTY(&table->buckets[i])) {
            remove(LIST_FIRST(&table->buckets[i]));
        }
    }
}
