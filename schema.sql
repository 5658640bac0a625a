-- The whole current schema. Times are Unix milliseconds; addresses are lower case.
PRAGMA application_id = 0x43617365; -- "Case"
PRAGMA user_version = 1;

-- One row, about the database itself.
CREATE TABLE installation (
    created_at INTEGER NOT NULL
) STRICT;

-- How far each mailbox has been read.
CREATE TABLE cursors (
    mailbox  TEXT PRIMARY KEY,
    validity INTEGER NOT NULL,
    uid      INTEGER NOT NULL
) STRICT;

-- The names and boards that games are played with. A row never changes.
CREATE TABLE themes (
    id   INTEGER PRIMARY KEY,
    body TEXT NOT NULL UNIQUE -- JSON
) STRICT;

-- status, turn and waiting_* repeat what the events say, so that lists need no replay.
CREATE TABLE games (
    id           TEXT PRIMARY KEY,
    theme        INTEGER NOT NULL REFERENCES themes,
    created_at   INTEGER NOT NULL,
    host         TEXT NOT NULL,
    host_token   TEXT NOT NULL,
    host_seen    INTEGER NOT NULL, -- entries of the host's view already sent
    status       TEXT NOT NULL,
    turn         INTEGER NOT NULL,
    waiting_seat INTEGER NOT NULL,
    waiting_for  TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_host ON games (host, status, created_at);

CREATE TABLE events (
    game     TEXT NOT NULL REFERENCES games,
    position INTEGER NOT NULL,
    audience TEXT NOT NULL, -- "*" for everyone; else "h" for the host and a digit a seat
    kind     TEXT NOT NULL,
    body     TEXT NOT NULL, -- JSON
    PRIMARY KEY (game, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE seats (
    game  TEXT NOT NULL REFERENCES games,
    seat  INTEGER NOT NULL,
    token TEXT NOT NULL, -- the current one
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE members (
    game        TEXT NOT NULL,
    address     TEXT NOT NULL,
    seat        INTEGER NOT NULL,
    position    INTEGER NOT NULL, -- within the team
    name        TEXT NOT NULL,
    seen        INTEGER NOT NULL, -- entries of the seat's view already sent
    updates_all INTEGER NOT NULL,
    PRIMARY KEY (game, address),
    FOREIGN KEY (game, seat) REFERENCES seats
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_address ON members (address);

-- Every token ever sent.
CREATE TABLE tokens (
    token TEXT PRIMARY KEY,
    role  TEXT NOT NULL,
    game  TEXT REFERENCES games,
    seat  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Unknown addresses that wrote with a seat's token. Each question has a token
-- of its own, so that "allow" can never admit the wrong one.
CREATE TABLE knocks (
    token      TEXT PRIMARY KEY REFERENCES tokens,
    game       TEXT NOT NULL REFERENCES games,
    seat       INTEGER NOT NULL,
    address    TEXT NOT NULL,
    seat_token TEXT NOT NULL, -- the seat's token when the question was sent
    open       INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX knocks_by_game ON knocks (game);

-- Mail that has been read. Strangers' mail is not recorded.
CREATE TABLE inbox (
    id          INTEGER PRIMARY KEY,
    fingerprint BLOB NOT NULL UNIQUE,
    arrived_at  INTEGER NOT NULL,
    sender      TEXT NOT NULL,
    game        TEXT REFERENCES games,
    outcome     TEXT NOT NULL,
    detail      TEXT NOT NULL, -- the sender's own words, or why it was set aside
    raw         BLOB           -- only for mail that was set aside
) STRICT;

CREATE TABLE outbox (
    id         INTEGER PRIMARY KEY,
    message_id TEXT NOT NULL UNIQUE,
    recipient  TEXT NOT NULL,
    game       TEXT REFERENCES games,
    state      TEXT NOT NULL CHECK (state IN ('queued', 'sent', 'failed')),
    queued_at  INTEGER NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,
    retry_at   INTEGER NOT NULL DEFAULT 0,
    sent_at    INTEGER,
    trouble    TEXT NOT NULL DEFAULT '',
    reported   INTEGER NOT NULL DEFAULT 0 -- the host knows that it failed
) STRICT;
CREATE INDEX outbox_queue ON outbox (id) WHERE state = 'queued';
CREATE INDEX outbox_deferred ON outbox (recipient, retry_at) WHERE state = 'queued';
CREATE INDEX outbox_unreported ON outbox (id) WHERE state = 'failed' AND NOT reported;
CREATE INDEX outbox_by_recipient ON outbox (recipient, game);
CREATE INDEX outbox_by_sent_at ON outbox (sent_at) WHERE sent_at IS NOT NULL;

-- Kept apart from outbox, so that a change of state does not rewrite them.
CREATE TABLE outbox_bodies (
    id   INTEGER PRIMARY KEY REFERENCES outbox,
    text TEXT NOT NULL, -- to know an echo of it in a reply
    raw  BLOB NOT NULL  -- rendered once, so every retry is the same mail
) STRICT;

-- Answers that changed nothing, counted so that no mail loop can run on.
CREATE TABLE rations (
    address TEXT NOT NULL,
    kind    TEXT NOT NULL,
    day     TEXT NOT NULL,
    used    INTEGER NOT NULL,
    PRIMARY KEY (address, kind)
) STRICT, WITHOUT ROWID;
