CREATE OR REPLACE VIEW named_files AS
SELECT s.name AS site, s.timezone, f.site_id, f.file_id, f.format, f.lines,
    CASE WHEN f.name = ANY (p.names) THEN f.name ELSE coalesce(p.names[1], f.name) END AS file,
    p.names IS NOT NULL AS is_present
FROM log_files f
JOIN sites s ON s.id = f.site_id
LEFT JOIN (
    SELECT site_id, file_id, array_agg(name ORDER BY name) AS names
    FROM log_paths GROUP BY site_id, file_id
) p USING (site_id, file_id);

CREATE OR REPLACE VIEW footpath.log_files AS
SELECT f.site, f.file, f.format, f.lines AS lines_read, c.stored, c.rejected, c.skipped,
    (to_timestamp(b.first_at) AT TIME ZONE f.timezone)::date AS first_day,
    (to_timestamp(b.last_at) AT TIME ZONE f.timezone)::date AS last_day,
    f.is_present, NULL AS problem
FROM named_files f
CROSS JOIN LATERAL (
    SELECT coalesce(sum(lines) FILTER (WHERE outcome = 'stored'), 0)::bigint AS stored,
        coalesce(sum(lines) FILTER (WHERE outcome = 'rejected'), 0)::bigint AS rejected,
        coalesce(sum(lines) FILTER (WHERE outcome = 'skipped'), 0)::bigint AS skipped
    FROM line_counts WHERE site_id = f.site_id AND file_id = f.file_id
) c
CROSS JOIN LATERAL (
    SELECT min(first_at) AS first_at, max(last_at) AS last_at
    FROM request_blocks WHERE site_id = f.site_id AND file_id = f.file_id
) b
UNION ALL
SELECT s.name, p.name, NULL, 0, 0, 0, 0, NULL, NULL, true, p.problem
FROM log_paths p
JOIN sites s ON s.id = p.site_id
WHERE p.problem IS NOT NULL;

COMMENT ON VIEW footpath.log_files IS 'Each log file once, whatever names it has had, and each file that could not be loaded.';
COMMENT ON COLUMN footpath.log_files.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.log_files.file IS 'Where the file is, or last was.';
COMMENT ON COLUMN footpath.log_files.format IS 'The format of its first request.';
COMMENT ON COLUMN footpath.log_files.lines_read IS 'Always stored + rejected + skipped.';
COMMENT ON COLUMN footpath.log_files.stored IS 'Lines stored as requests, including any deleted since.';
COMMENT ON COLUMN footpath.log_files.rejected IS 'Lines that could not be read: see rejected_lines.';
COMMENT ON COLUMN footpath.log_files.skipped IS 'Lines left out on purpose: see line_counts.';
COMMENT ON COLUMN footpath.log_files.first_day IS 'The day of its earliest request.';
COMMENT ON COLUMN footpath.log_files.last_day IS 'The day of its latest request.';
COMMENT ON COLUMN footpath.log_files.is_present IS 'The last ingest still found it.';
COMMENT ON COLUMN footpath.log_files.problem IS 'Why it was not loaded, and what to do.';

CREATE OR REPLACE VIEW footpath.line_counts AS
SELECT f.site, f.file, c.outcome, nullif(c.reason, '') AS reason, sum(c.lines)::bigint AS lines
FROM named_files f
JOIN line_counts c USING (site_id, file_id)
GROUP BY f.site, f.file_id, f.file, c.outcome, c.reason;

COMMENT ON VIEW footpath.line_counts IS 'What became of each file''s lines, and why.';
COMMENT ON COLUMN footpath.line_counts.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.line_counts.file IS 'Where the file is, or last was.';
COMMENT ON COLUMN footpath.line_counts.outcome IS 'stored, rejected or skipped.';
COMMENT ON COLUMN footpath.line_counts.reason IS 'Why the lines were rejected or skipped.';
COMMENT ON COLUMN footpath.line_counts.lines IS 'How many lines.';

CREATE OR REPLACE VIEW footpath.rejected_lines AS
SELECT f.site, f.file, unnest(r.line_numbers) AS line_number, r.reason
FROM named_files f
JOIN rejections r USING (site_id, file_id);

COMMENT ON VIEW footpath.rejected_lines IS 'Lines that could not be read. Their text is not kept, since it holds addresses.';
COMMENT ON COLUMN footpath.rejected_lines.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.rejected_lines.file IS 'Where the file is, or last was.';
COMMENT ON COLUMN footpath.rejected_lines.line_number IS 'Counted from 1, after decompression.';
COMMENT ON COLUMN footpath.rejected_lines.reason IS 'What is wrong with the line.';

CREATE OR REPLACE VIEW footpath.unclaimed_hosts AS
SELECT s.name AS site, c.host, sum(c.lines)::bigint AS lines
FROM line_counts c
JOIN sites s ON s.id = c.site_id
WHERE c.host <> '' AND regexp_replace(c.host, '^www\.', '') NOT IN (
    SELECT regexp_replace(jsonb_array_elements_text(settings -> 'hosts'), '^www\.', '') FROM sites
)
GROUP BY s.name, c.host;

COMMENT ON VIEW footpath.unclaimed_hosts IS 'Hosts in the logs that no site lists, whose lines were therefore skipped.';
COMMENT ON COLUMN footpath.unclaimed_hosts.site IS 'The site in whose logs the host appears.';
COMMENT ON COLUMN footpath.unclaimed_hosts.host IS 'The host; address.invalid stands for all IP addresses.';
COMMENT ON COLUMN footpath.unclaimed_hosts.lines IS 'Lines skipped.';
