-- Times are in milliseconds since 1970.
CREATE TABLE queues (
    name TEXT PRIMARY KEY,
    document TEXT NOT NULL
);

-- One row. Whoever writes the tables below raises it first, and so holds off every other writer.
CREATE TABLE queue_revision (
    id BIGINT PRIMARY KEY,
    revision BIGINT NOT NULL
);

-- `revision` is that of the last change that the player should hear of. `joined` and `entry` are
-- those at which they joined their party and entered the queue; a party's members share an entry.
-- `state` is 'idle', 'waiting' or 'starting'. One who waits is not grouped before `due_at`, and the
-- `claim` on one who is starting lapses then. `match_id` is a match on a studio's server.
CREATE TABLE queue_players (
    player TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    party TEXT,
    joined BIGINT,
    state TEXT NOT NULL,
    reason TEXT,
    queue TEXT,
    entry BIGINT,
    entered_at BIGINT,
    rating DOUBLE PRECISION,
    claim BIGINT,
    due_at BIGINT,
    match_id TEXT
);
CREATE INDEX queue_players_by_revision ON queue_players (revision);
CREATE INDEX queue_players_by_party ON queue_players (party);
CREATE INDEX queue_players_by_entry ON queue_players (entry);
CREATE INDEX queue_players_by_state ON queue_players (state, seen_at);
CREATE INDEX queue_players_by_match ON queue_players (match_id);

-- Live matches on a studio's servers. `state` is 'awaiting', 'addressed' or 'given_up'.
CREATE TABLE queue_matches (
    match_id TEXT PRIMARY KEY,
    queue TEXT NOT NULL,
    state TEXT NOT NULL,
    due_at BIGINT NOT NULL,
    ticket_key TEXT NOT NULL,
    address TEXT
);
