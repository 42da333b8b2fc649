-- All that is kept of a player hangs on `trainee`, but for the ladders named "trainer/BOARD".
CREATE TABLE trainees (
    number {generated_key},
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

-- The terms that sessions were played on. `onsets` is an OnsetFilter as JSON.
CREATE TABLE score_boards (
    number {generated_key},
    id TEXT NOT NULL UNIQUE,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    standard BOOLEAN NOT NULL,
    learning BOOLEAN NOT NULL,
    milliseconds BIGINT NOT NULL,
    tempo DOUBLE PRECISION,
    song TEXT,
    onsets TEXT
);
CREATE INDEX score_boards_by_mode ON score_boards (mode, number);

-- `setup` is the member of the reply, and `stats` is as stored_stats.h has it.
CREATE TABLE sessions (
    number {generated_key},
    id TEXT NOT NULL UNIQUE,
    trainee TEXT NOT NULL REFERENCES trainees (id),
    board TEXT NOT NULL REFERENCES score_boards (id),
    state TEXT NOT NULL,
    clock BIGINT NOT NULL,
    seed BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    ended_at BIGINT,
    abort_reason TEXT,
    unranked TEXT,
    personal_best BOOLEAN,
    rank BIGINT,
    stats {blob},
    setup TEXT NOT NULL
);
CREATE INDEX sessions_by_trainee ON sessions (trainee, number);
CREATE INDEX sessions_by_end ON sessions (ended_at, number);
CREATE INDEX live_sessions ON sessions (number) WHERE ended_at IS NULL;

-- `last_frame` is a binary keyframe.
CREATE TABLE session_replays (
    session TEXT PRIMARY KEY REFERENCES sessions (id),
    last_frame {blob} NOT NULL,
    file {blob} NOT NULL
);

-- The run behind each entry of a ladder.
CREATE TABLE trainee_bests (
    trainee TEXT NOT NULL REFERENCES trainees (id),
    board TEXT NOT NULL REFERENCES score_boards (id),
    session TEXT NOT NULL REFERENCES sessions (id),
    PRIMARY KEY (trainee, board)
);
CREATE INDEX trainee_bests_by_board ON trainee_bests (board);
CREATE INDEX trainee_bests_by_session ON trainee_bests (session);

-- The row whose `mode` is '' sums all modes.
CREATE TABLE trainee_totals (
    trainee TEXT NOT NULL REFERENCES trainees (id),
    mode TEXT NOT NULL,
    sessions BIGINT NOT NULL,
    milliseconds BIGINT NOT NULL,
    stats {blob},
    PRIMARY KEY (trainee, mode)
);

-- A session stores its table only if `resets` is still what it was at its start.
CREATE TABLE trainee_learning (
    trainee TEXT NOT NULL REFERENCES trainees (id),
    mode TEXT NOT NULL,
    resets BIGINT NOT NULL,
    sessions BIGINT NOT NULL,
    q_table {blob},
    PRIMARY KEY (trainee, mode)
);
