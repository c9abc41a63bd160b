SELECT page, array_agg(url ORDER BY rank) AS links
FROM footpath.suggestions
WHERE site = %(site)s AND day = %(day)s
GROUP BY page
ORDER BY page
LIMIT %(most)s
