CREATE OR REPLACE VIEW footpath.daily_traffic AS
SELECT s.name AS site, d.day, d.visits,
    d.visitors AS daily_visitors, d.page_views, d.single_page_visits,
    d.seconds AS visit_seconds, d.human_visits, d.robot_visits, d.robot_page_views
FROM daily_traffic d
JOIN sites s ON s.id = d.site_id;

COMMENT ON VIEW footpath.daily_traffic IS 'One row for each computed day; all columns can be summed. People only, unless robots.exclude is false. Robots have their own columns.';
COMMENT ON COLUMN footpath.daily_traffic.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.daily_traffic.day IS 'The day on which the visits started, in the site''s time zone.';
COMMENT ON COLUMN footpath.daily_traffic.visits IS 'Visits that started on the day.';
COMMENT ON COLUMN footpath.daily_traffic.daily_visitors IS 'Distinct visitors. A sum counts someone once for each day on which they came.';
COMMENT ON COLUMN footpath.daily_traffic.page_views IS 'Those visits'' page views.';
COMMENT ON COLUMN footpath.daily_traffic.single_page_visits IS 'Visits with one page view.';
COMMENT ON COLUMN footpath.daily_traffic.visit_seconds IS 'The visits'' total time from first to last view.';
COMMENT ON COLUMN footpath.daily_traffic.human_visits IS 'People''s visits, whatever robots.exclude says.';
COMMENT ON COLUMN footpath.daily_traffic.robot_visits IS 'Robots'' visits.';
COMMENT ON COLUMN footpath.daily_traffic.robot_page_views IS 'Robots'' page views.';

CREATE OR REPLACE VIEW footpath.daily_pages AS
SELECT s.name AS site, d.day,
    (SELECT url FROM pages WHERE site_id = s.id AND id = d.page) AS url,
    d.views AS page_views, d.visits, d.entries, d.exits
FROM daily_pages d
JOIN sites s ON s.id = d.site_id
WHERE d.views > 0;

COMMENT ON VIEW footpath.daily_pages IS 'Each page''s views, entries and exits by day. People only, unless robots.exclude is false.';
COMMENT ON COLUMN footpath.daily_pages.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.daily_pages.day IS 'The day on which the visits started, in the site''s time zone.';
COMMENT ON COLUMN footpath.daily_pages.url IS 'The page.';
COMMENT ON COLUMN footpath.daily_pages.page_views IS 'Views of the page.';
COMMENT ON COLUMN footpath.daily_pages.visits IS 'Visits that saw the page. Sum it over days, not over pages; entries sum to the site''s visits.';
COMMENT ON COLUMN footpath.daily_pages.entries IS 'Visits that began on the page.';
COMMENT ON COLUMN footpath.daily_pages.exits IS 'Visits that ended on it.';

CREATE OR REPLACE VIEW footpath.daily_referrers AS
SELECT s.name AS site, d.day, d.channel, d.referring_site, d.visits, d.page_views
FROM daily_referrers d
JOIN sites s ON s.id = d.site_id;

COMMENT ON VIEW footpath.daily_referrers IS 'Where visits came from, by day; can be summed. People only, unless robots.exclude is false.';
COMMENT ON COLUMN footpath.daily_referrers.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.daily_referrers.day IS 'The day on which the visits started, in the site''s time zone.';
COMMENT ON COLUMN footpath.daily_referrers.channel IS 'direct, search, paid, social, email, AI assistant or referral.';
COMMENT ON COLUMN footpath.daily_referrers.referring_site IS 'The host of the other site that the visitor came from, without www. Null if none.';
COMMENT ON COLUMN footpath.daily_referrers.visits IS 'Visits that came this way.';
COMMENT ON COLUMN footpath.daily_referrers.page_views IS 'Those visits'' page views.';

CREATE OR REPLACE VIEW footpath.daily_broken_links AS
SELECT s.name AS site, d.day,
    (SELECT url FROM pages WHERE site_id = s.id AND id = d.page) AS url,
    d.status,
    (SELECT url FROM pages WHERE site_id = s.id AND id = d.linked_from) AS linked_from,
    d.referring_site, d.clicks
FROM daily_broken_links d
JOIN sites s ON s.id = d.site_id;

COMMENT ON VIEW footpath.daily_broken_links IS 'Links that led to a missing page or file, by day; can be summed. People only, unless robots.exclude is false.';
COMMENT ON COLUMN footpath.daily_broken_links.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.daily_broken_links.day IS 'The day of the clicks, in the site''s time zone.';
COMMENT ON COLUMN footpath.daily_broken_links.url IS 'What is missing.';
COMMENT ON COLUMN footpath.daily_broken_links.status IS '404 or 410.';
COMMENT ON COLUMN footpath.daily_broken_links.linked_from IS 'The site''s page that holds the link; null if it is on another site.';
COMMENT ON COLUMN footpath.daily_broken_links.referring_site IS 'The other site that holds the link; null if it is this site''s own.';
COMMENT ON COLUMN footpath.daily_broken_links.clicks IS 'Times that the link was followed.';

CREATE OR REPLACE VIEW footpath.daily_robots AS
SELECT s.name AS site, d.day, d.robot, d.operator, d.purpose, d.reason,
    (SELECT url FROM pages WHERE site_id = s.id AND id = d.page) AS url,
    d.page_views, d.visits
FROM daily_robots d
JOIN sites s ON s.id = d.site_id;

COMMENT ON VIEW footpath.daily_robots IS 'Robots'' page views by day, robot and page; can be summed.';
COMMENT ON COLUMN footpath.daily_robots.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.daily_robots.day IS 'The day on which the visits started, in the site''s time zone.';
COMMENT ON COLUMN footpath.daily_robots.robot IS 'The name in its user agent, which is not verified; unknown if it poses as a browser.';
COMMENT ON COLUMN footpath.daily_robots.operator IS 'Who runs the robot of that name.';
COMMENT ON COLUMN footpath.daily_robots.purpose IS 'Such as search, AI training, AI assistant, monitoring, SEO or scanning.';
COMMENT ON COLUMN footpath.daily_robots.reason IS 'As robot_reason in visits.';
COMMENT ON COLUMN footpath.daily_robots.url IS 'The page.';
COMMENT ON COLUMN footpath.daily_robots.page_views IS 'Views of the page.';
COMMENT ON COLUMN footpath.daily_robots.visits IS 'Visits that began on the page.';
