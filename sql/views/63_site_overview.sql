CREATE OR REPLACE VIEW footpath.site_overview AS
SELECT s.name AS site, latest.day AS last_day, week.days, week.visits, week.page_views,
    week.single_page_visits::float8 / nullif(week.visits, 0) AS single_page_share,
    week.robot_visits, before.visits AS previous_visits,
    week.visits::float8 / nullif(week.days, 0) / nullif(before.visits, 0) * before.days - 1 AS change
FROM sites s,
    LATERAL (SELECT max(day) AS day FROM daily_traffic WHERE site_id = s.id) latest,
    LATERAL (
        SELECT count(*)::integer AS days, sum(visits)::bigint AS visits,
            sum(page_views)::bigint AS page_views, sum(single_page_visits) AS single_page_visits,
            sum(robot_visits)::bigint AS robot_visits
        FROM daily_traffic WHERE site_id = s.id AND day > latest.day - 7
    ) week,
    LATERAL (
        SELECT count(*) AS days, sum(visits)::bigint AS visits FROM daily_traffic
        WHERE site_id = s.id AND day BETWEEN latest.day - 13 AND latest.day - 7
    ) before;

COMMENT ON VIEW footpath.site_overview IS 'All sites side by side: one row for each, on its latest seven days.';
COMMENT ON COLUMN footpath.site_overview.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.site_overview.last_day IS 'The last of those days. Null, like the figures, for a site with no data.';
COMMENT ON COLUMN footpath.site_overview.days IS 'How many of the seven have data.';
COMMENT ON COLUMN footpath.site_overview.visits IS 'Their visits, as `daily_traffic` counts them.';
COMMENT ON COLUMN footpath.site_overview.page_views IS 'Those visits'' page views.';
COMMENT ON COLUMN footpath.site_overview.single_page_share IS 'The share of those visits that had one page view.';
COMMENT ON COLUMN footpath.site_overview.robot_visits IS 'Visits by robots.';
COMMENT ON COLUMN footpath.site_overview.previous_visits IS 'The visits of the seven days before.';
COMMENT ON COLUMN footpath.site_overview.change IS 'The change in visits per day with data: 0.1 is a tenth more.';
