-- The database_process that runs, or ran, the session.
ALTER TABLE sessions ADD COLUMN process BIGINT NOT NULL DEFAULT 0;
