-- Times are in milliseconds since 1970.
CREATE TABLE rating_pools (
    name TEXT PRIMARY KEY,
    season BIGINT NOT NULL
);

-- `keep` and `least_sigma` are the soft reset that began the season.
CREATE TABLE rating_seasons (
    pool TEXT NOT NULL REFERENCES rating_pools (name),
    season BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    keep DOUBLE PRECISION NOT NULL,
    least_sigma DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (pool, season)
);

-- A rating as it stood in `season`. Reading it applies the resets since.
CREATE TABLE ratings (
    player TEXT NOT NULL,
    pool TEXT NOT NULL REFERENCES rating_pools (name),
    season BIGINT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    matches BIGINT NOT NULL,
    PRIMARY KEY (player, pool)
) {clustered};

-- These two outlast a match that is past its retention.
CREATE TABLE rated_matches (
    match_id TEXT PRIMARY KEY,
    pool TEXT NOT NULL REFERENCES rating_pools (name),
    voided_at BIGINT
);

CREATE TABLE rating_changes (
    number {generated_key},
    player TEXT NOT NULL,
    pool TEXT NOT NULL,
    season BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    reason TEXT NOT NULL,
    match_id TEXT,
    mu_before DOUBLE PRECISION NOT NULL,
    sigma_before DOUBLE PRECISION NOT NULL,
    mu_after DOUBLE PRECISION NOT NULL,
    sigma_after DOUBLE PRECISION NOT NULL
);
CREATE INDEX rating_changes_by_player ON rating_changes (player, pool, number);
CREATE INDEX rating_changes_by_match ON rating_changes (match_id);
