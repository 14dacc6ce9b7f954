-- From format 1 to format 2.

ALTER TABLE corpus ADD COLUMN date_choice TEXT;
ALTER TABLE import ADD COLUMN date_reading TEXT;
ALTER TABLE article_features ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE grounds ADD COLUMN earliest_allowed INTEGER;
ALTER TABLE grounds ADD COLUMN latest_allowed INTEGER;
CREATE INDEX article_features_by_version ON article_features (version);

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
