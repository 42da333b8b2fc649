-- `request` is the body that made the match, with every default resolved. With the batches, in
-- order, it restores a match that is not over. `seq` is that of the last event taken.
CREATE TABLE reported_matches (
    match_id TEXT PRIMARY KEY REFERENCES matches (id),
    request TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    seq BIGINT NOT NULL
);

-- `seq` is that of the batch's last event. A batch may start with events of those before it.
CREATE TABLE event_batches (
    match_id TEXT NOT NULL REFERENCES matches (id),
    seq BIGINT NOT NULL,
    body {blob} NOT NULL,
    PRIMARY KEY (match_id, seq)
);

-- `seq` is that of the event that led to the directive.
CREATE TABLE directives (
    match_id TEXT NOT NULL REFERENCES matches (id),
    number BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
);
CREATE INDEX directives_by_seq ON directives (match_id, seq, number);
