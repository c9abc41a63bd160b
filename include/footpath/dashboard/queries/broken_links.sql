SELECT url, linked_from, referring_site, sum(clicks) AS clicks, max(day) AS last_seen
FROM footpath.daily_broken_links
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
GROUP BY url, linked_from, referring_site
ORDER BY clicks DESC, url, linked_from, referring_site
LIMIT %(most)s
