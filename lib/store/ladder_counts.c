/* An index can count the entries above a score only by walking them. So beside the entries stands a
 * tree of counts. A merit is turned into 8 bytes that sort as it does, and each prefix of those
 * bytes has a row that counts the players under it. Those above a merit are, at each of the 8
 * depths, the ones under a greater sibling of its prefix: 8 sums of at most 255 adjacent rows,
 * however many players there are and however many of them tie.
 *
 * A prefix that ends in a zero byte is nobody's greater sibling, and has no row. Whole numbers end
 * in several such bytes, so the usual score touches three or four rows. */
#include "store/ladder_counts.h"

enum {
    DEPTHS = 8,
    LAST_BYTE = 0xFF,
};

#define SIGN_BIT (UINT64_C(1) << 63)

/* Negating, unlike inverting, leaves the trailing zeros of a negative merit as they are. */
static uint64_t key_of(double merit)
{
    uint64_t bits;
    memcpy(&bits, &merit, sizeof bits);
    uint64_t magnitude = bits & ~SIGN_BIT;
    return bits & SIGN_BIT ? SIGN_BIT - magnitude : SIGN_BIT + magnitude;
}

/* The longest may read as negative, but siblings share a sign and so keep their order. */
static int64_t prefix_of(uint64_t key, int depth)
{
    return (int64_t)(key >> (8 * (DEPTHS - 1 - depth)));
}

static void add_players(const Ladder *ladder, int depth, int64_t prefix, int change)
{
    if ((prefix & LAST_BYTE) == 0) {
        return;
    }
    const SqlValue values[] = {sql_int(ladder->number), sql_int(depth), sql_int(prefix),
                               sql_int(change)};
    bool was_last = change < 0 && database_run_with(ladder->database,
                                                    "DELETE FROM ladder_counts WHERE ladder = $1"
                                                    " AND depth = $2 AND prefix = $3"
                                                    " AND players + $4 = 0",
                                                    values, COUNT_OF(values)) > 0;
    if (!was_last) {
        database_run_with(ladder->database,
                          "INSERT INTO ladder_counts (ladder, depth, prefix, players)"
                          " VALUES ($1, $2, $3, $4) ON CONFLICT (ladder, depth, prefix)"
                          " DO UPDATE SET players = ladder_counts.players + $4",
                          values, COUNT_OF(values));
    }
}

void ladder_counts_move(const Ladder *ladder, const double *from, const double *to)
{
    /* The key 0 has no rows, which suits a player who is not on the ladder. */
    uint64_t old_key = from ? key_of(*from) : 0;
    uint64_t new_key = to ? key_of(*to) : 0;
    for (int depth = 0; depth < DEPTHS; depth++) {
        if (prefix_of(old_key, depth) != prefix_of(new_key, depth)) {
            add_players(ladder, depth, prefix_of(old_key, depth), -1);
            add_players(ladder, depth, prefix_of(new_key, depth), 1);
        }
    }
}

int64_t ladder_counts_above(const Ladder *ladder, double merit)
{
    int64_t above = 0;
    for (int depth = 0; depth < DEPTHS; depth++) {
        int64_t prefix = prefix_of(key_of(merit), depth);
        const Row *row = database_query(
            ladder->database,
            "SELECT CAST(SUM(players) AS BIGINT) AS players FROM ladder_counts"
            " WHERE ladder = $1 AND depth = $2 AND prefix > $3 AND prefix <= $4",
            sql_int(ladder->number), sql_int(depth), sql_int(prefix), sql_int(prefix | LAST_BYTE));
        above += row ? row_int(row, "players") : 0;
    }
    return above;
}
