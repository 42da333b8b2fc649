/* For the rare statement that SQLite and PostgreSQL cannot both take. */
#pragma once

#include "store/database.h"

/* The one of the two that this database speaks. */
const char *database_dialect(const Database *database, const char *sqlite, const char *postgres);
