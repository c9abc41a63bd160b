SELECT day, r.method, r.referrers, r.inferred_share, a.value AS coverage
FROM footpath.reconstructions r
LEFT JOIN (SELECT * FROM footpath.accuracy WHERE metric = 'coverage') a USING (site, day)
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
ORDER BY day DESC
LIMIT 1
