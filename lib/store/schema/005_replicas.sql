-- See server/cluster/membership.c. A replica counts up `beats` for as long as it lives. Deleting its
-- row takes away all of its leases, and its right to write.
CREATE TABLE replicas (
    id TEXT PRIMARY KEY,
    rules TEXT NOT NULL,
    beats BIGINT NOT NULL,
    is_leaving BOOLEAN NOT NULL
);

-- See server/cluster/leases.c. `replica` is NULL for a room that waits to be adopted, and `rules`
-- for one that any version can carry on.
CREATE TABLE leases (
    kind TEXT NOT NULL,
    room TEXT NOT NULL,
    replica TEXT REFERENCES replicas (id) ON DELETE SET NULL,
    rules TEXT,
    PRIMARY KEY (kind, room)
);
CREATE INDEX leases_by_replica ON leases (replica);
