-- `players` now holds a studio's own ids too. `refresh_hash` is a digest of the refresh token.
-- A ban holds from `banned_at` until `banned_until`, or for good when that is NULL.
ALTER TABLE players ADD COLUMN guest BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE players ADD COLUMN refresh_hash TEXT;
ALTER TABLE players ADD COLUMN banned_at BIGINT;
ALTER TABLE players ADD COLUMN banned_until BIGINT;
ALTER TABLE players ADD COLUMN ban_reason TEXT;
CREATE UNIQUE INDEX players_by_refresh_hash ON players (refresh_hash);
CREATE INDEX players_by_age ON players (created_at, id);
