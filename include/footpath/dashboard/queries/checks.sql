SELECT day, name, severity, passed, observed
FROM footpath.quality_checks
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
ORDER BY name, day
