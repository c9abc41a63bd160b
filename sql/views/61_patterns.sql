-- A pattern's pages are named only where a query reads a column that needs them.
CREATE OR REPLACE VIEW footpath.patterns AS
SELECT site, day, window_days, array_to_string(pages, ' > ') AS path, pages, length,
    pages[1] AS first_page, pages[length] AS last_page,
    visits, support, is_maximal, confidence, lift
FROM (
    SELECT s.name AS site, p.day, p.window_days::integer,
        ARRAY(
            SELECT (SELECT url FROM pages WHERE site_id = p.site_id AND id = step)
            FROM unnest(p.pages) step
        ) AS pages,
        cardinality(p.pages) AS length, p.visits, p.support, p.is_maximal, p.confidence, p.lift
    FROM patterns p
    JOIN sites s ON s.id = p.site_id
) named;

COMMENT ON VIEW footpath.patterns IS 'The frequent paths of each window of days. Windows overlap: choose one `day` and one `window_days`, or read `latest_patterns`.';
COMMENT ON COLUMN footpath.patterns.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.patterns.day IS 'The window''s last day.';
COMMENT ON COLUMN footpath.patterns.window_days IS 'The window''s length in days.';
COMMENT ON COLUMN footpath.patterns.path IS 'The pages as text: `/a > /b`.';
COMMENT ON COLUMN footpath.patterns.pages IS 'The pages as an array.';
COMMENT ON COLUMN footpath.patterns.length IS 'The number of pages.';
COMMENT ON COLUMN footpath.patterns.first_page IS 'The page that it starts at.';
COMMENT ON COLUMN footpath.patterns.last_page IS 'The page that it ends on.';
COMMENT ON COLUMN footpath.patterns.visits IS 'The visits that took it, each counted once. Under `learned`, a rounded sum of weights.';
COMMENT ON COLUMN footpath.patterns.support IS 'Their share of the window''s visits.';
COMMENT ON COLUMN footpath.patterns.is_maximal IS 'No longer frequent pattern contains it.';
COMMENT ON COLUMN footpath.patterns.confidence IS 'Of the visits that took all of it but the last page, the share that went on to that page. Null for a single page.';
COMMENT ON COLUMN footpath.patterns.lift IS 'Confidence divided by the last page''s own support: above 1, the path makes that page likelier. Null for a single page.';

CREATE OR REPLACE VIEW footpath.pattern_windows AS
SELECT s.name AS site, w.day, w.window_days::integer, w.days_covered::integer, w.visits,
    w.min_visits
FROM pattern_windows w
JOIN sites s ON s.id = w.site_id;

COMMENT ON VIEW footpath.pattern_windows IS 'The windows that were mined.';
COMMENT ON COLUMN footpath.pattern_windows.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.pattern_windows.day IS 'The window''s last day.';
COMMENT ON COLUMN footpath.pattern_windows.window_days IS 'Its length in days.';
COMMENT ON COLUMN footpath.pattern_windows.days_covered IS 'How many of them have data: failed and waiting days are left out.';
COMMENT ON COLUMN footpath.pattern_windows.visits IS 'The visits that supports are shares of.';
COMMENT ON COLUMN footpath.pattern_windows.min_visits IS 'The fewest visits that made a pattern frequent.';

CREATE OR REPLACE VIEW footpath.latest_patterns AS
SELECT s.name AS site, latest.day, latest.window_days::integer, p.path, p.pages, p.length,
    p.first_page, p.last_page, p.visits, p.support, p.is_maximal, p.confidence, p.lift
FROM sites s
CROSS JOIN LATERAL (
    SELECT day, window_days FROM pattern_windows
    WHERE site_id = s.id ORDER BY day DESC, window_days DESC LIMIT 1
) latest
JOIN footpath.patterns p ON (p.site, p.day, p.window_days) = (s.name, latest.day, latest.window_days);

COMMENT ON VIEW footpath.latest_patterns IS 'The frequent paths of one window for each site: the longest that ends on its last day.';
-- Its columns are those of `patterns`.
DO $$
DECLARE
    c record;
BEGIN
    FOR c IN
        SELECT attname, col_description(attrelid, attnum) AS description FROM pg_attribute
        WHERE attrelid = 'footpath.patterns'::regclass
    LOOP
        EXECUTE format('COMMENT ON COLUMN footpath.latest_patterns.%I IS %L', c.attname, c.description);
    END LOOP;
END $$;
