CREATE OR REPLACE VIEW footpath.accuracy AS
SELECT sites.name AS site, day, task, method, truth, metric, value, sample_size,
       low, high, days, patterns, links, in_use
FROM footpath_data.accuracy
JOIN footpath_data.sites ON sites.id = site_id;

COMMENT ON VIEW footpath.accuracy IS
    'How right each method is, one figure a row. With too little data there is no row.';
COMMENT ON COLUMN footpath.accuracy.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.accuracy.day IS 'The day of the report.';
COMMENT ON COLUMN footpath.accuracy.task IS 'paths for reconstruction, links for link suggestions.';
COMMENT ON COLUMN footpath.accuracy.method IS 'The method under test.';
COMMENT ON COLUMN footpath.accuracy.truth IS
    'What it was held against: referrers, simulation or next-day visits; none for coverage.';
COMMENT ON COLUMN footpath.accuracy.metric IS
    'For paths: precision, recall, accuracy (their geometric mean) or coverage.';
COMMENT ON COLUMN footpath.accuracy.value IS 'The figure.';
COMMENT ON COLUMN footpath.accuracy.sample_size IS 'The visits that it was measured on.';
COMMENT ON COLUMN footpath.accuracy.low IS 'The lower end of its 95% interval.';
COMMENT ON COLUMN footpath.accuracy.high IS 'The upper end of its 95% interval.';
COMMENT ON COLUMN footpath.accuracy.days IS
    'The days that the sample covers: more than 1 where one day has too few visits.';
COMMENT ON COLUMN footpath.accuracy.patterns IS 'The true maximal patterns in the sample.';
COMMENT ON COLUMN footpath.accuracy.links IS
    'The link graph under test: file, crawl, referrers (of other visits) or transitions.';
COMMENT ON COLUMN footpath.accuracy.in_use IS 'Whether the day''s paths come from this method.';
