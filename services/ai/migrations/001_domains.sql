-- Planning domains. `summary` and `document` are the replies themselves.
CREATE TABLE domains (
    name TEXT PRIMARY KEY,
    summary TEXT NOT NULL,
    document TEXT NOT NULL
);
