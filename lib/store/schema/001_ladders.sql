-- See store/ladder.h. `arrivals` counts the scores that it has taken, and orders its ties.
CREATE TABLE ladders (
    number {generated_key},
    board TEXT NOT NULL,
    season BIGINT NOT NULL,
    players BIGINT NOT NULL,
    arrivals BIGINT NOT NULL,
    UNIQUE (board, season)
);

-- `demerit` is the score, negated where high is best, so that every ladder reads upward.
CREATE TABLE ladder_entries (
    player TEXT NOT NULL,
    ladder BIGINT NOT NULL,
    demerit DOUBLE PRECISION NOT NULL,
    arrival BIGINT NOT NULL,
    reached_at BIGINT NOT NULL,
    PRIMARY KEY (player, ladder)
) {clustered};
CREATE INDEX ladder_entries_in_order ON ladder_entries (ladder, demerit, arrival, reached_at);

-- See store/ladder_counts.c.
CREATE TABLE ladder_counts (
    ladder BIGINT NOT NULL,
    depth BIGINT NOT NULL,
    prefix BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (ladder, depth, prefix)
) {clustered};
