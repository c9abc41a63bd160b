SELECT day, method, link_source, referrers, inferred_share
FROM footpath.reconstructions
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
ORDER BY day DESC
LIMIT 1
