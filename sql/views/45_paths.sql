CREATE OR REPLACE VIEW footpath.paths AS
SELECT s.name AS site, p.day, taken.visit_id, named.pages, cardinality(p.pages) AS length, p.is_capped
FROM paths p
JOIN sites s ON s.id = p.site_id
CROSS JOIN LATERAL (
    SELECT array_agg(
        (SELECT url FROM pages WHERE site_id = p.site_id AND id = step.id) ORDER BY step.place
    ) AS pages
    FROM unnest(p.pages) WITH ORDINALITY step (id, place)
) named
CROSS JOIN LATERAL unnest(p.visit_ids) taken (visit_id);

COMMENT ON VIEW footpath.paths IS 'The likeliest paths of each counted visit, capped at 100 a visit. Patterns are counted on all of a visit''s paths, listed or not.';
COMMENT ON COLUMN footpath.paths.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.paths.day IS 'The day on which the visit started, in the site''s time zone.';
COMMENT ON COLUMN footpath.paths.visit_id IS 'The visit. One that branches has a row for each branch.';
COMMENT ON COLUMN footpath.paths.pages IS 'The pages in order, from where the visitor entered, inferred views included.';
COMMENT ON COLUMN footpath.paths.length IS 'How many pages the path has.';
COMMENT ON COLUMN footpath.paths.is_capped IS 'The visit has more than 100 paths, and only some are listed.';

CREATE OR REPLACE VIEW footpath.reconstructions AS
SELECT s.name AS site, r.day, r.setting, r.method, r.link_source, r.referrers,
    r.visits, r.page_views, r.inferred_views,
    r.inferred_views::float8 / nullif(r.page_views + r.inferred_views, 0) AS inferred_share,
    r.paths, r.capped_visits
FROM reconstructions r
JOIN sites s ON s.id = r.site_id;

COMMENT ON VIEW footpath.reconstructions IS 'How each day''s paths were reconstructed.';
COMMENT ON COLUMN footpath.reconstructions.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.reconstructions.day IS 'The day, in the site''s time zone.';
COMMENT ON COLUMN footpath.reconstructions.setting IS 'The value of sessions.method.';
COMMENT ON COLUMN footpath.reconstructions.method IS 'The method that ran: what auto picked, or learned where a referrer method had no referrers to follow.';
COMMENT ON COLUMN footpath.reconstructions.link_source IS 'Where its links came from: file, crawl, referrers, transitions, or none for the time heuristics.';
COMMENT ON COLUMN footpath.reconstructions.referrers IS 'usable, absent (none names a page of the site) or origin-only (they all name the home page, and are ignored).';
COMMENT ON COLUMN footpath.reconstructions.visits IS 'Visits reconstructed.';
COMMENT ON COLUMN footpath.reconstructions.page_views IS 'Their logged page views.';
COMMENT ON COLUMN footpath.reconstructions.inferred_views IS 'Views that the log lacks: cached pages that a referrer names or, under navigation, backward moves.';
COMMENT ON COLUMN footpath.reconstructions.inferred_share IS 'The inferred views'' share of all views, logged and inferred.';
COMMENT ON COLUMN footpath.reconstructions.paths IS 'Rows in footpath.paths.';
COMMENT ON COLUMN footpath.reconstructions.capped_visits IS 'Visits with more paths than are listed.';
