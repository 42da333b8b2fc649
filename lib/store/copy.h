/* Copies services' SQLite files into an empty PostgreSQL database. */
#pragma once

#include "store/store.h"

typedef struct {
    const char *service;
    const EmbeddedFolder *migrations;
    const char *path; /* Of a file that exists. */

    int tables; /* These two are the result. */
    int64_t rows;
} ServiceCopy;

/* Brings both sides up to this version first. It refuses while a service is using either, and
 * commits only once all is copied. It blocks. */
bool store_copy(ServiceCopy *copies, int count, const char *url, Fault *fault);
