SELECT referring_site, sum(visits) AS visits
FROM footpath.daily_referrers
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
  AND referring_site IS NOT NULL
GROUP BY referring_site
ORDER BY visits DESC, referring_site
LIMIT %(most)s
