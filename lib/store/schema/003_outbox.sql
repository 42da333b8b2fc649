-- See store/outbox.h. `due_at` is NULL once a message has been given up on. `attempts` counts the
-- claims, and so tells the holder of the latest from one whose lease ran out.
CREATE TABLE outbox (
    number {generated_key},
    id TEXT NOT NULL UNIQUE,
    subject TEXT NOT NULL,
    type TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    due_at BIGINT,
    leased_until BIGINT NOT NULL DEFAULT 0,
    attempts BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0,
    last_error TEXT,
    body TEXT NOT NULL
);
CREATE INDEX outbox_by_due ON outbox (due_at, number);
CREATE INDEX outbox_by_subject ON outbox (subject, number);
