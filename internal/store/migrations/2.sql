-- From format 1 to format 2. schema.sql says what each column is for.
ALTER TABLE seats ADD COLUMN earlier TEXT NOT NULL DEFAULT '{}';
ALTER TABLE seats ADD COLUMN plan TEXT NOT NULL DEFAULT 'null';
ALTER TABLE seats ADD COLUMN pacing TEXT NOT NULL DEFAULT '{}';
ALTER TABLE members ADD COLUMN turns_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN empty_answers INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox ADD COLUMN refused_at INTEGER;
ALTER TABLE outbox ADD COLUMN refused_since INTEGER;
ALTER TABLE outbox ADD COLUMN put_off_for INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN bounced INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN excused INTEGER NOT NULL DEFAULT 0;
UPDATE outbox SET refused_at = failed_at, refused_since = failed_at, bounced = sent_at IS NOT NULL WHERE state = 'failed';
CREATE INDEX outbox_refusals ON outbox (refused_at) WHERE refused_at IS NOT NULL;
ALTER TABLE games ADD COLUMN ended_at INTEGER;

-- A game that is over ended, at the latest, when its last letter was written.
UPDATE games SET ended_at = last FROM (SELECT game, max(queued_at) AS last FROM outbox GROUP BY game)
WHERE game = id AND status IN ('finished', 'aborted');

-- Running games and leagues get the usual hold of 30 minutes.
UPDATE games SET terms = json_set(terms, '$.hold_ns', 1800000000000);
UPDATE leagues SET body = json_set(body, '$.terms.hold_ns', 1800000000000);

CREATE TABLE proposals (
    token      TEXT PRIMARY KEY,
    stands_for TEXT NOT NULL REFERENCES tokens,
    address    TEXT NOT NULL,
    open       INTEGER NOT NULL,
    body       TEXT NOT NULL,
    accuses    INTEGER NOT NULL,
    hold       INTEGER NOT NULL,
    defers     INTEGER NOT NULL,
    letter     INTEGER REFERENCES outbox,
    due_at     INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX proposals_by_address ON proposals (address, open);
CREATE INDEX proposals_by_stands_for ON proposals (stands_for);
CREATE INDEX proposals_by_letter ON proposals (letter);
CREATE INDEX proposals_held ON proposals (due_at) WHERE open AND hold > 0;

CREATE TABLE invitations (
    id      TEXT PRIMARY KEY,
    theme   INTEGER NOT NULL REFERENCES themes,
    kind    TEXT NOT NULL,
    phase   TEXT NOT NULL,
    about   TEXT REFERENCES games,
    wake_at INTEGER,
    body    TEXT NOT NULL
) STRICT;
CREATE INDEX invitations_by_about ON invitations (about) WHERE about IS NOT NULL;
CREATE INDEX invitations_by_wake_at ON invitations (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE invited (
    token      TEXT PRIMARY KEY REFERENCES tokens,
    invitation TEXT NOT NULL REFERENCES invitations,
    address    TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX invited_by_address ON invited (address);
CREATE INDEX invited_by_invitation ON invited (invitation);

CREATE TABLE familiar (
    address TEXT NOT NULL,
    text    TEXT NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (address, text)
) STRICT, WITHOUT ROWID;

CREATE INDEX inbox_by_sender ON inbox (sender);

CREATE TABLE inviters (
    mailbox TEXT PRIMARY KEY,
    day     TEXT NOT NULL,
    sent    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE address_requests (
    token       TEXT PRIMARY KEY,
    other_token TEXT NOT NULL,
    host_token  TEXT NOT NULL,
    address     TEXT NOT NULL,
    other       TEXT NOT NULL,
    league      TEXT NOT NULL,
    asked_at    INTEGER NOT NULL,
    answered    INTEGER NOT NULL,
    confirmed   INTEGER NOT NULL,
    open        INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE bars (
    mailbox TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

ALTER TABLE installation ADD COLUMN put_back_at INTEGER;
ALTER TABLE installation ADD COLUMN untold TEXT NOT NULL DEFAULT 'null';
ALTER TABLE installation ADD COLUMN digested_at INTEGER;
ALTER TABLE installation ADD COLUMN lockout TEXT NOT NULL DEFAULT '{}';
ALTER TABLE installation ADD COLUMN turned_away INTEGER NOT NULL DEFAULT 0;
ALTER TABLE inbox ADD COLUMN unproven INTEGER NOT NULL DEFAULT 0;
CREATE INDEX inbox_unproven ON inbox (id) WHERE unproven;
CREATE INDEX events_of_outcomes ON events (game, position, kind, body) WHERE kind IN ('finished', 'handed-over');
