/* The stored kits that one request names, fetched so that a worker can then read them. A zeroed
 * StoredKits is empty and ready. */
#pragma once

#include "content/catalog.h"
#include "rounds/lineup.h"
#include "server/server.h"

typedef struct {
    const char *name;
    const char *document; /* NULL when there is no such kit. */
} WantedKit;

typedef struct {
    WantedKit wanted[MAX_TEAMS + 1];
    int wanted_count;
    const char **known_names; /* For a suggestion, when one was not found. */
    int known_count;
    Step *then;
    void *state;
} StoredKits;

/* Passes over NULL and the names of built-in kits. The name is borrowed. */
void stored_kits_want(StoredKits *kits, const char *name);

/* Goes on to `then` on the loop, at once when nothing is wanted. Call it last in a step. */
void stored_kits_fetch(Request *request, StoredKits *kits, Step *then, void *state);

/* The text of a kit that was wanted. Empty, with a fault that suggests a name, when there is none.
 */
Bytes stored_kits_document(const StoredKits *kits, const char *name, Fault *fault);

/* The fetched kits, and all that is built in. */
Catalog stored_kits_catalog(const StoredKits *kits);
