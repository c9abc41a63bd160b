-- Which paths make their last page much likelier than it is anyway?
SELECT path, visits, confidence, lift
FROM footpath.latest_patterns
WHERE site = 'shop' AND visits >= 30 AND lift > 1
ORDER BY lift DESC
LIMIT 20;
