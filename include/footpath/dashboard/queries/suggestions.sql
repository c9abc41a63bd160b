SELECT page, array_agg(s.url ORDER BY rank) AS links
FROM footpath.suggestions s
LEFT JOIN footpath.top_pages(%(site)s, %(day)s - 6, %(day)s, 100) top ON top.url = s.page
WHERE s.site = %(site)s AND day = %(day)s
GROUP BY page, top.visits
ORDER BY top.visits DESC NULLS LAST, page
LIMIT %(most)s
