-- Modes that were stored. `owner` is a player's id, or empty for the operator. `document` is the
-- reply itself, and holds its own version.
CREATE TABLE modes (
    name TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    document TEXT NOT NULL
);
CREATE INDEX modes_by_owner ON modes (owner, name);
