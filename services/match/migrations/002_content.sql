-- Levels, kits and playlists. `summary` and `document` are the replies themselves.
CREATE TABLE content (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    summary TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (kind, name)
);
