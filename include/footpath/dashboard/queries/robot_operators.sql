SELECT operator, purpose, sum(page_views) AS page_views, sum(visits) AS visits
FROM footpath.daily_robots
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
GROUP BY operator, purpose
ORDER BY page_views DESC, operator, purpose
LIMIT %(most)s
