CREATE TABLE kits (
    name TEXT PRIMARY KEY,
    description TEXT,
    document TEXT NOT NULL
);
