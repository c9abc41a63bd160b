SELECT pages, visits, support
FROM footpath.patterns
WHERE site = %(site)s AND day = %(day)s AND window_days = %(window)s AND length = 3
ORDER BY visits DESC, path
LIMIT 1
