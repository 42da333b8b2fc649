#include "store/copy.h"

#include "base/memory.h"
#include "store/opening.h"

enum {
    BATCH_VALUES = 2000,
    BATCH_BYTES = 4 * 1024 * 1024,
};

typedef struct {
    Database from;
    Database to;
    const Row *tables;
} Pair;

/* Rows on their way into one table. */
typedef struct {
    Database *to;
    const Row *columns;
    const char *insert; /* The statement up to its values. */
    Buffer placeholders;
    SqlValue values[BATCH_VALUES];
    int count;
    size_t bytes;
    Region region; /* Holds the text and blobs. */
    int64_t copied;
} Batch;

static void send_batch(Batch *batch)
{
    if (batch->count > 0) {
        const char *sql =
            region_format(&batch->region, "%s%s", batch->insert, buffer_text(&batch->placeholders));
        batch->copied += database_run_with(batch->to, sql, batch->values, batch->count);
    }
    batch->count = 0;
    batch->bytes = batch->placeholders.size = 0;
    region_free(&batch->region);
}

/* SQLite has no booleans, and lets a column of blobs hold text. */
static SqlValue suit_column(SqlValue value, const char *type)
{
    if (value.type == SQL_INTEGER && strcmp(type, "boolean") == 0) {
        return sql_bool(value.integer != 0);
    }
    return value.type == SQL_TEXT && strcmp(type, "bytea") == 0 ? sql_blob(value.bytes) : value;
}

static bool add_row(const Row *row, void *context)
{
    Batch *batch = context;
    buffer_append_text(&batch->placeholders, batch->count > 0 ? "," : "");
    const Row *column = batch->columns;
    for (int i = 0; i < row->column_count; i++, column = column->next) {
        SqlValue value = suit_column(row->values[i], row_text(column, "type"));
        batch->values[batch->count++] = value;
        batch->bytes += value.type == SQL_TEXT || value.type == SQL_BLOB ? value.bytes.size : 0;
        buffer_printf(&batch->placeholders, "%c$%d", i == 0 ? '(' : ',', batch->count);
    }
    buffer_append_byte(&batch->placeholders, ')');
    if (batch->count + row->column_count > BATCH_VALUES || batch->bytes > BATCH_BYTES) {
        send_batch(batch);
    }
    return !database_failed(batch->to);
}

/* Numbers go on from the highest that was ever given, though its row may be deleted. */
static void carry_on_numbering(Pair *pair, const char *table, const char *column)
{
    const Row *last = database_query(&pair->from, "SELECT seq FROM sqlite_sequence WHERE name = $1",
                                     sql_text(table));
    if (last && row_int(last, "seq") > 0) {
        database_run(&pair->to, "SELECT setval(pg_get_serial_sequence($1, $2), $3)",
                     sql_text(table), sql_text(column), sql_int(row_int(last, "seq")));
    }
}

static int64_t copy_table(Pair *pair, const char *table)
{
    Region *region = database_region(&pair->to);
    Batch *batch = REGION_NEW(region, Batch);
    batch->to = &pair->to;
    batch->columns = database_query(
        &pair->to,
        "SELECT attname AS name, format_type(atttypid, NULL) AS type, attidentity <> '' AS counts"
        " FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped",
        sql_text(table));
    const char *names = "";
    for (const Row *column = batch->columns; column; column = column->next) {
        names =
            region_format(region, "%s%s\"%s\"", names, *names ? "," : "", row_text(column, "name"));
        if (row_bool(column, "counts")) {
            carry_on_numbering(pair, table, row_text(column, "name"));
        }
    }
    if (database_failed(&pair->to) || database_failed(&pair->from)) {
        return 0;
    }
    batch->insert = region_format(region, "INSERT INTO \"%s\" (%s) VALUES ", table, names);
    sqlite_visit_rows(&pair->from, region_format(region, "SELECT %s FROM \"%s\"", names, table),
                      add_row, batch, &batch->region);
    send_batch(batch);
    buffer_free(&batch->placeholders);
    return batch->copied;
}

static bool check_pair(const Pair *pair, const ServiceCopy *copy, const char *table, Fault *fault)
{
    const Database *failed = database_failed(&pair->from) ? &pair->from : &pair->to;
    if (!database_failed(failed)) {
        return true;
    }
    return table ? fault_set(fault, "", "In the table %s of %s: %s", table, copy->path,
                             failed->outcome.message)
                 : fault_set(fault, "", "%s", failed->outcome.message);
}

static int64_t count_migrations(Database *database)
{
    const Row *row = database_query(database, "SELECT COUNT(*) AS count FROM migrations");
    return row ? row_int(row, "count") : 0;
}

/* In the order of their creation, which puts a table after those that it refers to. Those left out
 * describe the database and the processes on it, and not what they keep. */
static const Row *list_tables(Database *to)
{
    return database_query(to, "SELECT relname AS name FROM pg_class WHERE relkind = 'r'"
                              " AND relnamespace = to_regnamespace(current_schema())"
                              " AND relname NOT IN ('migrations', 'writers', 'replicas', 'leases')"
                              " ORDER BY oid");
}

static void check_target(Pair *pair, const ServiceCopy *copy)
{
    Database *to = &pair->to;
    if (count_migrations(&pair->from) != count_migrations(to) && !database_failed(to)) {
        store_fail(&to->outcome, STORE_FAILED,
                   "A newer Fracas has used %s or the target. Copy with that version.", copy->path);
    }
    if (database_has_company(to)) {
        store_fail(&to->outcome, STORE_FAILED, "A %s service is using the target. Stop it first.",
                   copy->service);
    }
    for (const Row *table = pair->tables; table; table = table->next) {
        const char *name = row_text(table, "name");
        if (database_query(to, region_format(&to->region, "SELECT FROM \"%s\" LIMIT 1", name))) {
            store_fail(&to->outcome, STORE_FAILED,
                       "The target holds data already, in fracas_%s.%s. Copy into an empty "
                       "database.",
                       copy->service, name);
        }
    }
}

static bool open_pair(Pair *pair, const ServiceCopy *copy, const char *url, Fault *fault)
{
    Region region = {0};
    const char *file = region_format(&region, "sqlite://%s", copy->path);
    bool has_file =
        database_open(&pair->from, (StoreDefinition){file, copy->service, copy->migrations});
    region_free(&region);
    Database *to = &pair->to;
    StoreDefinition target = {url, copy->service, copy->migrations};
    if (has_file && database_open(to, target)) {
        to->driver->begin(to->connection, true, &to->outcome);
        /* It waits while the others are copied. */
        database_run(to, "SET LOCAL idle_in_transaction_session_timeout = 0");
        pair->tables = list_tables(to);
        check_target(pair, copy);
    }
    return check_pair(pair, copy, NULL, fault);
}

static bool copy_pair(Pair *pair, ServiceCopy *copy, Fault *fault)
{
    for (const Row *table = pair->tables; table; table = table->next) {
        copy->tables++;
        copy->rows += copy_table(pair, row_text(table, "name"));
        if (!check_pair(pair, copy, row_text(table, "name"), fault)) {
            return false;
        }
    }
    return true;
}

static bool commit_pair(Pair *pair, Fault *fault)
{
    Database *to = &pair->to;
    to->driver->commit(to->connection, &to->outcome);
    return !database_failed(to) ||
           fault_set(fault, "", "%s The target may hold a part: drop it, and create it again.",
                     to->outcome.message);
}

bool store_copy(ServiceCopy *copies, int count, const char *url, Fault *fault)
{
    if (!store_url_is_shared(url)) {
        return fault_set(fault, "", "The target must be postgres://USER:PASSWORD@HOST/NAME.");
    }
    Pair *pairs = NEW_ARRAY(Pair, (size_t)count);
    bool is_well = true;
    for (int i = 0; is_well && i < count; i++) {
        is_well = open_pair(&pairs[i], &copies[i], url, fault);
    }
    for (int i = 0; is_well && i < count; i++) {
        is_well = copy_pair(&pairs[i], &copies[i], fault);
    }
    for (int i = 0; is_well && i < count; i++) {
        is_well = commit_pair(&pairs[i], fault);
    }
    for (int i = 0; i < count; i++) {
        database_close(&pairs[i].from);
        database_close(&pairs[i].to);
    }
    free(pairs);
    return is_well;
}
