-- From format 2 to format 3. schema.sql says what each column is for.

-- The tables that are made anew are first set aside.
CREATE TEMP TABLE old_people AS SELECT * FROM people;
CREATE TEMP TABLE old_seats AS SELECT * FROM seats;
CREATE TEMP TABLE old_members AS SELECT * FROM members;
CREATE TEMP TABLE old_tokens AS SELECT * FROM tokens;
CREATE TEMP TABLE old_parts AS SELECT * FROM digest_parts;
CREATE TEMP TABLE old_knocks AS SELECT * FROM knocks;
CREATE TEMP TABLE old_proposals AS SELECT * FROM proposals;
CREATE TEMP TABLE old_invited AS SELECT * FROM invited;
CREATE INDEX temp.old_seats_by_game ON old_seats (game, seat);
CREATE INDEX temp.old_members_by_game ON old_members (game, seat);
CREATE INDEX temp.old_members_by_address ON old_members (address);
CREATE INDEX temp.old_parts_by_digest ON old_parts (digest);
CREATE INDEX temp.old_knocks_by_token ON old_knocks (token);
CREATE INDEX temp.old_invited_by_token ON old_invited (token);
DROP TABLE digest_parts;
DROP TABLE knocks;
DROP TABLE proposals;
DROP TABLE invited;
DROP TABLE tokens;
DROP TABLE members;
DROP TABLE seats;
DROP TABLE people;
DROP TABLE league_people;
DROP TABLE rations;

CREATE TABLE people (
    id        TEXT PRIMARY KEY,
    address   TEXT NOT NULL UNIQUE,
    name      TEXT NOT NULL DEFAULT '',
    zone      TEXT NOT NULL DEFAULT '',
    language  TEXT NOT NULL DEFAULT '',
    offered   INTEGER NOT NULL DEFAULT 0,
    back_at   INTEGER,
    leave_at  INTEGER,
    digest_at INTEGER,
    wrote_at  INTEGER,
    stopped   INTEGER NOT NULL DEFAULT 0,
    stops     INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

CREATE TABLE former_addresses (
    person   TEXT NOT NULL REFERENCES people,
    address  TEXT NOT NULL,
    moved_at INTEGER NOT NULL,
    PRIMARY KEY (person, address)
) STRICT, WITHOUT ROWID;

CREATE TABLE signatures (
    person  TEXT NOT NULL REFERENCES people,
    text    TEXT NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (person, text)
) STRICT, WITHOUT ROWID;

CREATE TABLE timers (
    kind    TEXT NOT NULL,
    subject TEXT NOT NULL,
    name    TEXT NOT NULL,
    due_at  INTEGER NOT NULL,
    wake_at INTEGER,
    set_at  INTEGER,
    PRIMARY KEY (kind, subject, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX timers_by_wake_at ON timers (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE league_people (
    person TEXT NOT NULL REFERENCES people,
    league TEXT NOT NULL REFERENCES leagues,
    PRIMARY KEY (person, league)
) STRICT, WITHOUT ROWID;
CREATE INDEX league_people_by_league ON league_people (league);

CREATE TABLE questions (
    id      TEXT PRIMARY KEY,
    kind    TEXT NOT NULL,
    state   TEXT NOT NULL CHECK (state IN ('open', 'yes', 'no', 'dropped')),
    role    TEXT NOT NULL,
    topic   TEXT NOT NULL,
    seen    INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    asked   TEXT REFERENCES people,
    about   TEXT REFERENCES people,
    address TEXT NOT NULL,
    content TEXT NOT NULL
) STRICT;
CREATE INDEX questions_by_asked ON questions (asked, state);
CREATE INDEX questions_by_about ON questions (about) WHERE about IS NOT NULL;
CREATE INDEX questions_by_topic ON questions (topic, kind);

CREATE TABLE tokens (
    token    TEXT PRIMARY KEY,
    person   TEXT REFERENCES people,
    topics   TEXT NOT NULL,
    question TEXT,
    retired  INTEGER NOT NULL DEFAULT 0,
    doubted  INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_person ON tokens (person);

CREATE TABLE seats (
    game       TEXT NOT NULL REFERENCES games,
    seat       INTEGER NOT NULL,
    team       TEXT NOT NULL,
    timeouts   INTEGER NOT NULL,
    refusals   INTEGER NOT NULL,
    timed_out  INTEGER NOT NULL,
    settled    INTEGER NOT NULL,
    last_by    TEXT NOT NULL,
    plan       TEXT NOT NULL,
    plan_by    TEXT NOT NULL,
    planned_at INTEGER,
    accusation TEXT,
    morning_at INTEGER,
    nudged_at  INTEGER,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE members (
    game          TEXT NOT NULL,
    person        TEXT NOT NULL REFERENCES people,
    seat          INTEGER NOT NULL,
    position      INTEGER NOT NULL,
    name          TEXT NOT NULL,
    stops_before  INTEGER NOT NULL,
    seen          INTEGER NOT NULL,
    updates_all   INTEGER NOT NULL,
    turns_only    INTEGER NOT NULL,
    empty_answers INTEGER NOT NULL,
    replaced      INTEGER NOT NULL,
    PRIMARY KEY (game, person),
    FOREIGN KEY (game, seat) REFERENCES seats
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_person ON members (person);
CREATE INDEX seats_accusing ON seats (game, seat) WHERE instr(plan, '"accuse"');

CREATE TABLE invited (
    person     TEXT NOT NULL REFERENCES people,
    invitation TEXT NOT NULL REFERENCES invitations,
    PRIMARY KEY (person, invitation)
) STRICT, WITHOUT ROWID;
CREATE INDEX invited_by_invitation ON invited (invitation);

CREATE TABLE unplayed (
    id     INTEGER PRIMARY KEY,
    person TEXT NOT NULL REFERENCES people,
    game   TEXT NOT NULL,
    verb   TEXT NOT NULL,
    words  TEXT NOT NULL
) STRICT;
CREATE INDEX unplayed_by_person ON unplayed (person);

CREATE TABLE rations (
    key      TEXT NOT NULL,
    policy   TEXT NOT NULL,
    used     INTEGER NOT NULL,
    until_at INTEGER NOT NULL,
    PRIMARY KEY (key, policy)
) STRICT, WITHOUT ROWID;

ALTER TABLE installation ADD COLUMN latest_at INTEGER;
ALTER TABLE installation ADD COLUMN fell_at INTEGER;
ALTER TABLE installation ADD COLUMN fell_by INTEGER NOT NULL DEFAULT 0;
UPDATE installation SET latest_at = max(coalesce(read_at, 0), coalesce(digested_at, 0), created_at);
ALTER TABLE games ADD COLUMN pause_asks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN accusations INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN page TEXT;
UPDATE games SET page = lower(hex(randomblob(16)));
CREATE UNIQUE INDEX games_by_page ON games (page);
ALTER TABLE events ADD COLUMN happened_at INTEGER;
ALTER TABLE outbox ADD COLUMN token TEXT;
CREATE INDEX outbox_by_token ON outbox (token);
ALTER TABLE outbox_bodies ADD COLUMN subject TEXT NOT NULL DEFAULT '';
ALTER TABLE inbox ADD COLUMN trace TEXT NOT NULL DEFAULT '{}';

-- What each seat's events say of it.
CREATE TEMP TABLE past AS SELECT game, seat,
    (SELECT count(*) FROM events e WHERE e.game = s.game) AS events,
    (SELECT count(*) FROM events e WHERE e.game = s.game AND kind = 'handed-over' AND body ->> 'seat' = s.seat AND body ->> 'why' = 'exchange') AS replacements,
    (SELECT max(position) + 1 FROM events e WHERE e.game = s.game AND kind = 'turn-began') AS turn_began,
    (SELECT max(position) + 1 FROM events e WHERE e.game = s.game AND (kind = 'turn-began' AND position = (SELECT min(position) FROM events f
        WHERE f.game = s.game AND f.kind = 'turn-began') OR kind = 'turn-ended' AND body ->> 'seat' = s.seat)) AS turn_ended,
    (SELECT count(*) FROM old_members m WHERE m.game = s.game AND m.seat = s.seat AND NOT replaced) AS members,
    (SELECT min(address) FROM old_members m WHERE m.game = s.game AND m.seat = s.seat AND NOT replaced) AS member
FROM old_seats s;
CREATE INDEX temp.past_by_game ON past (game, seat);

-- Format 2 kept a player's earlier address as a former member. It is known as such where the seat has one player and was never replaced.
CREATE TEMP TABLE moves AS SELECT game, address, member FROM old_members JOIN past USING (game, seat)
WHERE replaced AND replacements = 0 AND members = 1;
DELETE FROM old_members WHERE (game, address) IN (SELECT game, address FROM moves);

CREATE TEMP TABLE league_members AS SELECT leagues.name AS league, value ->> 'address' AS address, value ->> 'token' AS token,
    coalesce(value ->> 'stopped', 0) AS stopped FROM leagues, json_each(body, '$.people');
CREATE INDEX temp.league_members_by_address ON league_members (address);

INSERT INTO people (id, address) SELECT lower(hex(randomblob(8))), address FROM (
    SELECT address FROM old_people UNION SELECT address FROM old_members UNION SELECT host FROM games
    UNION SELECT address FROM league_members UNION SELECT address FROM old_invited UNION SELECT address FROM old_tokens
    UNION SELECT address FROM old_proposals UNION SELECT address FROM address_requests
    UNION SELECT other FROM address_requests WHERE league = ''
    UNION SELECT body ->> 'host' FROM invitations
    UNION SELECT value ->> 'address' FROM invitations, json_each(body, '$.people')
    UNION SELECT value FROM installation, json_each(untold, '$.stopped'))
WHERE address <> '';
UPDATE people SET name = o.name, zone = o.zone, digest_at = o.digest_at FROM old_people o WHERE o.address = people.address;
UPDATE people SET stopped = 1, stops = 1
WHERE address IN (SELECT address FROM old_members WHERE stopped AND NOT replaced UNION SELECT address FROM league_members WHERE stopped);
INSERT OR IGNORE INTO former_addresses SELECT id, moves.address, (SELECT latest_at FROM installation) FROM moves JOIN people ON people.address = member;
DELETE FROM old_tokens WHERE role = 'address' AND address IN (SELECT address FROM moves) AND address NOT IN (SELECT address FROM old_members)
    AND token NOT IN (SELECT token FROM address_requests WHERE open UNION SELECT other_token FROM address_requests WHERE open);
INSERT INTO signatures SELECT id, text, seen_at FROM familiar JOIN people USING (address);
INSERT INTO league_people SELECT id, league FROM league_members JOIN people USING (address);
INSERT OR IGNORE INTO invited SELECT id, invitation FROM old_invited JOIN people USING (address);
INSERT INTO unplayed (person, game, verb, words)
SELECT people.id, '', 'stop', '' FROM installation, json_each(untold, '$.stopped') JOIN people ON address = value;

INSERT INTO rations SELECT mailbox, iif(length(day) = 10, 'invitations', 'unanswered'), sent,
    1000 * iif(length(day) = 10, unixepoch(day, '+1 day'), unixepoch(day || '-01', '+1 month')) FROM inviters;

-- Timers leave the JSON bodies and the other tables.
INSERT INTO timers (kind, subject, name, due_at) SELECT * FROM (
    SELECT 'game', id, 'clock', clock_due_at AS due_at FROM games
    UNION ALL SELECT 'game', id, 'start', CAST(round(unixepoch(terms ->> 'opens_at', 'subsec') * 1000) AS INTEGER) FROM games
    UNION ALL SELECT 'game', game, 'away ' || seat, away_until FROM old_seats
    UNION ALL SELECT 'game', game, 'tell', max(CAST(round(unixepoch(pacing ->> 'tell_at', 'subsec') * 1000) AS INTEGER)) FROM old_seats GROUP BY game
    UNION ALL SELECT 'game', id, 'pause', (SELECT latest_at FROM installation) + 7 * 86400000 FROM games
        WHERE status = 'paused' AND 'steered' = (SELECT kind FROM events WHERE game = id
            AND position = (SELECT max(position) - 1 FROM events WHERE game = id AND kind = 'paused'))
    UNION ALL SELECT 'league', name, column1, CAST(round(unixepoch(body ->> column2, 'subsec') * 1000) AS INTEGER) FROM leagues, (VALUES
        ('remind', '$.round.remind_at'), ('answer', '$.round.answer_by'), ('start', '$.round.start_by'), ('night', '$.night.at'))
    UNION ALL SELECT 'league', name, column1 || key, CAST(round(unixepoch(value ->> column2, 'subsec') * 1000) AS INTEGER) FROM leagues, json_each(body, '$.teams'), (VALUES
        ('offer ', '$.entry.answer_by'), ('asked ', '$.entry.asked_at'))
    UNION ALL SELECT 'invitation', id, column1, CAST(round(unixepoch(body ->> column2, 'subsec') * 1000) AS INTEGER) FROM invitations, (VALUES
        ('due', '$.due'), ('was due', '$.was_due')))
WHERE due_at NOT NULL;

-- Each old token's topic. A seat's is placed at a point in the game from which a reply counts as it did.
CREATE TEMP TABLE topics AS SELECT t.token, t.role,
    coalesce((SELECT invitation FROM old_invited i WHERE i.token = t.token), t.league, t.game, '') AS id, t.seat,
    CASE t.role
        WHEN 'league' THEN -NOT EXISTS (SELECT 1 FROM league_members m WHERE m.address = t.address AND m.token = t.token)
        WHEN 'seat' THEN (SELECT CASE
            WHEN sent = s.token THEN events
            WHEN instr(s.pacing ->> 'recent', sent) THEN events - 1
            WHEN instr(s.earlier ->> 'tokens', sent) AND s.earlier ->> 'turn' = (SELECT turn FROM games WHERE id = s.game) THEN min(turn_began, events - 1)
            WHEN instr(s.pacing ->> 'outdated', sent) THEN turn_ended
            ELSE 0 END
            FROM old_seats s JOIN past USING (game, seat), (SELECT coalesce((SELECT seat_token FROM old_knocks k WHERE k.token = t.token), t.token) AS sent)
            WHERE s.game = t.game AND s.seat = t.seat)
        ELSE 0 END AS seen,
    (SELECT id FROM people WHERE address = CASE t.role
        WHEN 'host' THEN (SELECT host FROM games WHERE id = t.game)
        WHEN 'seat' THEN (SELECT member FROM past p WHERE p.game = t.game AND p.seat = t.seat AND members = 1 AND replacements = 0)
        ELSE t.address END) AS person
FROM old_tokens t;
CREATE INDEX temp.topics_by_token ON topics (token);

INSERT INTO tokens (token, person, topics) SELECT token, person, CASE role
    WHEN 'address' THEN '[]'
    WHEN 'digest' THEN (SELECT json_group_array(json_object('role', role, 'id', id, 'seen', seen, 'seat', seat) ORDER BY place DESC) FROM (
        SELECT 'digest' AS role, '' AS id, 0 AS seen, 0 AS seat, 3 AS place UNION ALL
        SELECT part.role, part.id, part.seen, part.seat, awaited + (part.role = 'seat') FROM old_parts JOIN topics part USING (token) WHERE digest = topics.token))
    ELSE json_array(json_object('role', role, 'id', id, 'seen', seen, 'seat', seat)) END
FROM topics;

-- Proposals and offers. A hold is a proposal like any other.
INSERT INTO questions SELECT p.token, CASE WHEN body ->> 'chat' NOT NULL THEN 'offer' WHEN accuses AND role = 'seat' THEN 'accusation' ELSE 'proposal' END,
    iif(open OR body ->> 'chat' <> '', 'open', 'dropped'), role, topics.id, seen, seat,
    iif(accuses AND role = 'seat', NULL, people.id), NULL, '',
    json_object('orders', body -> 'orders', 'set_aside', body -> 'set_aside', 'words', body ->> 'chat')
FROM old_proposals p JOIN topics ON topics.token = stands_for JOIN people USING (address);
INSERT INTO tokens (token, person, topics, question)
SELECT p.token, people.id, tokens.topics, p.token FROM old_proposals p JOIN tokens ON tokens.token = stands_for JOIN people USING (address);

-- An accusation that the rules were waiting to have confirmed, which the seat's current token answers.
INSERT INTO questions SELECT s.token, 'accusation', 'open', 'seat', s.game, events, s.seat, NULL, NULL, '',
    json_object('orders', json_array(json_object('verb', 'accuse', 'cards', json(e.body -> 'cards'))))
FROM old_seats s JOIN past USING (game, seat) JOIN games ON id = s.game AND waiting_seat = s.seat
JOIN events e ON e.game = s.game AND e.kind = 'proposed' AND position >= turn_began
    AND NOT EXISTS (SELECT 1 FROM events later WHERE later.game = e.game AND later.position > e.position AND later.kind IN ('proposed', 'withdrawn', 'accused'));
UPDATE games SET accusations = 1 WHERE id IN (SELECT topic FROM questions WHERE id IN (SELECT token FROM old_seats));
-- One that was to be put if a suggestion went undisproved is not made. The seat is asked how to go on, as after any such suggestion.
UPDATE events SET body = json_remove(body, '$.accusation', '$.unsure') WHERE kind = 'held' AND body ->> 'unsure';

INSERT INTO questions SELECT i.token, 'draft', 'open', 'invitation', id, 0, 0, (SELECT id FROM people WHERE address = i.address), NULL, '',
    '{"orders":[{"verb":"yes"}]}'
FROM invitations JOIN old_invited i ON i.token = body ->> '$.people[0].token' WHERE phase = 'draft';

-- Unknown addresses. One that was settled and has no seat was refused.
INSERT INTO questions SELECT token, 'stranger',
    iif(open, 'open', iif(EXISTS (SELECT 1 FROM old_members m WHERE m.address = k.address AND m.game = k.game), 'yes', 'no')),
    'seat', game, events, seat, NULL, NULL, address, json_object('orders', json_array(json_object('verb', 'allow', 'text', address)))
FROM old_knocks k JOIN past USING (game, seat);

-- Each party to a request about an address has a question of their own.
INSERT INTO questions SELECT t.token, iif(r.league = '', 'move', 'stranger'),
    CASE WHEN NOT open THEN iif(r.league = '' OR r.other IN (SELECT address FROM league_members), 'dropped', 'no')
        WHEN iif(t.token = other_token, answered, confirmed) THEN 'yes' ELSE 'open' END,
    iif(r.league = '', '', 'league'), r.league, 0, 0, t.person, people.id, other,
    iif(r.league = '', '{}', json_object('orders', json_array(json_object('verb', 'allow', 'text', other))))
FROM address_requests r JOIN topics t ON t.token IN (r.token, other_token, host_token) JOIN people USING (address);
INSERT INTO timers (kind, subject, name, due_at) SELECT 'question', id, 'due', asked_at + 7 * 86400000
FROM address_requests r JOIN questions ON id IN (r.token, other_token, host_token) WHERE state = 'open';

UPDATE tokens SET question = token WHERE token IN (SELECT id FROM questions);
UPDATE tokens SET topics = json_array(json_object('role', role, 'id', topic, 'seen', -1))
FROM questions WHERE id = token AND kind = 'stranger' AND role = 'league';
UPDATE timers SET set_at = (SELECT latest_at FROM installation), wake_at = iif(name IN ('night', 'was due') OR name LIKE 'asked %', NULL, due_at);

-- A bounce that has only a token is taken for the latest letter that could have had it.
UPDATE outbox SET token = last.token FROM (
    SELECT s.token, (SELECT max(id) FROM outbox WHERE recipient = m.address AND game = m.game) AS id
    FROM old_members m JOIN old_seats s USING (game, seat) WHERE NOT replaced) last
WHERE last.id = outbox.id;

INSERT INTO seats SELECT game, seat, team, timeouts, coalesce(pacing ->> 'refusals', 0), coalesce(pacing ->> 'has_timed_out', 0), events,
    coalesce((SELECT id FROM people WHERE address = earlier ->> 'sender'), ''),
    plan, coalesce((SELECT id FROM people WHERE address = pacing ->> 'plan_by'), ''), NULL,
    (SELECT max(id) FROM questions WHERE topic = s.game AND kind = 'accusation' AND questions.seat = s.seat AND state = 'open' AND seen = events),
    CAST(round(unixepoch(pacing ->> 'morning', 'subsec') * 1000) AS INTEGER), CAST(round(unixepoch(pacing ->> 'nudged_at', 'subsec') * 1000) AS INTEGER)
FROM old_seats s JOIN past USING (game, seat);
UPDATE questions SET state = 'dropped', content = '{}' WHERE kind = 'accusation' AND id NOT IN (SELECT accusation FROM seats WHERE accusation NOT NULL);

-- Whoever left a seat is taken to have left at its first replacement. Where there was none, a team's member had moved.
INSERT INTO members SELECT game, id, seat, position, m.name, stops * NOT m.stopped, seen, updates_all, turns_only, empty_answers, replaced
FROM old_members m JOIN people USING (address);

UPDATE games SET host = (SELECT id FROM people WHERE address = host), terms = json_remove(terms, '$.hold_ns', '$.opens_at');

UPDATE leagues SET body = json_set(json_remove(body, '$.round', '$.night.at', '$.terms.hold_ns'),
    '$.keeper', json_object('person', (SELECT id FROM people WHERE address = body ->> 'keeper')),
    '$.manager', json_object('person', (SELECT id FROM people WHERE address = body ->> 'manager')),
    '$.people', json((SELECT json_group_array(json_set(json_remove(value, '$.address', '$.token', '$.stopped'),
            '$.person', people.id, '$.stops_before', stops * NOT coalesce(value ->> 'stopped', 0)) ORDER BY key)
        FROM json_each(body, '$.people') JOIN people ON address = value ->> 'address')),
    '$.teams', json((SELECT json_group_array(json_set(json_remove(team.value, '$.entry.asked_at', '$.entry.answer_by'),
            '$.members', json((SELECT json_group_array(json_object('person', people.id) ORDER BY member.key)
                FROM json_each(team.value, '$.members') member JOIN people ON address = member.value))) ORDER BY team.key)
        FROM json_each(body, '$.teams') team WHERE team.type = 'object')));

UPDATE invitations SET body = json_set(json_remove(body, '$.due', '$.was_due', '$.terms.hold_ns', '$.terms.opens_at'),
    '$.host', json((SELECT json_object('person', id) FROM people WHERE address = body ->> 'host')),
    '$.people', json((SELECT json_group_array(json_set(json_remove(value, '$.address', '$.token'),
            '$.person', people.id, '$.stops_before', stops, '$.unasked', json('true'),
            '$.wrote_back', json(iif(value ->> 'token' IN (SELECT stands_for FROM old_proposals), 'true', 'false'))) ORDER BY key)
        FROM json_each(body, '$.people') JOIN people ON address = value ->> 'address')));

DROP INDEX games_by_wake_at;
DROP INDEX leagues_by_wake_at;
DROP INDEX invitations_by_wake_at;
ALTER TABLE games DROP COLUMN host_token;
ALTER TABLE games DROP COLUMN clock_due_at;
ALTER TABLE games DROP COLUMN wake_at;
ALTER TABLE leagues DROP COLUMN wake_at;
ALTER TABLE invitations DROP COLUMN wake_at;
DROP TABLE familiar;
DROP TABLE inviters;
DROP TABLE address_requests;
DROP TABLE temp.old_people;
DROP TABLE temp.old_seats;
DROP TABLE temp.old_members;
DROP TABLE temp.old_tokens;
DROP TABLE temp.old_parts;
DROP TABLE temp.old_knocks;
DROP TABLE temp.old_proposals;
DROP TABLE temp.old_invited;
DROP TABLE temp.past;
DROP TABLE temp.moves;
DROP TABLE temp.league_members;
DROP TABLE temp.topics;
