SELECT channel, sum(visits) AS visits, sum(visits)::float8 / sum(sum(visits)) OVER () AS share
FROM footpath.daily_referrers
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
GROUP BY channel
ORDER BY visits DESC, channel
