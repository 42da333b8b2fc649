/* Values and rows in PostgreSQL's binary format, with the meanings that they have in SQLite. */
#pragma once

#include <libpq-fe.h>

#include "store/driver.h"

/* The arrays that libpq takes. A type of 0 is left for the server to infer. */
typedef struct {
    Oid *types;
    const char **values;
    int *lengths;
    int *formats;
} PostgresValues;

/* Text and blobs are borrowed from the statement. */
PostgresValues postgres_values_encode(Statement statement, Region *region);

/* Copies the rows of a binary result. It fails on a type that migrations do not use. */
const Row *postgres_rows_decode(const PGresult *result, Region *region, StoreOutcome *outcome);
