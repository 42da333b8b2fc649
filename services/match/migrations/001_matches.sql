-- `summary` and `document` are the replies themselves, so a match that is over reads the same under
-- every later version. `frame` is a binary keyframe of the moment that they describe.
-- `rounds_announced` counts the rounds that have had their webhook. `ended_at` is when the end was
-- stored, in milliseconds since 1970.
CREATE TABLE matches (
    number {generated_key},
    id TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    pace TEXT NOT NULL,
    source TEXT NOT NULL,
    rounds_announced BIGINT NOT NULL DEFAULT 0,
    ended_at BIGINT,
    summary TEXT NOT NULL,
    document TEXT NOT NULL,
    frame {blob} NOT NULL
);
CREATE INDEX matches_by_state ON matches (state, number);
CREATE INDEX matches_by_pace ON matches (pace, number);
CREATE INDEX matches_by_source ON matches (source, number);
CREATE INDEX matches_by_end ON matches (ended_at, number);

-- What a list can be filtered by where a match has several values: 'round_type', 'level', 'player'.
CREATE TABLE match_facets (
    facet TEXT NOT NULL,
    name TEXT NOT NULL,
    match_number BIGINT NOT NULL REFERENCES matches (number),
    PRIMARY KEY (facet, name, match_number)
);
CREATE INDEX match_facets_by_match ON match_facets (match_number);

-- These two are large, and stand apart so that lists and updates do not touch them.
CREATE TABLE match_setups (
    match_id TEXT PRIMARY KEY REFERENCES matches (id),
    document TEXT NOT NULL
);
CREATE TABLE replays (
    match_id TEXT PRIMARY KEY REFERENCES matches (id),
    file {blob} NOT NULL
);
