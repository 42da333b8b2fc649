#include "store/opening.h"

#include "base/text.h"
#include "store/jobs.h"
#include "store/migrations.h"

extern const EmbeddedFolder schema_files;

/* What may hold a password is never taken for a path, since messages name the path. */
const Driver *driver_for(const char *url, StoreOutcome *outcome)
{
    if (text_starts_with(url, "postgres:") || text_starts_with(url, "postgresql:")) {
        return &postgres_driver;
    }
    bool may_hold_password = strstr(url, "://") || strstr(url, "password=") ||
                             strstr(url, "dbname=") || (strchr(url, ':') && strchr(url, '@'));
    if (text_starts_with(url, "sqlite:") || !may_hold_password) {
        return &sqlite_driver;
    }
    const char *advice = "Use sqlite:PATH or postgres://USER:PASSWORD@HOST/NAME.";
    size_t length = strcspn(url, ":/= ");
    if (text_starts_with(url + length, "://")) {
        store_fail(outcome, STORE_FAILED, "Databases of the kind \"%.*s\" are not supported. %s",
                   (int)length, url, advice);
    } else {
        store_fail(outcome, STORE_FAILED, "The database is not named by a URL. %s", advice);
    }
    return NULL;
}

const char *store_sqlite_path(const char *url)
{
    if (text_starts_with(url, "sqlite://")) {
        return url + strlen("sqlite://");
    }
    return text_starts_with(url, "sqlite:") ? url + strlen("sqlite:") : url;
}

static bool migrate(Database *database, void *context)
{
    const StoreDefinition *definition = context;
    return migrations_apply(database, "library", &schema_files) &&
           migrations_apply(database, definition->service, definition->migrations);
}

bool database_open(Database *database, StoreDefinition definition)
{
    *database = (Database){0};
    const Driver *driver = database->driver = driver_for(definition.url, &database->outcome);
    database->connection = driver ? driver->open(&definition, &database->outcome) : NULL;
    if (!database->connection) {
        return false;
    }
    StoreJob job = {.work = migrate, .context = &definition, .database = *database};
    database->outcome = jobs_run_group(&job, (StoreFence){0}).failure;
    region_free(&job.database.region);
    if (database_failed(database)) {
        database_close(database);
    } else if (definition.writes_out_of_turn && driver->is_shared) {
        driver->leave_turns(database->connection);
    }
    return !database_failed(database);
}

void database_close(Database *database)
{
    if (database->connection) {
        database->driver->close(database->connection);
    }
    database->connection = NULL;
    region_free(&database->region);
}
