-- `invitation` admits its holder to a private match.
ALTER TABLE matches ADD COLUMN is_private BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE matches ADD COLUMN invitation TEXT;
ALTER TABLE matches ADD COLUMN free_seats BIGINT NOT NULL DEFAULT 0;

-- The tables below hold what restores a hosted match, with its setup, and only while it is live.

-- `terms` is the part of the request that the setup lacks. Under `rules`, running the journal for
-- `tick` ticks from the rounds in `resumed_from` gives `hash`. `past` has the rounds closed by then.
-- `removed` has digests of the players who may not sit down again. `saves` counts the saves.
CREATE TABLE hosted_matches (
    match_id TEXT PRIMARY KEY REFERENCES matches (id),
    terms TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    founder TEXT,
    is_gathered BOOLEAN NOT NULL,
    removed {blob},
    rules TEXT,
    resumed_from {blob},
    past {blob},
    saves BIGINT NOT NULL DEFAULT 0,
    tick BIGINT NOT NULL DEFAULT 0,
    hash BIGINT NOT NULL DEFAULT 0,
    lobby_left BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX hosted_matches_by_founder ON hosted_matches (founder);

-- `start` is a piece's place in the journal, in bytes. Pieces may overlap.
CREATE TABLE journal_pieces (
    match_id TEXT NOT NULL REFERENCES matches (id),
    start BIGINT NOT NULL,
    body {blob} NOT NULL,
    PRIMARY KEY (match_id, start)
);

-- `player` and `leaver` are empty for nobody.
CREATE TABLE match_seats (
    match_id TEXT NOT NULL REFERENCES matches (id),
    seat BIGINT NOT NULL,
    team BIGINT NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    is_ready BOOLEAN NOT NULL,
    readies_on_arrival BOOLEAN NOT NULL,
    taken_at BIGINT NOT NULL,
    leaver TEXT NOT NULL,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX match_seats_by_player ON match_seats (player);
