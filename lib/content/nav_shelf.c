#include "content/nav_shelf.h"

#include <pthread.h>
#include <sys/queue.h>

#include "base/buffer.h"
#include "base/hash.h"
#include "base/memory.h"

/* All that a Nav is made from. */
typedef struct {
    Buffer bytes;
    uint64_t hash;
} Key;

typedef struct Entry {
    Key key;
    const Nav *nav;
    int borrowers;
    Region region;
    TAILQ_ENTRY(Entry) link;
} Entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* The one that was given back last comes last. */
static TAILQ_HEAD(, Entry) entries = TAILQ_HEAD_INITIALIZER(entries);
static int idle_count;

static Key key_of(const Space *space, float agent_radius)
{
    Key key = {0};
    float head[] = {space_size(space).x, space_size(space).y, agent_radius};
    buffer_append(&key.bytes, head, sizeof head);
    for (int i = 0; i < space_collider_count(space); i++) {
        Shape shape = collider_footprint(space_collider(space, i));
        buffer_append(&key.bytes, &shape,
                      offsetof(Shape, points) + (size_t)shape.point_count * sizeof(Vec2));
    }
    key.hash = hash_bytes(HASH_START, key.bytes.data, key.bytes.size);
    return key;
}

static bool is_same(const Key *a, const Key *b)
{
    return a->hash == b->hash && bytes_equal(buffer_bytes(&a->bytes), buffer_bytes(&b->bytes));
}

static void destroy(Entry *entry)
{
    if (entry) {
        buffer_free(&entry->key.bytes);
        region_free(&entry->region);
        free(entry);
    }
}

/* Lends the entry that has this one's key. Failing that it shelves and lends this one, if it has
 * its Nav, and otherwise gives NULL. */
static Entry *lend(Entry *wanted)
{
    pthread_mutex_lock(&lock);
    Entry *entry = TAILQ_FIRST(&entries);
    while (entry && !is_same(&entry->key, &wanted->key)) {
        entry = TAILQ_NEXT(entry, link);
    }
    if (entry) {
        idle_count -= entry->borrowers++ == 0;
    } else if (wanted->nav) {
        entry = wanted;
        entry->borrowers = 1;
        TAILQ_INSERT_TAIL(&entries, entry, link);
    }
    pthread_mutex_unlock(&lock);
    return entry;
}

static const Nav *borrow(const Space *space, float agent_radius)
{
    Entry *wanted = NEW(Entry);
    wanted->key = key_of(space, agent_radius);
    Entry *entry = lend(wanted);
    if (!entry) {
        /* Without the lock, which the loop must not wait for. Another thread may finish first. */
        wanted->nav = nav_create(space, agent_radius, NAV_CELL_SIZE, &wanted->region);
        entry = lend(wanted);
    }
    if (entry != wanted) {
        destroy(wanted);
    }
    return entry->nav;
}

/* With the lock held. NULL while there is room for all. */
static Entry *take_longest_idle(void)
{
    if (idle_count <= NAV_SHELF_IDLE) {
        return NULL;
    }
    Entry *entry = TAILQ_FIRST(&entries);
    while (entry->borrowers > 0) {
        entry = TAILQ_NEXT(entry, link);
    }
    TAILQ_REMOVE(&entries, entry, link);
    idle_count--;
    return entry;
}

static void give_back(const Nav *nav)
{
    if (!nav) {
        return;
    }
    pthread_mutex_lock(&lock);
    Entry *entry = TAILQ_FIRST(&entries);
    while (entry->nav != nav) {
        entry = TAILQ_NEXT(entry, link);
    }
    if (--entry->borrowers == 0) {
        TAILQ_REMOVE(&entries, entry, link);
        TAILQ_INSERT_TAIL(&entries, entry, link);
        idle_count++;
    }
    Entry *unwanted = take_longest_idle();
    pthread_mutex_unlock(&lock);
    destroy(unwanted);
}

const NavShelf nav_shelf = {borrow, give_back};
