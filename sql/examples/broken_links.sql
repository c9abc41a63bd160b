-- Which links are broken, and which page holds them?
SELECT url, coalesce(linked_from, referring_site) AS linked_from, sum(clicks) AS clicks
FROM footpath.daily_broken_links
WHERE site = 'shop'
GROUP BY 1, 2
ORDER BY clicks DESC;
