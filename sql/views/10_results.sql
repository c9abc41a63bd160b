CREATE OR REPLACE VIEW footpath.quality_checks AS
SELECT s.name AS site, c.day, c.name, c.severity, c.passed, c.observed, c.message
FROM quality_checks c
JOIN sites s ON s.id = c.site_id;

COMMENT ON VIEW footpath.quality_checks IS 'One row for each check on each day.';
COMMENT ON COLUMN footpath.quality_checks.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.quality_checks.day IS 'The day checked, in the site''s time zone.';
COMMENT ON COLUMN footpath.quality_checks.name IS 'The check.';
COMMENT ON COLUMN footpath.quality_checks.severity IS 'critical: a failure stops the day''s later stages. warning: it does not.';
COMMENT ON COLUMN footpath.quality_checks.passed IS 'Whether the day passed.';
COMMENT ON COLUMN footpath.quality_checks.observed IS 'The figure that was judged.';
COMMENT ON COLUMN footpath.quality_checks.message IS 'What was seen and, on failure, what to do.';

CREATE OR REPLACE VIEW footpath.days AS
SELECT s.name AS site, d.day,
    CASE
        WHEN coalesce(logged.lines, 0) = 0 THEN 'waiting'
        WHEN NOT r.passed THEN 'failed'
        WHEN r.is_done THEN 'done'
        ELSE 'loaded'
    END AS state,
    coalesce(logged.requests, 0) AS requests,
    coalesce(logged.lines - logged.requests, 0) AS rejected_lines,
    to_timestamp(span.last) < (d.day + 1 + time '04:00') AT TIME ZONE s.timezone AS is_provisional,
    r.computed_at
FROM sites s
CROSS JOIN LATERAL (
    SELECT min(quarter) AS first, max(quarter) AS last FROM traffic
    WHERE site_id = s.id AND requests + rejected > 0 AND quarter <= extract(epoch FROM now())::bigint
) span
CROSS JOIN LATERAL (
    SELECT generate_series(
        date_trunc('day', to_timestamp(span.first) AT TIME ZONE s.timezone),
        to_timestamp(span.last) AT TIME ZONE s.timezone, '1 day')::date AS day
) d
CROSS JOIN LATERAL (
    SELECT sum(requests)::bigint AS requests, sum(requests + rejected)::bigint AS lines
    FROM traffic
    WHERE site_id = s.id
      AND quarter >= extract(epoch FROM d.day::timestamp AT TIME ZONE s.timezone)::bigint
      AND quarter < extract(epoch FROM (d.day + 1)::timestamp AT TIME ZONE s.timezone)::bigint
) logged
CROSS JOIN LATERAL (
    SELECT bool_and(passed) AS passed, max(computed_at) AS computed_at,
        array_agg(step) @> '{patterns, profiles, accuracy}' AS is_done
    FROM results WHERE site_id = s.id AND day = d.day
) r;

COMMENT ON VIEW footpath.days IS 'Each day from a site''s first log line to its last, and how far it has come.';
COMMENT ON COLUMN footpath.days.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.days.day IS 'The day, in the site''s time zone.';
COMMENT ON COLUMN footpath.days.state IS 'waiting (no log has arrived), loaded (some stages have yet to run), failed (a critical check) or done.';
COMMENT ON COLUMN footpath.days.requests IS 'Requests stored, robots and assets included.';
COMMENT ON COLUMN footpath.days.rejected_lines IS 'Lines that could not be read, dated by the requests near them.';
COMMENT ON COLUMN footpath.days.is_provisional IS 'The log has not yet passed 04:00 of the next day, so visits may still grow.';
COMMENT ON COLUMN footpath.days.computed_at IS 'When a result of the day was last computed.';
