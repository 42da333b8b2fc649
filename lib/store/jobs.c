#include "store/jobs.h"

/* Bounds how long the first of a group waits for its commit. */
enum {
    LARGEST_GROUP = 256
};

/* `control` runs the statements around the job. When it fails, the whole transaction is lost. */
static void run_job(Database *control, StoreJob *job)
{
    Database *database = &job->database;
    database_run(control, "SAVEPOINT job");
    if (database_failed(control)) {
        return;
    }
    if (!job->work(database, job->context) && !database_failed(database)) {
        store_fail(&database->outcome, STORE_ROLLED_BACK, "The job undid its changes.");
    }
    if (database_failed(database)) {
        database_run(control, "ROLLBACK TO job");
    }
    if (database_failed(control) && database->outcome.status != STORE_ROLLED_BACK) {
        /* An error such as a full disk can end the transaction, and is then the true cause. */
        control->outcome = database->outcome;
    }
    database_run(control, "RELEASE job");
}

/* Even a job that only read, or met a conflict, saw writes that are now gone. */
static void fail_group(Database *control, StoreJob *first, const StoreJob *last)
{
    StoreOutcome cause = control->outcome;
    if (cause.status == STORE_CONFLICT) {
        cause.status = STORE_FAILED;
    }
    for (StoreJob *job = first; job != last->next; job = job->next) {
        job->database.outcome = cause;
    }
    /* This fails, and does no harm, when the database has rolled back by itself. */
    control->outcome.status = STORE_OK;
    database_run(control, "ROLLBACK");
}

StoreJob *jobs_run_group(StoreJob *first)
{
    const Driver *driver = first->database.driver;
    Database control = {.driver = driver, .connection = first->database.connection};
    bool writes = !first->database.read_only;
    database_run(&control, writes ? driver->begin_write : driver->begin_read);

    /* A read in front goes alone, and waits for no sync. One behind a write joins its group, or
     * reads and writes in turn would cost a sync each. */
    int limit = writes ? LARGEST_GROUP : 1;
    StoreJob *last = first;
    run_job(&control, first);
    for (int count = 1; count < limit && last->next && !database_failed(&control); count++) {
        last = last->next;
        run_job(&control, last);
    }

    database_run(&control, "COMMIT");
    if (database_failed(&control)) {
        fail_group(&control, first, last);
    }
    region_free(&control.region);
    return last;
}
