-- See server/idempotency.h. `id` and `fingerprint` are hashes, of the key in its scope and of the
-- request's body. The rest is the reply.
CREATE TABLE idempotency_keys (
    id {blob} PRIMARY KEY,
    fingerprint {blob} NOT NULL,
    expires_at BIGINT NOT NULL,
    status BIGINT,
    location TEXT,
    body {blob}
);
CREATE INDEX idempotency_keys_by_expiry ON idempotency_keys (expires_at);
