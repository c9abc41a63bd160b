CREATE OR REPLACE VIEW footpath.requests AS
SELECT s.name AS site, d.day, to_timestamp(r.at) AS requested_at, r.visitor,
    ('{OTHER,GET,POST,HEAD,PUT,DELETE,PATCH,OPTIONS,CONNECT,TRACE}'::text[])[r.method + 1] AS method,
    (SELECT text FROM texts WHERE site_id = s.id AND id = r.url) AS url,
    r.status,
    (SELECT text FROM texts WHERE site_id = s.id AND id = r.referrer) AS referrer,
    (SELECT text FROM texts WHERE site_id = s.id AND id = r.agent) AS agent
FROM sites s
JOIN request_blocks b ON b.site_id = s.id
-- A block's days are known before it is opened, so a filter on `day` skips the other blocks.
CROSS JOIN LATERAL (
    SELECT midnight::date AS day,
        extract(epoch FROM midnight AT TIME ZONE s.timezone)::bigint AS starts,
        extract(epoch FROM (midnight + '1 day') AT TIME ZONE s.timezone)::bigint AS ends
    FROM generate_series(
        date_trunc('day', to_timestamp(b.first_at) AT TIME ZONE s.timezone),
        to_timestamp(b.last_at) AT TIME ZONE s.timezone, '1 day') AS midnight
    OFFSET 0
) d
CROSS JOIN LATERAL (
    SELECT * FROM (
        SELECT substring(at, n * 64 + 1, 64)::bigint AS at,
            substring(visitor, n * 64 + 1, 64)::bigint AS visitor,
            substring(method, n * 16 + 1, 16)::integer AS method,
            substring(url, n * 64 + 1, 64)::bigint AS url,
            substring(status, n * 16 + 1, 16)::integer::smallint AS status,
            substring(referrer, n * 64 + 1, 64)::bigint AS referrer,
            substring(agent, n * 64 + 1, 64)::bigint AS agent
        FROM (
            -- Appending nothing decompresses a field once, and not for each request.
            SELECT generate_series(0, b.requests - 1) AS n, whole.* FROM (
                SELECT b.at || B'' AS at, b.visitor || B'' AS visitor, b.method || B'' AS method,
                    b.url || B'' AS url, b.status || B'' AS status, b.referrer || B'' AS referrer,
                    b.agent || B'' AS agent
                OFFSET 0
            ) AS whole
        ) AS numbered
    ) AS opened
    WHERE at >= d.starts AND at < d.ends
    OFFSET 0
) r;

COMMENT ON VIEW footpath.requests IS 'Every stored log line, robots and assets included. Filter by site and day.';
COMMENT ON COLUMN footpath.requests.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.requests.day IS 'The day of the request, in the site''s time zone.';
COMMENT ON COLUMN footpath.requests.requested_at IS 'The time in the log, to the second.';
COMMENT ON COLUMN footpath.requests.visitor IS 'A keyed hash of the address and agent, or of the site''s id field.';
COMMENT ON COLUMN footpath.requests.method IS 'The HTTP method; OTHER for an unusual one or none.';
COMMENT ON COLUMN footpath.requests.url IS 'The path as logged, with only the allowed query keys.';
COMMENT ON COLUMN footpath.requests.status IS 'The HTTP status.';
COMMENT ON COLUMN footpath.requests.referrer IS 'The referrer, with only the allowed query keys.';
COMMENT ON COLUMN footpath.requests.agent IS 'The user agent.';
