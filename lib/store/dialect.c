#include "store/dialect.h"

#include "store/driver.h"

const char *database_dialect(const Database *database, const char *sqlite, const char *postgres)
{
    return database->driver == &postgres_driver ? postgres : sqlite;
}
