#include "store/postgres_values.h"

#include <math.h>

/* From the catalogue pg_type, where they never change. */
enum {
    TYPE_BOOL = 16,
    TYPE_BYTEA = 17,
    TYPE_NAME = 19,
    TYPE_INT8 = 20,
    TYPE_INT2 = 21,
    TYPE_INT4 = 23,
    TYPE_TEXT = 25,
    TYPE_FLOAT8 = 701,
    TYPE_VARCHAR = 1043,
    TYPE_NUMERIC = 1700,
};

enum {
    NUMERIC_BASE = 10000,
    NUMERIC_HEADER_BYTES = 8,
    NUMERIC_NEGATIVE = 0x4000,
};

static Bytes big_endian(uint64_t bits, Region *region)
{
    uint8_t *bytes = region_alloc(region, sizeof bits, 1);
    for (size_t i = 0; i < sizeof bits; i++) {
        bytes[i] = (uint8_t)(bits >> (8 * (sizeof bits - 1 - i)));
    }
    return (Bytes){bytes, sizeof bits};
}

/* SQLite keeps neither a NaN nor the sign of a zero. */
static Bytes encode_real(double real, Region *region)
{
    uint64_t bits = 0;
    if (real != 0) {
        memcpy(&bits, &real, sizeof bits);
    }
    return isnan(real) ? (Bytes){0} : big_endian(bits, region);
}

/* No data means NULL. */
static Bytes encode(const SqlValue *value, Region *region)
{
    switch (value->type) {
    case SQL_BOOLEAN:
        return (Bytes){(const uint8_t *)(value->integer ? "1" : "0"), 1};
    case SQL_INTEGER:
        return big_endian((uint64_t)value->integer, region);
    case SQL_REAL:
        return encode_real(value->real, region);
    case SQL_TEXT:
    case SQL_BLOB:
        return value->bytes.size ? value->bytes : (Bytes){(const uint8_t *)"", 0};
    default:
        return (Bytes){0};
    }
}

PostgresValues postgres_values_encode(Statement statement, Region *region)
{
    /* Declared as bytea, a blob would be turned into hexadecimal by a column of text. A truth
     * goes as text, which a BOOLEAN and a BIGINT both take. */
    static const Oid types[SQL_BLOB + 1] = {
        [SQL_INTEGER] = TYPE_INT8, [SQL_REAL] = TYPE_FLOAT8, [SQL_TEXT] = TYPE_TEXT};
    int count = statement.value_count;
    PostgresValues encoded = {
        REGION_ARRAY(region, Oid, count),
        REGION_ARRAY(region, const char *, count),
        REGION_ARRAY(region, int, count),
        REGION_ARRAY(region, int, count),
    };
    for (int i = 0; i < count; i++) {
        Bytes bytes = encode(&statement.values[i], region);
        encoded.types[i] = types[statement.values[i].type];
        encoded.values[i] = (const char *)bytes.data;
        encoded.lengths[i] = (int)bytes.size;
        encoded.formats[i] = statement.values[i].type != SQL_BOOLEAN;
    }
    return encoded;
}

static int64_t read_signed(const uint8_t *bytes, size_t size)
{
    uint64_t bits = bytes[0] & 0x80 ? UINT64_MAX : 0;
    for (size_t i = 0; i < size; i++) {
        bits = bits << 8 | bytes[i];
    }
    return (int64_t)bits;
}

/* What SUM and AVG give: a count of digits, the power of the first, a sign, a scale, and digits. */
static SqlValue decode_numeric(const uint8_t *bytes)
{
    int64_t count = read_signed(bytes, 2);
    int64_t power = read_signed(bytes + 2, 2);
    int sign = read_signed(bytes + 4, 2) == NUMERIC_NEGATIVE ? -1 : 1;
    double real = 0;
    uint64_t whole = 0;
    for (int64_t i = 0; i < count || i <= power; i++) {
        int64_t digit = i < count ? read_signed(bytes + NUMERIC_HEADER_BYTES + 2 * i, 2) : 0;
        real += (double)digit * pow(NUMERIC_BASE, (double)(power - i));
        whole = whole * NUMERIC_BASE + (uint64_t)digit;
    }
    bool is_whole = count <= power + 1 && real < 0x1p63;
    return is_whole ? sql_int(sign * (int64_t)whole) : sql_real(sign * real);
}

static Bytes copy_terminated(Bytes bytes, Region *region)
{
    return (Bytes){memcpy(region_alloc(region, bytes.size + 1, 1), bytes.data, bytes.size),
                   bytes.size};
}

static bool decode(Oid type, Bytes bytes, Region *region, SqlValue *value)
{
    switch (type) {
    case TYPE_BOOL:
    case TYPE_INT2:
    case TYPE_INT4:
    case TYPE_INT8:
        *value = sql_int(read_signed(bytes.data, bytes.size));
        return true;
    case TYPE_FLOAT8:
        *value = sql_real(0);
        memcpy(&value->real, &(int64_t){read_signed(bytes.data, bytes.size)}, sizeof value->real);
        return true;
    case TYPE_NUMERIC:
        *value = decode_numeric(bytes.data);
        return true;
    case TYPE_NAME:
    case TYPE_TEXT:
    case TYPE_VARCHAR:
        *value = sql_text_bytes(copy_terminated(bytes, region));
        return true;
    case TYPE_BYTEA:
        *value = sql_blob(copy_terminated(bytes, region));
        return true;
    default:
        return false;
    }
}

const Row *postgres_rows_decode(const PGresult *result, Region *region, StoreOutcome *outcome)
{
    int count = PQntuples(result) > 0 ? PQnfields(result) : 0;
    const char **names = count > 0 ? REGION_ARRAY(region, const char *, count) : NULL;
    for (int column = 0; column < count; column++) {
        names[column] = region_text(region, PQfname(result, column));
    }
    const Row *first = NULL;
    for (int index = PQntuples(result) - 1; index >= 0; index--) {
        Row *row = region_alloc(region, 1, sizeof(Row) + (size_t)count * sizeof(SqlValue));
        *row = (Row){first, names, count};
        for (int column = 0; column < count; column++) {
            Bytes bytes = {(const uint8_t *)PQgetvalue(result, index, column),
                           (size_t)PQgetlength(result, index, column)};
            if (!PQgetisnull(result, index, column) &&
                !decode(PQftype(result, column), bytes, region, &row->values[column])) {
                store_fail(outcome, STORE_FAILED, "The column \"%s\" has a type that is not read.",
                           names[column]);
                return NULL;
            }
        }
        first = row;
    }
    return first;
}
