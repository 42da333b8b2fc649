/* From a URL to a database that is up to date. Only lib/store includes this. */
#pragma once

#include "store/driver.h"

/* NULL when the URL is of no kind that is supported. */
const Driver *driver_for(const char *url, StoreOutcome *outcome);

/* Connects and migrates. On false nothing is left open, and the database's outcome says why. */
bool database_open(Database *database, StoreDefinition definition);

/* Does nothing to one that is not open. */
void database_close(Database *database);
