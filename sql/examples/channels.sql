-- Where do visits come from?
SELECT channel, referring_site, sum(visits) AS visits
FROM footpath.daily_referrers
WHERE site = 'shop'
GROUP BY 1, 2
ORDER BY visits DESC;
