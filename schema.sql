-- A Dateline project. Days are counted from 1 January 1970; times are UTC, in RFC 3339.
-- SQLite's date functions misread partial dates, so none is used on an article's date.

-- Each counter rises when what it names changes. A run is stale once one that it read has risen.
CREATE TABLE revision (name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE setting (name TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Evidence: what the files said. It is never rewritten, but for a corrected text, whose earlier wordings `correction` keeps.

CREATE TABLE corpus (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    -- Its dated articles teach, and none of its articles is estimated.
    is_reference INTEGER NOT NULL DEFAULT 0,
    not_before INTEGER,
    not_after INTEGER,
    date_choice TEXT -- domain::DateChoice, which overrules its imports' `date_reading`
) STRICT;

CREATE TABLE import (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    corpus_id INTEGER REFERENCES corpus ON DELETE SET NULL, -- null only once it is taken back
    paths TEXT NOT NULL, -- a JSON array
    started_at TEXT NOT NULL,
    is_finished INTEGER NOT NULL DEFAULT 0,
    imported INTEGER NOT NULL DEFAULT 0,
    duplicates INTEGER NOT NULL DEFAULT 0,
    skipped INTEGER NOT NULL DEFAULT 0,
    notices INTEGER NOT NULL DEFAULT 0,
    files INTEGER NOT NULL DEFAULT 0,
    taken_back TEXT, -- store::TakeBack, in JSON
    date_reading TEXT -- domain::DateReading, in JSON, once the import is finished
) STRICT;

-- What became of each file, or of each sheet of a workbook.
CREATE TABLE import_file (
    import_id INTEGER NOT NULL REFERENCES import ON DELETE CASCADE,
    file TEXT NOT NULL,
    imported INTEGER NOT NULL,
    duplicates INTEGER NOT NULL,
    skipped INTEGER NOT NULL,
    notices INTEGER NOT NULL,
    PRIMARY KEY (import_id, file)
) STRICT, WITHOUT ROWID;

-- A row or file that was skipped, or imported with something to tell.
CREATE TABLE import_note (
    import_id INTEGER NOT NULL REFERENCES import ON DELETE CASCADE,
    is_skipped INTEGER NOT NULL,
    file TEXT NOT NULL,
    line INTEGER,
    message TEXT NOT NULL
) STRICT;
CREATE INDEX import_note_by_import ON import_note (import_id, is_skipped DESC);

-- A later import that held the article too, and inherits it if the first is taken back.
CREATE TABLE import_repeat (
    article_id INTEGER NOT NULL REFERENCES article,
    import_id INTEGER NOT NULL REFERENCES import,
    PRIMARY KEY (article_id, import_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE article (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    corpus_id INTEGER NOT NULL REFERENCES corpus,
    import_id INTEGER NOT NULL REFERENCES import,
    -- A hash of every field, by which a duplicate is known.
    digest BLOB NOT NULL UNIQUE,
    -- The same with the file's whole path for the identifier, where that is only a part of the path.
    path_digest BLOB,
    external_id TEXT,
    title TEXT NOT NULL,
    date_wording TEXT,
    -- The recorded date is a span. An open end is null; so are all four without a date.
    first_day INTEGER,
    last_day INTEGER,
    precision TEXT,
    certainty TEXT,
    topic TEXT,
    source TEXT,
    language TEXT NOT NULL
) STRICT;
CREATE INDEX article_by_external_id ON article (external_id);
CREATE INDEX article_by_path_digest ON article (path_digest) WHERE path_digest IS NOT NULL;

-- Apart from `article`, so that lists need not read past the texts.
CREATE TABLE article_text (
    article_id INTEGER PRIMARY KEY REFERENCES article,
    file TEXT NOT NULL,
    line INTEGER,
    metadata TEXT NOT NULL, -- a JSON object of the other columns
    text_bytes INTEGER NOT NULL,
    text BLOB NOT NULL -- UTF-8 in a zlib stream, which sqlar_uncompress(text, text_bytes) reads in the sqlite3 shell
) STRICT;

-- Decisions: what a person said. The latest row of a kind about a subject is the one that holds.

-- A person's change to a text. The first row of an article holds the text as it was imported.
CREATE TABLE correction (
    id INTEGER PRIMARY KEY,
    article_id INTEGER NOT NULL REFERENCES article,
    who TEXT NOT NULL,
    made_at TEXT NOT NULL,
    restores_original INTEGER NOT NULL,
    replaced_bytes INTEGER NOT NULL,
    replaced BLOB NOT NULL -- packed like article_text.text
) STRICT;
CREATE INDEX correction_by_article ON correction (article_id);

-- What is undone as a whole. Undo and redo are actions too, which put back what held before `reverses`.
CREATE TABLE action (
    id INTEGER PRIMARY KEY,
    step TEXT NOT NULL, -- 'made', 'undone' or 'redone'
    reverses INTEGER UNIQUE REFERENCES action
) STRICT;

CREATE TABLE decision (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    -- The subject is an article or a name, never a cluster. No cascade reaches this table.
    article_id INTEGER REFERENCES article,
    name_key TEXT,
    -- Null withdraws the earlier decisions of this kind.
    value TEXT,
    note TEXT,
    who TEXT NOT NULL,
    made_at TEXT NOT NULL,
    -- The run that the person was looking at, which may since have been deleted.
    run_id INTEGER,
    -- Null for a decision that came in with an imported export, and is no step to undo.
    action INTEGER REFERENCES action,
    -- The row that first made the decision which this one puts back.
    restores INTEGER
) STRICT;
CREATE INDEX decision_by_subject ON decision (kind, article_id, name_key);
CREATE INDEX decision_by_article ON decision (article_id);
CREATE INDEX decision_by_action ON decision (action);

CREATE TRIGGER decision_is_never_changed BEFORE UPDATE ON decision
BEGIN SELECT RAISE(ABORT, 'decisions are append-only'); END;
CREATE TRIGGER decision_is_never_deleted BEFORE DELETE ON decision
BEGIN SELECT RAISE(ABORT, 'decisions are append-only'); END;

-- The decisions about each article that hold now, so that no list has to search the log.
CREATE TABLE review (
    article_id INTEGER PRIMARY KEY REFERENCES article,
    label TEXT,
    status TEXT AS (verdict ->> 'status') STORED,
    -- The decided date, typed or accepted.
    first_day INTEGER AS (verdict ->> '$.date.first') STORED,
    last_day INTEGER AS (verdict ->> '$.date.last') STORED,
    precision TEXT AS (verdict ->> '$.date.precision') STORED,
    certainty TEXT AS (verdict ->> '$.date.certainty') STORED,
    not_before INTEGER,
    not_after INTEGER,
    verdict TEXT, -- domain::Verdict, in JSON
    who TEXT,
    made_at TEXT,
    note TEXT
) STRICT;
CREATE INDEX review_by_status ON review (status);

CREATE TRIGGER review_follows_decisions AFTER INSERT ON decision WHEN new.article_id IS NOT NULL
BEGIN
    INSERT INTO review (article_id) VALUES (new.article_id) ON CONFLICT DO NOTHING;
    UPDATE review SET label = new.value WHERE new.kind = 'label' AND article_id = new.article_id;
    UPDATE review SET note = new.value WHERE new.kind = 'note' AND article_id = new.article_id;
    UPDATE review SET not_before = new.value ->> 'first', not_after = new.value ->> 'last'
    WHERE new.kind = 'bounds' AND article_id = new.article_id;
    UPDATE review SET verdict = new.value, (who, made_at) = (
        SELECT who, made_at FROM decision WHERE id = coalesce(new.restores, new.id) AND value IS NOT NULL
    ) WHERE new.kind = 'date' AND article_id = new.article_id;
END;

-- Each article's container and position: as imported, from its columns or its file's folder, and as a person has set them.
CREATE TABLE place (
    article_id INTEGER PRIMARY KEY REFERENCES article,
    imported TEXT, -- domain::Place, in JSON
    decided TEXT,
    container TEXT AS (nullif(coalesce(decided, imported) ->> 'container', '')),
    position TEXT AS (coalesce(decided, imported) ->> 'position'),
    key TEXT AS (coalesce(decided, imported) ->> 'key')
) STRICT;
CREATE INDEX place_in_order ON place (container, key);

CREATE TRIGGER place_follows_decisions AFTER INSERT ON decision WHEN new.kind = 'place'
BEGIN
    INSERT INTO place (article_id, decided) VALUES (new.article_id, new.value) ON CONFLICT DO UPDATE SET decided = new.value;
END;

-- Each article's topic label: a person's where there is one, else the imported one.
CREATE VIEW labelled_article AS
SELECT article.*, coalesce(review.label, topic) AS label FROM article LEFT JOIN review ON article_id = id;

-- The decided date in force, for the articles that have one.
CREATE VIEW decided_date AS
SELECT article_id, first_day, last_day, precision, certainty, status FROM review WHERE precision IS NOT NULL;

-- Each article's date without any estimate: the decided one where there is one, else the recorded one.
CREATE VIEW known_date AS
SELECT id AS article_id,
    iif(review.precision IS NULL, article.first_day, review.first_day) AS first_day,
    iif(review.precision IS NULL, article.last_day, review.last_day) AS last_day
FROM article LEFT JOIN review ON article_id = id;

-- Derived from the text at import.

-- A large one gains the index `term_by_key` when a model is stored.
CREATE TABLE term (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL, -- a hash of the stem
    word TEXT NOT NULL -- as first seen
) STRICT;

CREATE TABLE article_features (
    article_id INTEGER PRIMARY KEY REFERENCES article,
    features BLOB NOT NULL, -- text::Features, in postcard
    -- text::ANALYSER_VERSION. Features of another version are never read, and are made again before the next run.
    version INTEGER NOT NULL DEFAULT 1
) STRICT;
CREATE INDEX article_features_by_version ON article_features (version);

-- Derived from the text at import, for search. `Store::index_articles` writes all four.

-- The rowid is the article's. `names` holds a term for each of its name forms, so that the articles
-- with a name are found like those with a word. `text` comes first because each later column costs two
-- more bytes for every term of every article.
CREATE VIRTUAL TABLE article_words USING fts5(
    text, title, names, content = '', contentless_delete = 1, tokenize = 'ascii'
);
-- A batch of an import becomes one segment, and segments are merged half as often as by default.
INSERT INTO article_words (article_words, rank) VALUES ('hashsize', 33554432), ('automerge', 8), ('crisismerge', 32);

-- Each article's number of terms, as two bytes at its id's place in a block; 0 where there is no
-- article. Ranking reads them all at once, where FTS5 would look up one row for each match.
CREATE TABLE length_block (id INTEGER PRIMARY KEY, lengths BLOB NOT NULL) STRICT;

-- One spelling of a name with one type, as the tagger found it. What people decide about a name
-- is applied on reading.
CREATE TABLE name_form (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    category TEXT NOT NULL,
    spelling TEXT NOT NULL,
    articles INTEGER NOT NULL,
    -- The key of the commoner variant that the collection shows to be the same name.
    variant_of TEXT
) STRICT;
CREATE INDEX name_form_by_key ON name_form (key);
CREATE INDEX name_form_by_variant ON name_form (variant_of) WHERE variant_of IS NOT NULL;

CREATE TABLE article_names (
    article_id INTEGER PRIMARY KEY REFERENCES article,
    forms BLOB NOT NULL -- ids of name_form, in postcard
) STRICT;

-- Derived by runs. A run is written and made current in one transaction.

CREATE TABLE run (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    -- The run whose results this one read.
    parent_id INTEGER REFERENCES run ON DELETE CASCADE,
    name TEXT,
    made_at TEXT NOT NULL,
    settings TEXT NOT NULL, -- JSON, with the seed
    fingerprint TEXT NOT NULL,
    summary TEXT NOT NULL, -- JSON
    is_current INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_current_run ON run (kind) WHERE is_current;

-- A fitted model, in the pieces of dating::combined::Model. It and `grounds.basis` are read only if the run's summary
-- names the present dating::combined::VERSION.
CREATE TABLE model (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    piece INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (run_id, piece)
) STRICT;

CREATE TABLE topic (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_labelled INTEGER NOT NULL,
    size INTEGER NOT NULL,
    words TEXT NOT NULL, -- a JSON array
    PRIMARY KEY (run_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE event (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    number INTEGER NOT NULL,
    topic INTEGER NOT NULL,
    first_day INTEGER NOT NULL,
    last_day INTEGER NOT NULL,
    size INTEGER NOT NULL,
    words TEXT NOT NULL, -- a JSON array
    PRIMARY KEY (run_id, number)
) STRICT, WITHOUT ROWID;

-- The topic, event or domain::Standing of an article, as the run's kind has it.
CREATE TABLE member (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    article_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (run_id, article_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE estimate (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    article_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    confidence REAL,
    earliest INTEGER,
    latest INTEGER,
    precision TEXT NOT NULL,
    caution TEXT,
    PRIMARY KEY (run_id, article_id)
) STRICT, WITHOUT ROWID;

-- The rest of each estimate, apart so that lists need not read past it.
CREATE TABLE grounds (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    article_id INTEGER NOT NULL,
    alternatives TEXT NOT NULL, -- a JSON array of [day, probability]
    reason TEXT NOT NULL,
    basis BLOB NOT NULL, -- what the method needs to explain it, in postcard
    -- The limits that the estimate was made within.
    earliest_allowed INTEGER,
    latest_allowed INTEGER,
    PRIMARY KEY (run_id, article_id)
) STRICT, WITHOUT ROWID;

-- Run 0 holds the estimates that came in with an imported export. They stand until the project has its own.
INSERT INTO run VALUES (0, 'imported', NULL, NULL, '', '{}', '', '{}', 0);
CREATE VIEW current_estimate AS
SELECT * FROM estimate WHERE run_id = coalesce((SELECT id FROM run WHERE kind = 'estimates' AND is_current), 0);

-- Recorded dates that an audit run doubts.
CREATE TABLE suspect (
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    article_id INTEGER NOT NULL,
    doubt REAL NOT NULL,
    PRIMARY KEY (run_id, article_id)
) STRICT, WITHOUT ROWID;

-- What an evaluation found, with its plan. Its size does not grow with the collection.
CREATE TABLE evaluation (
    run_id INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
    outcome TEXT NOT NULL -- evaluation::Outcome, as JSON
) STRICT;
