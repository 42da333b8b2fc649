#include "store/jobs.h"

#include "runtime/clock.h"

/* These bound how long the first of a group waits for its commit, and other processes for their
 * turn to write. */
enum {
    LARGEST_GROUP = 256
};
#define LONGEST_SHARED_GROUP_SECONDS 0.1

/* Runs statements around the jobs. When one fails, the whole transaction is lost. */
static bool control(JobGroup *group, const char *sql)
{
    const Database *database = &group->first->database;
    if (group->failure.status == STORE_OK) {
        database->driver->execute_script(database->connection, sql, &group->failure);
    }
    return group->failure.status == STORE_OK;
}

static bool do_work(StoreJob *job)
{
    Database *database = &job->database;
    if (!job->work(database, job->context) && !database_failed(database)) {
        store_fail(&database->outcome, STORE_ROLLED_BACK, "The job undid its changes.");
    }
    return !database_failed(database);
}

static void run_among_others(JobGroup *group, StoreJob *job)
{
    const char *mark = job == group->first ? "SAVEPOINT job" : "RELEASE job; SAVEPOINT job";
    group->last = job;
    if (!control(group, mark) || do_work(job) || control(group, "ROLLBACK TO job")) {
        return;
    }
    /* An error such as a full disk can end the transaction, and is then the true cause. */
    StoreStatus own = job->database.outcome.status;
    if (own != STORE_ROLLED_BACK && (own == STORE_AWAY || group->failure.status != STORE_AWAY)) {
        group->failure = job->database.outcome;
        group->failure.status = own == STORE_CONFLICT ? STORE_FAILED : own;
    }
}

static void run_together(JobGroup *group)
{
    bool is_shared = group->first->database.driver->is_shared;
    double deadline = clock_steady() + LONGEST_SHARED_GROUP_SECONDS;
    StoreJob *job = group->first;
    for (int count = 0; job && count < LARGEST_GROUP; count++, job = job->next) {
        run_among_others(group, job);
        if (group->failure.status != STORE_OK || (is_shared && clock_steady() > deadline)) {
            break;
        }
    }
}

/* Even a job that only read, or met a conflict, saw writes that are now gone. */
static void fail_jobs(const JobGroup *group)
{
    for (StoreJob *job = group->first; job != group->last; job = job->next) {
        job->database.outcome = group->failure;
    }
    group->last->database.outcome = group->failure;
}

static void pass_fence(JobGroup *group, StoreFence fence)
{
    Database database = {group->first->database.driver, group->first->database.connection};
    if (!fence.check(&database, fence.context) && !database_failed(&database)) {
        store_fail(&database.outcome, STORE_FAILED, "This process has lost its right to write.");
    }
    group->failure = database.outcome;
    region_free(&database.region);
}

JobGroup jobs_run_group(StoreJob *first, StoreFence fence)
{
    const Driver *driver = first->database.driver;
    Connection *connection = first->database.connection;
    JobGroup group = {first, first};
    bool writes = !first->database.read_only;
    driver->begin(connection, writes, &group.failure);
    if (group.failure.status == STORE_OK && writes && fence.check) {
        pass_fence(&group, fence);
    }

    /* A read in front goes alone, and waits for no sync. One behind a write joins its group, or
     * reads and writes in turn would cost a sync each. */
    if (group.failure.status == STORE_OK && writes && first->next) {
        run_together(&group);
    } else if (group.failure.status == STORE_OK && !do_work(first)) {
        group.failure = first->database.outcome;
    }

    if (group.failure.status == STORE_OK) {
        driver->commit(connection, &group.failure);
        group.is_in_doubt = writes && group.failure.status == STORE_AWAY;
    }
    if (group.failure.status != STORE_OK && !group.is_in_doubt) {
        fail_jobs(&group);
        /* This fails, and does no harm, when the database has rolled back by itself. */
        driver->execute_script(connection, "ROLLBACK", &(StoreOutcome){0});
    }
    return group;
}

void jobs_settle_doubt(JobGroup *group, StoreOutcome *outcome)
{
    const Database *database = &group->first->database;
    bool was_committed = database->driver->was_committed(database->connection, outcome);
    group->is_in_doubt = outcome->status != STORE_OK;
    if (!group->is_in_doubt && !was_committed) {
        fail_jobs(group);
    }
}

void jobs_abandon_doubt(JobGroup *group)
{
    store_fail(&group->failure, STORE_AWAY,
               "The database went away during a commit, which may have taken effect.");
    fail_jobs(group);
    group->is_in_doubt = false;
}
