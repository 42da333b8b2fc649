-- `owner` is the player who uploaded it, and '' for the operator, whose songs are for everyone.
-- `summary` is the reply itself, and `rhythm` is as rhythm_encode writes it.
CREATE TABLE songs (
    number {generated_key},
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    milliseconds BIGINT NOT NULL,
    analysis_version BIGINT NOT NULL,
    summary TEXT NOT NULL,
    rhythm {blob} NOT NULL
);
CREATE INDEX songs_by_owner ON songs (owner, number);

-- The uploaded file, in parts, so that reading one never holds up other jobs for long.
CREATE TABLE song_parts (
    song_id TEXT NOT NULL REFERENCES songs (id),
    start BIGINT NOT NULL,
    audio {blob} NOT NULL,
    PRIMARY KEY (song_id, start)
);
