-- See store/notices.h. `player` and `name` are those of a renaming, and otherwise NULL.
CREATE TABLE player_notices (
    digest TEXT NOT NULL,
    kind TEXT NOT NULL,
    number BIGINT NOT NULL UNIQUE,
    generation BIGINT NOT NULL,
    player TEXT,
    name TEXT,
    PRIMARY KEY (digest, kind)
);

-- The last notice that each service has acted on. Under '' is the last that was posted.
CREATE TABLE player_notice_marks (
    service TEXT PRIMARY KEY,
    number BIGINT NOT NULL
);
