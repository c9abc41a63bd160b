SELECT name, severity, count(*) AS days, max(day) AS last_day,
    (array_agg(message ORDER BY day DESC))[1] AS message
FROM footpath.quality_checks
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s AND NOT passed
GROUP BY name, severity
ORDER BY severity, last_day DESC, name
