-- See domain_digest.
ALTER TABLE domains ADD COLUMN digest BIGINT NOT NULL DEFAULT 0;
