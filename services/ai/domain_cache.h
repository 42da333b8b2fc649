/* Compiled domains by name: the built-in ones, and the stored ones that were used last. The loop
 * owns the cache. What it lends never changes, so a worker may use that. */
#pragma once

#include "ai/goap/domain.h"
#include "server/server.h"

typedef struct {
    const char *name;
    GoapDomain domain;
} NamedDomain;

typedef struct {
    const NamedDomain *items; /* In the order of their names. */
    int count;
} BuiltinDomains;

bool domain_cache_start(Fault *fault);
void domain_cache_stop(void);

/* Any thread may ask for these two. The second ignores case, takes '-', '_' and ' ' alike, and
 * gives NULL when there is none. */
BuiltinDomains domain_cache_builtins(void);
const NamedDomain *domain_cache_find_builtin(const char *name);

/* Sets `*domain` until the request ends, and goes on to `then` on the loop: at once, if it is
 * cached and no other process can have changed it. An unknown name is a 422 at "/domain". Call it
 * last in a step. */
void domain_cache_borrow(Request *request, const char *name, const GoapDomain **domain, Step *then,
                         void *state);

/* For after the stored domain of that name may have changed. */
void domain_cache_forget(const char *name);

/* Stored beside a document, so that a cache can tell cheaply whether its copy is the latest. */
int64_t domain_digest(Bytes document);

/* For a store job: a stored domain's document. No bytes, with a fault that suggests a name. */
Bytes domain_fetch(Database *database, const char *name, Fault *fault);
