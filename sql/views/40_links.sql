CREATE OR REPLACE VIEW footpath.link_snapshots AS
SELECT sites.name AS site, day, source, cardinality(urls) AS pages, cardinality(sources) AS links
FROM footpath_data.link_snapshots
JOIN footpath_data.sites ON sites.id = site_id;

COMMENT ON VIEW footpath.link_snapshots IS
    'The dated link graphs from links files and crawls. The earliest also serves the days before it.';
COMMENT ON COLUMN footpath.link_snapshots.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.link_snapshots.day IS 'The day from which it is in force.';
COMMENT ON COLUMN footpath.link_snapshots.source IS 'file or crawl.';
COMMENT ON COLUMN footpath.link_snapshots.pages IS 'The URLs at either end of a link.';
COMMENT ON COLUMN footpath.link_snapshots.links IS 'The distinct links.';

CREATE OR REPLACE VIEW footpath.snapshot_links AS
SELECT sites.name AS site, day, from_url, to_url
FROM footpath_data.link_snapshots
JOIN footpath_data.sites ON sites.id = site_id
CROSS JOIN LATERAL (
    SELECT from_url.url AS from_url, to_url.url AS to_url
    FROM unnest(sources, targets) AS ends (source, target)
    JOIN unnest(urls) WITH ORDINALITY AS from_url (url, place) ON from_url.place = ends.source + 1
    JOIN unnest(urls) WITH ORDINALITY AS to_url (url, place) ON to_url.place = ends.target + 1
) AS link;

COMMENT ON VIEW footpath.snapshot_links IS 'Every link of every snapshot, before rewrite rules.';
COMMENT ON COLUMN footpath.snapshot_links.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.snapshot_links.day IS 'The snapshot''s day.';
COMMENT ON COLUMN footpath.snapshot_links.from_url IS 'The page that holds the link.';
COMMENT ON COLUMN footpath.snapshot_links.to_url IS 'The page that it leads to.';
