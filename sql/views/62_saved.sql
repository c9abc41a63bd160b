CREATE OR REPLACE VIEW footpath.saved_filters AS
SELECT s.name AS site, saved.key AS name, f.*
FROM sites s,
    jsonb_each(s.settings -> 'insights' -> 'filters') saved,
    jsonb_to_record(saved.value) f (starts_at text, through text, avoids text, ends_at text);

COMMENT ON VIEW footpath.saved_filters IS 'The filters under `insights.filters` in each site''s settings.';
COMMENT ON COLUMN footpath.saved_filters.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.saved_filters.name IS 'The filter''s name.';
COMMENT ON COLUMN footpath.saved_filters.starts_at IS 'The pages that a path may start at.';
COMMENT ON COLUMN footpath.saved_filters.through IS 'The pages that it must pass, in order.';
COMMENT ON COLUMN footpath.saved_filters.avoids IS 'The pages that it must not touch.';
COMMENT ON COLUMN footpath.saved_filters.ends_at IS 'The pages that it may end on.';

CREATE OR REPLACE VIEW footpath.filter_counts AS
SELECT s.name AS site, c.day, c.name, whole(c.visits) AS visits, c.all_visits
FROM filter_counts c
JOIN sites s ON s.id = c.site_id;

COMMENT ON VIEW footpath.filter_counts IS 'The visits that match each saved filter, by day, whether or not their paths are frequent. Days can be summed.';
COMMENT ON COLUMN footpath.filter_counts.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.filter_counts.day IS 'The day on which the visits started.';
COMMENT ON COLUMN footpath.filter_counts.name IS 'The filter''s name.';
COMMENT ON COLUMN footpath.filter_counts.visits IS 'The visits with a matching stretch of a path, each counted once.';
COMMENT ON COLUMN footpath.filter_counts.all_visits IS 'All of the day''s counted visits.';

CREATE OR REPLACE VIEW footpath.saved_funnels AS
SELECT s.name AS site, saved.key AS name, f.*
FROM sites s,
    jsonb_each(s.settings -> 'insights' -> 'funnels') saved,
    jsonb_to_record(saved.value) f (steps text, strict boolean, channel text);

COMMENT ON VIEW footpath.saved_funnels IS 'The funnels under `insights.funnels` in each site''s settings.';
COMMENT ON COLUMN footpath.saved_funnels.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.saved_funnels.name IS 'The funnel''s name.';
COMMENT ON COLUMN footpath.saved_funnels.steps IS 'Its steps, as `funnel` takes them.';
COMMENT ON COLUMN footpath.saved_funnels.strict IS 'No other page may lie between two steps.';
COMMENT ON COLUMN footpath.saved_funnels.channel IS 'The channel that it is limited to, if any.';
