CREATE OR REPLACE VIEW footpath.visits AS
SELECT s.name AS site, v.day, v.visit_id, v.visitor, v.started_at,
    v.started_at + make_interval(secs => v.seconds[cardinality(v.seconds)]) AS ended_at,
    cardinality(v.pages) AS page_views,
    (SELECT url FROM pages WHERE site_id = s.id AND id = v.pages[1]) AS entry_page,
    (SELECT url FROM pages WHERE site_id = s.id AND id = v.pages[cardinality(v.pages)]) AS exit_page,
    v.robot_reason IS NOT NULL AS is_robot, v.robot_reason, v.channel, v.referring_site
FROM visits v
JOIN sites s ON s.id = v.site_id;

COMMENT ON VIEW footpath.visits IS 'One row for each visit, robots'' too: filter on is_robot.';
COMMENT ON COLUMN footpath.visits.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.visits.day IS 'The day on which the visit started, in the site''s time zone.';
COMMENT ON COLUMN footpath.visits.visit_id IS 'Follows from the visitor and the start.';
COMMENT ON COLUMN footpath.visits.visitor IS 'As in requests.';
COMMENT ON COLUMN footpath.visits.started_at IS 'The time of the first page view.';
COMMENT ON COLUMN footpath.visits.ended_at IS 'The time of the last page view.';
COMMENT ON COLUMN footpath.visits.page_views IS 'Pages viewed, without assets, errors, redirects, prefetches and immediate reloads.';
COMMENT ON COLUMN footpath.visits.entry_page IS 'The first page.';
COMMENT ON COLUMN footpath.visits.exit_page IS 'The last page.';
COMMENT ON COLUMN footpath.visits.is_robot IS 'Whether the visitor is a robot.';
COMMENT ON COLUMN footpath.visits.robot_reason IS 'Why: user agent, read robots.txt, hammered a login page, probed for missing pages, machine''s pace, the server itself, no user agent, loaded no assets or followed no links. Null for people.';
COMMENT ON COLUMN footpath.visits.channel IS 'How the visit came: direct, search, paid, social, email, AI assistant or referral.';
COMMENT ON COLUMN footpath.visits.referring_site IS 'The host of the other site that the visitor came from, without www.';

CREATE OR REPLACE VIEW footpath.page_views AS
SELECT s.name AS site, v.day, v.visit_id, p.step,
    v.started_at + make_interval(secs => p.seconds) AS viewed_at,
    (SELECT url FROM pages WHERE site_id = s.id AND id = p.page) AS url
FROM visits v
JOIN sites s ON s.id = v.site_id
CROSS JOIN LATERAL unnest(v.pages, v.seconds) WITH ORDINALITY AS p (page, seconds, step)
WHERE v.counted;

COMMENT ON VIEW footpath.page_views IS 'One row for each page view, as logged. People only, unless robots.exclude is false.';
COMMENT ON COLUMN footpath.page_views.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.page_views.day IS 'The day on which the visit started, in the site''s time zone.';
COMMENT ON COLUMN footpath.page_views.visit_id IS 'As in visits.';
COMMENT ON COLUMN footpath.page_views.step IS '1 for the visit''s first view.';
COMMENT ON COLUMN footpath.page_views.viewed_at IS 'The time of the request.';
COMMENT ON COLUMN footpath.page_views.url IS 'The page.';

CREATE OR REPLACE VIEW footpath.goals AS
SELECT s.name AS site, v.day, v.visit_id, g.goal,
    v.started_at + make_interval(secs => g.seconds) AS reached_at,
    v.channel
FROM visits v
JOIN sites s ON s.id = v.site_id
CROSS JOIN LATERAL unnest(v.goals, v.goal_seconds) AS g (goal, seconds)
WHERE v.counted;

COMMENT ON VIEW footpath.goals IS 'One row for each time that a visit reached one of the site''s goals. People only, unless robots.exclude is false.';
COMMENT ON COLUMN footpath.goals.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.goals.day IS 'The day on which the visit started, in the site''s time zone.';
COMMENT ON COLUMN footpath.goals.visit_id IS 'As in visits.';
COMMENT ON COLUMN footpath.goals.goal IS 'The goal''s name in sites.yaml.';
COMMENT ON COLUMN footpath.goals.reached_at IS 'The time of the request.';
COMMENT ON COLUMN footpath.goals.channel IS 'How the visit came.';
