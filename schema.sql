-- The whole current schema. Times are Unix milliseconds; addresses are lower case.
PRAGMA application_id = 0x43617365; -- "Case"
PRAGMA user_version = 2;

-- One row, about the database itself.
CREATE TABLE installation (
    created_at  INTEGER NOT NULL,
    read_at     INTEGER, -- when the inbox was last read to its end
    restored_at INTEGER, -- when it was first read after a long gap
    put_back_at INTEGER, -- when it was last restored from a backup
    untold      TEXT NOT NULL DEFAULT 'null', -- JSON: who has yet to hear of that
    digested_at INTEGER, -- the latest night for which serve queued the digests
    lockout     TEXT NOT NULL DEFAULT '{}', -- JSON: the logins that were refused to `serve --once`
    turned_away INTEGER NOT NULL DEFAULT 0 -- unanswered requests for a game, since the host's last digest
) STRICT;

-- Why reading or sending is failing, for as long as it is.
CREATE TABLE troubles (
    side   TEXT PRIMARY KEY CHECK (side IN ('inbox', 'outbox')),
    since  INTEGER NOT NULL,
    paused INTEGER NOT NULL, -- by a quota or a refused login, rather than an outage
    why    TEXT NOT NULL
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

CREATE TABLE leagues (
    name    TEXT PRIMARY KEY COLLATE NOCASE,
    theme   INTEGER NOT NULL REFERENCES themes,
    wake_at INTEGER,
    body    TEXT NOT NULL -- JSON: people, teams, the round and the record
) STRICT;
CREATE INDEX leagues_by_wake_at ON leagues (wake_at) WHERE wake_at IS NOT NULL;

-- An index of the addresses in each league's body.
CREATE TABLE league_people (
    address TEXT NOT NULL,
    league  TEXT NOT NULL REFERENCES leagues,
    PRIMARY KEY (address, league)
) STRICT, WITHOUT ROWID;
CREATE INDEX league_people_by_league ON league_people (league);

-- status, turn and waiting_* repeat what the events say, so that lists need no replay.
CREATE TABLE games (
    id           TEXT PRIMARY KEY,
    theme        INTEGER NOT NULL REFERENCES themes,
    created_at   INTEGER NOT NULL,
    league       TEXT REFERENCES leagues DEFERRABLE INITIALLY DEFERRED,
    terms        TEXT NOT NULL, -- JSON: deadlines, bots and notebooks
    host         TEXT NOT NULL,
    host_token   TEXT NOT NULL,
    host_seen    INTEGER NOT NULL DEFAULT 0, -- entries of the host's view already sent
    rematch      TEXT NOT NULL DEFAULT '',
    status       TEXT NOT NULL DEFAULT '',
    turn         INTEGER NOT NULL DEFAULT 0,
    waiting_seat INTEGER NOT NULL DEFAULT 0,
    waiting_for  TEXT NOT NULL DEFAULT '',
    -- The open question's clock. It starts when a letter with its serial is sent.
    clock_serial INTEGER NOT NULL DEFAULT 0,
    clock_wait   INTEGER NOT NULL DEFAULT 0,
    clock_due_at INTEGER,
    reminded     INTEGER NOT NULL DEFAULT 0,
    forgiven     INTEGER NOT NULL DEFAULT 0,
    wake_at      INTEGER, -- the earliest of clock_due_at and the seats' away_until
    ended_at     INTEGER
) STRICT;
CREATE INDEX games_by_host ON games (host, status, created_at);
CREATE INDEX games_by_wake_at ON games (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE events (
    game     TEXT NOT NULL REFERENCES games,
    position INTEGER NOT NULL,
    audience TEXT NOT NULL, -- "*" for everyone; else "h" for the host and a digit a seat
    kind     TEXT NOT NULL,
    body     TEXT NOT NULL, -- JSON
    PRIMARY KEY (game, position)
) STRICT, WITHOUT ROWID;
-- Who won, and whether a bot had the seat, so that the record needs no replay.
CREATE INDEX events_of_outcomes ON events (game, position, kind, body) WHERE kind IN ('finished', 'handed-over');

CREATE TABLE seats (
    game       TEXT NOT NULL REFERENCES games,
    seat       INTEGER NOT NULL,
    team       TEXT NOT NULL, -- its name, in a league
    token      TEXT NOT NULL, -- the current one
    timeouts   INTEGER NOT NULL, -- running
    away_until INTEGER,
    earlier    TEXT NOT NULL DEFAULT '{}', -- JSON: the tokens of its letters earlier in a turn
    plan       TEXT NOT NULL DEFAULT 'null', -- JSON: its next turn's orders
    pacing     TEXT NOT NULL DEFAULT '{}', -- JSON: tokens since its last turn, nudges and refusals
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
    stopped     INTEGER NOT NULL,
    replaced    INTEGER NOT NULL, -- no longer plays, but knows the seat's secrets
    turns_only    INTEGER NOT NULL DEFAULT 0,
    empty_answers INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, address),
    FOREIGN KEY (game, seat) REFERENCES seats
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_address ON members (address);

-- What holds for a person across games.
CREATE TABLE people (
    address   TEXT PRIMARY KEY,
    zone      TEXT NOT NULL DEFAULT '',
    digest_at INTEGER,
    name      TEXT NOT NULL DEFAULT '' -- chosen with "call me"
) STRICT, WITHOUT ROWID;

-- Every token ever sent. A seat's has a game and a seat, and a host's a game;
-- a league's and a digest's belong to one address.
CREATE TABLE tokens (
    token   TEXT PRIMARY KEY,
    role    TEXT NOT NULL,
    game    TEXT REFERENCES games,
    seat    INTEGER NOT NULL,
    league  TEXT REFERENCES leagues,
    address TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The tokens that a digest's token stands for, as they were when it was sent.
CREATE TABLE digest_parts (
    digest  TEXT NOT NULL REFERENCES tokens,
    token   TEXT NOT NULL REFERENCES tokens,
    awaited INTEGER NOT NULL,
    PRIMARY KEY (digest, token)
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

-- What a mail that was not sure may have meant, put to its sender. Each has a
-- token of its own, so that "yes" can never play the wrong one. An offer to pass
-- some chat on is a row that is never open, with the words in its body.
CREATE TABLE proposals (
    token      TEXT PRIMARY KEY,
    stands_for TEXT NOT NULL REFERENCES tokens, -- its sender's token when it was made
    address    TEXT NOT NULL,
    open       INTEGER NOT NULL,
    body       TEXT NOT NULL, -- JSON: the orders, and the mail that they came from; emptied once closed
    accuses    INTEGER NOT NULL,
    hold       INTEGER NOT NULL, -- how long after its letter is sent it plays itself, or 0 for never
    defers     INTEGER NOT NULL, -- its question's deadline waits for due_at
    letter     INTEGER REFERENCES outbox,
    due_at     INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX proposals_by_address ON proposals (address, open);
CREATE INDEX proposals_by_stands_for ON proposals (stands_for);
CREATE INDEX proposals_by_letter ON proposals (letter);
CREATE INDEX proposals_held ON proposals (due_at) WHERE open AND hold > 0;

-- Games that are being started by mail, rematches that a player asked for, and watchers.
CREATE TABLE invitations (
    id      TEXT PRIMARY KEY,
    theme   INTEGER NOT NULL REFERENCES themes,
    kind    TEXT NOT NULL,
    phase   TEXT NOT NULL,
    about   TEXT REFERENCES games, -- the game to be watched or played again
    wake_at INTEGER,
    body    TEXT NOT NULL -- JSON: the people, their answers and the rules
) STRICT;
CREATE INDEX invitations_by_about ON invitations (about) WHERE about IS NOT NULL;
CREATE INDEX invitations_by_wake_at ON invitations (wake_at) WHERE wake_at IS NOT NULL;

-- An index of the people in each invitation's body.
CREATE TABLE invited (
    token      TEXT PRIMARY KEY REFERENCES tokens,
    invitation TEXT NOT NULL REFERENCES invitations,
    address    TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX invited_by_address ON invited (address);
CREATE INDEX invited_by_invitation ON invited (invitation);

-- Text such as a name block, which came with a mail that was played, and so casts no doubt when it comes again.
CREATE TABLE familiar (
    address TEXT NOT NULL,
    text    TEXT NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (address, text)
) STRICT, WITHOUT ROWID;

-- Mail that has been read. Strangers' mail is not recorded.
CREATE TABLE inbox (
    id          INTEGER PRIMARY KEY,
    fingerprint BLOB NOT NULL UNIQUE,
    arrived_at  INTEGER NOT NULL,
    sender      TEXT NOT NULL,
    game        TEXT REFERENCES games,
    outcome     TEXT NOT NULL,
    detail      TEXT NOT NULL, -- the sender's own words, or why it was set aside
    raw         BLOB,          -- only for mail that was set aside
    unproven    INTEGER NOT NULL DEFAULT 0 -- anybody could have sent it, so only the newest are kept
) STRICT;
CREATE INDEX inbox_unproven ON inbox (id) WHERE unproven;
CREATE INDEX inbox_by_sender ON inbox (sender);
CREATE INDEX inbox_set_aside ON inbox (id) WHERE raw IS NOT NULL;

CREATE TABLE outbox (
    id         INTEGER PRIMARY KEY,
    message_id TEXT NOT NULL UNIQUE,
    recipient  TEXT NOT NULL,
    game       TEXT REFERENCES games,
    league     TEXT REFERENCES leagues,
    state      TEXT NOT NULL CHECK (state IN ('queued', 'sent', 'failed', 'dropped')),
    asks       INTEGER NOT NULL, -- it holds a question, so it goes first when mail is short
    clock      INTEGER NOT NULL, -- the clock_serial that sending it starts, or 0
    reminder   INTEGER NOT NULL, -- dropped if its question is settled first
    queued_at  INTEGER NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,
    retry_at   INTEGER NOT NULL DEFAULT 0,
    sent_at    INTEGER,
    failed_at  INTEGER,
    trouble    TEXT NOT NULL DEFAULT '',
    reported   INTEGER NOT NULL DEFAULT 0, -- the host knows that it failed
    refused_at    INTEGER, -- when it was last refused or put off, by SMTP or by a bounce
    refused_since INTEGER, -- when that began, for its address
    put_off_for   INTEGER NOT NULL DEFAULT 0, -- time that counts toward giving it up
    bounced       INTEGER NOT NULL DEFAULT 0,
    excused       INTEGER NOT NULL DEFAULT 0  -- it was kept because our own account may be at fault
) STRICT;
CREATE INDEX outbox_queue ON outbox (id) WHERE state = 'queued';
CREATE INDEX outbox_deferred ON outbox (recipient, retry_at) WHERE state = 'queued';
CREATE INDEX outbox_unreported ON outbox (id) WHERE state = 'failed' AND NOT reported;
CREATE INDEX outbox_failures ON outbox (failed_at) WHERE state = 'failed';
CREATE INDEX outbox_refusals ON outbox (refused_at) WHERE refused_at IS NOT NULL;
CREATE INDEX outbox_reminders ON outbox (game) WHERE state = 'queued' AND reminder;
CREATE INDEX outbox_by_recipient ON outbox (recipient, game);
CREATE INDEX outbox_by_sent_at ON outbox (sent_at) WHERE sent_at IS NOT NULL;

-- Kept apart from outbox, so that a change of state does not rewrite them.
CREATE TABLE outbox_bodies (
    id   INTEGER PRIMARY KEY REFERENCES outbox,
    text TEXT NOT NULL, -- to know an echo of it in a reply
    raw  BLOB NOT NULL  -- rendered once, so every retry is the same mail; empty once pruned
) STRICT;

-- The letters that each address has caused today, counted so that no mail loop can run on.
CREATE TABLE rations (
    address TEXT NOT NULL,
    kind    TEXT NOT NULL,
    day     TEXT NOT NULL,
    used    INTEGER NOT NULL,
    PRIMARY KEY (address, kind)
) STRICT, WITHOUT ROWID;

-- A mailbox in inviters and bars is the SHA-256 of its plainest spelling, so
-- that the row can outlive `forget`. This one counts a day's invitations.
CREATE TABLE inviters (
    mailbox TEXT PRIMARY KEY,
    day     TEXT NOT NULL,
    sent    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Whether the person at one address also has another. Each party has a token of its own. Kept for a week.
CREATE TABLE address_requests (
    token       TEXT PRIMARY KEY, -- of the letter to address
    other_token TEXT NOT NULL,
    host_token  TEXT NOT NULL, -- '' until the host or the keeper is asked
    address     TEXT NOT NULL,
    other       TEXT NOT NULL,
    league      TEXT NOT NULL, -- whose team other would join, or '' to move the person
    asked_at    INTEGER NOT NULL,
    answered    INTEGER NOT NULL, -- by other
    confirmed   INTEGER NOT NULL, -- by address or the host
    open        INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Those who are sent no invitation, since they said "stop".
CREATE TABLE bars (
    mailbox TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;
