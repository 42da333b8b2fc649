-- Towns and maps. `document` has a version of its own, and `revision` rises with each change to it.
-- `owner` is a player's id, or NULL for the operator.
CREATE TABLE desks (
    number {generated_key},
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    owner TEXT,
    name TEXT,
    created_at BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    document TEXT NOT NULL
);
CREATE INDEX desks_by_kind ON desks (kind, number);
CREATE INDEX desks_by_owner ON desks (owner);
