-- The whole current schema. Times are Unix milliseconds, in columns named "..._at". Addresses are lower case.
PRAGMA application_id = 0x43617365; -- "Case"
PRAGMA user_version = 3;

-- One row, about the database itself.
CREATE TABLE installation (
    created_at  INTEGER NOT NULL,
    read_at     INTEGER, -- when the inbox was last read to its end
    restored_at INTEGER, -- when it was first read after a long gap
    put_back_at INTEGER, -- when it was last restored from a backup
    untold      TEXT NOT NULL DEFAULT 'null', -- JSON: what is left to do about that
    digested_at INTEGER, -- the latest night for which serve queued the digests
    lockout     TEXT NOT NULL DEFAULT '{}', -- JSON: the logins that were refused to `serve --once`
    turned_away INTEGER NOT NULL DEFAULT 0, -- unanswered requests for a game, since the host's last digest
    latest_at   INTEGER, -- the latest time that the clock has shown, to the minute
    fell_at     INTEGER, -- the time to which it last stepped back, until it steps forward again
    fell_by     INTEGER NOT NULL DEFAULT 0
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

-- Who somebody is. Every other table, and every JSON body, points here by id.
CREATE TABLE people (
    id        TEXT PRIMARY KEY,
    address   TEXT NOT NULL UNIQUE,
    name      TEXT NOT NULL DEFAULT '', -- chosen with "call me"
    zone      TEXT NOT NULL DEFAULT '',
    language  TEXT NOT NULL DEFAULT '', -- chosen with "language"
    offered   INTEGER NOT NULL DEFAULT 0, -- whether they have been offered the language that they wrote in
    back_at   INTEGER, -- the end of their absence
    leave_at  INTEGER, -- its start, if that was set for later
    digest_at INTEGER,
    wrote_at  INTEGER, -- the latest date on any mail of theirs
    stopped   INTEGER NOT NULL DEFAULT 0,
    stops     INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

CREATE TABLE former_addresses (
    person   TEXT NOT NULL REFERENCES people,
    address  TEXT NOT NULL,
    moved_at INTEGER NOT NULL,
    PRIMARY KEY (person, address)
) STRICT, WITHOUT ROWID;

-- Text such as a name block, which came with a mail that was played, and so casts no doubt when it comes again.
CREATE TABLE signatures (
    person  TEXT NOT NULL REFERENCES people,
    text    TEXT NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (person, text)
) STRICT, WITHOUT ROWID;

-- Every time that a game, a league, an invitation or a question waits for.
CREATE TABLE timers (
    kind    TEXT NOT NULL,
    subject TEXT NOT NULL,
    name    TEXT NOT NULL,
    due_at  INTEGER NOT NULL,
    wake_at INTEGER, -- when to look at it: due_at, unless it is put off or nothing falls due then
    set_at  INTEGER,
    PRIMARY KEY (kind, subject, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX timers_by_wake_at ON timers (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE leagues (
    name    TEXT PRIMARY KEY COLLATE NOCASE,
    theme   INTEGER NOT NULL REFERENCES themes,
    body    TEXT NOT NULL -- JSON: people, teams and the record
) STRICT;

-- An index of the people in each league's body.
CREATE TABLE league_people (
    person TEXT NOT NULL REFERENCES people,
    league TEXT NOT NULL REFERENCES leagues,
    PRIMARY KEY (person, league)
) STRICT, WITHOUT ROWID;
CREATE INDEX league_people_by_league ON league_people (league);

-- status, turn and waiting_* repeat what the events say, so that lists need no replay.
CREATE TABLE games (
    id           TEXT PRIMARY KEY,
    theme        INTEGER NOT NULL REFERENCES themes,
    created_at   INTEGER NOT NULL,
    league       TEXT REFERENCES leagues DEFERRABLE INITIALLY DEFERRED,
    terms        TEXT NOT NULL, -- JSON: deadlines, bots and notebooks
    host         TEXT NOT NULL, -- a person
    host_seen    INTEGER NOT NULL DEFAULT 0, -- entries of the host's view already sent
    rematch      TEXT NOT NULL DEFAULT '',
    status       TEXT NOT NULL DEFAULT '',
    turn         INTEGER NOT NULL DEFAULT 0,
    waiting_seat INTEGER NOT NULL DEFAULT 0,
    waiting_for  TEXT NOT NULL DEFAULT '',
    -- The open question's clock. It starts when a letter with its serial is sent.
    clock_serial INTEGER NOT NULL DEFAULT 0,
    clock_wait   INTEGER NOT NULL DEFAULT 0,
    reminded     INTEGER NOT NULL DEFAULT 0,
    forgiven     INTEGER NOT NULL DEFAULT 0,
    ended_at     INTEGER,
    pause_asks   INTEGER NOT NULL DEFAULT 0, -- weeks for which its starter has not answered about their pause
    accusations  INTEGER NOT NULL DEFAULT 0, -- put to the seat to confirm, this turn
    page         TEXT -- the random part of its public page's address
) STRICT;
CREATE UNIQUE INDEX games_by_page ON games (page);
CREATE INDEX games_by_host ON games (host, status, created_at);

CREATE TABLE events (
    game     TEXT NOT NULL REFERENCES games,
    position INTEGER NOT NULL,
    audience TEXT NOT NULL, -- "*" for everyone; else "h" for the host and a digit a seat
    kind     TEXT NOT NULL,
    body     TEXT NOT NULL, -- JSON
    happened_at INTEGER, -- NULL from before format 3
    PRIMARY KEY (game, position)
) STRICT, WITHOUT ROWID;
-- Who won, and whether a bot had the seat, so that the record needs no replay.
CREATE INDEX events_of_outcomes ON events (game, position, kind, body) WHERE kind IN ('finished', 'handed-over');

-- Whatever waits, or has waited, for somebody's answer.
CREATE TABLE questions (
    id      TEXT PRIMARY KEY,
    kind    TEXT NOT NULL,
    state   TEXT NOT NULL CHECK (state IN ('open', 'yes', 'no', 'dropped')),
    role    TEXT NOT NULL, -- with the next three, its topic
    topic   TEXT NOT NULL,
    seen    INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    asked   TEXT REFERENCES people, -- NULL if anybody on the seat may answer
    about   TEXT REFERENCES people,
    address TEXT NOT NULL,
    content TEXT NOT NULL -- JSON: orders and words; emptied once it is closed
) STRICT;
CREATE INDEX questions_by_asked ON questions (asked, state);
CREATE INDEX questions_by_about ON questions (about) WHERE about IS NOT NULL;
CREATE INDEX questions_by_topic ON questions (topic, kind);

-- The token of every letter.
CREATE TABLE tokens (
    token    TEXT PRIMARY KEY,
    person   TEXT REFERENCES people, -- NULL if a whole seat shared it, as before format 3
    topics   TEXT NOT NULL, -- JSON: the games, leagues and invitations that the letter was about
    question TEXT,
    retired  INTEGER NOT NULL DEFAULT 0,
    doubted  INTEGER NOT NULL DEFAULT 0 -- its letter answered a mail that failed DMARC
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_person ON tokens (person);

CREATE TABLE seats (
    game       TEXT NOT NULL REFERENCES games,
    seat       INTEGER NOT NULL,
    team       TEXT NOT NULL, -- its name, in a league
    timeouts   INTEGER NOT NULL, -- running
    refusals   INTEGER NOT NULL, -- running
    timed_out  INTEGER NOT NULL, -- ever
    settled    INTEGER NOT NULL, -- how many events there were when its latest question was settled
    last_by    TEXT NOT NULL, -- the person who settled it, or ''
    plan       TEXT NOT NULL, -- JSON: its next turn's orders
    plan_by    TEXT NOT NULL,
    planned_at INTEGER, -- the date on the latest mail that made or dropped a plan
    accusation TEXT, -- a question that is open
    morning_at INTEGER,
    nudged_at  INTEGER,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE members (
    game          TEXT NOT NULL,
    person        TEXT NOT NULL REFERENCES people,
    seat          INTEGER NOT NULL,
    position      INTEGER NOT NULL, -- within the team
    name          TEXT NOT NULL, -- the one that they came with
    stops_before  INTEGER NOT NULL,
    seen          INTEGER NOT NULL, -- entries of the seat's view already sent
    updates_all   INTEGER NOT NULL,
    turns_only    INTEGER NOT NULL,
    empty_answers INTEGER NOT NULL,
    replaced      INTEGER NOT NULL, -- by the seat's first replacement, its second and so on, or 0
    PRIMARY KEY (game, person),
    FOREIGN KEY (game, seat) REFERENCES seats
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_person ON members (person);
CREATE INDEX seats_accusing ON seats (game, seat) WHERE instr(plan, '"accuse"');

-- Games that are being started by mail, rematches that a player asked for, and watchers.
CREATE TABLE invitations (
    id      TEXT PRIMARY KEY,
    theme   INTEGER NOT NULL REFERENCES themes,
    kind    TEXT NOT NULL,
    phase   TEXT NOT NULL,
    about   TEXT REFERENCES games, -- the game to be watched or played again
    body    TEXT NOT NULL -- JSON: the people, their answers and the rules
) STRICT;
CREATE INDEX invitations_by_about ON invitations (about) WHERE about IS NOT NULL;

-- An index of the people in each invitation's body.
CREATE TABLE invited (
    person     TEXT NOT NULL REFERENCES people,
    invitation TEXT NOT NULL REFERENCES invitations,
    PRIMARY KEY (person, invitation)
) STRICT, WITHOUT ROWID;
CREATE INDEX invited_by_invitation ON invited (invitation);

-- What is kept of the mail since a backup, until its sender has been told of the restore.
CREATE TABLE unplayed (
    id     INTEGER PRIMARY KEY,
    person TEXT NOT NULL REFERENCES people,
    game   TEXT NOT NULL,
    verb   TEXT NOT NULL, -- "stop", "bare stop" or "back", which are carried out; "stop?" if it was not sure; or ''
    words  TEXT NOT NULL  -- the first few
) STRICT;
CREATE INDEX unplayed_by_person ON unplayed (person);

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
    unproven    INTEGER NOT NULL DEFAULT 0, -- anybody could have sent it, so only the newest are kept
    trace       TEXT NOT NULL DEFAULT '{}' -- JSON: its subject, and what came of it; emptied with detail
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
    excused       INTEGER NOT NULL DEFAULT 0, -- it was kept because our own account may be at fault
    token         TEXT
) STRICT;
CREATE INDEX outbox_by_token ON outbox (token);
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
    raw  BLOB NOT NULL, -- rendered once, so every retry is the same mail; empty once pruned
    subject TEXT NOT NULL DEFAULT ''
) STRICT;

-- How much of each ration has been used. A key is a SHA-256, so that a count can outlive `forget`.
CREATE TABLE rations (
    key      TEXT NOT NULL,
    policy   TEXT NOT NULL,
    used     INTEGER NOT NULL,
    until_at INTEGER NOT NULL,
    PRIMARY KEY (key, policy)
) STRICT, WITHOUT ROWID;

-- Those who are sent no invitation, since they said "stop". A mailbox is the SHA-256 of its plainest spelling.
CREATE TABLE bars (
    mailbox TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;
