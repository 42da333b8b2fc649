-- The rules of each board. Its scores are ladders (store/ladder.h), one for each season.
CREATE TABLE boards (
    name TEXT PRIMARY KEY,
    best TEXT NOT NULL,
    keep TEXT NOT NULL,
    reset TEXT NOT NULL
);
