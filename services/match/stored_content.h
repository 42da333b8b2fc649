/* The stored levels, kits and playlists that one request names, fetched so that a worker can then
 * read them. Brains are the AI service's; see brains.h. A zeroed StoredContent is empty and ready.
 */
#pragma once

#include "content/catalog.h"
#include "server/server.h"

enum {
    /* A level for each round, a kit and a brain for each team, and the match's own three. */
    MAX_WANTED_CONTENT = MAX_ROUNDS + 2 * MAX_TEAMS + 3
};

typedef struct {
    ContentKind kind;
    const char *name;
    const char *entry; /* NULL when nothing is stored under that name... */
    Fault *refusal;    /* ...and then this suggests another. */
} WantedContent;

typedef struct {
    WantedContent wanted[MAX_WANTED_CONTENT];
    int wanted_count;
    int fetched_count;
    Step *then;
    void *state;
} StoredContent;

/* Passes over NULL and the names of what is built in. The name is borrowed. */
void stored_content_want(StoredContent *stored, ContentKind kind, const char *name);

/* Fetches what has been wanted since the last time, and goes on to `then` on the loop: at once when
 * that is nothing. Call it last in a step. */
void stored_content_fetch(Request *request, StoredContent *stored, Step *then, void *state);

/* The same as part of a store job. What it reads goes in the region. */
void stored_content_read(StoredContent *stored, Database *database, Region *region);

/* What was fetched, and all that is built in. */
Catalog stored_content_catalog(const StoredContent *stored);

/* For a store job: the entry as it is stored. NULL with a fault that suggests a name. */
const char *stored_content_find(Database *database, ContentKind kind, const char *name,
                                Fault *fault);
