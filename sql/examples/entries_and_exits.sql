-- Where do visits start and end?
SELECT url, sum(entries) AS entries, sum(exits) AS exits
FROM footpath.daily_pages
WHERE site = 'shop'
GROUP BY url
ORDER BY entries DESC
LIMIT 20;
