SELECT p.pages, p.visits, p.support, p.confidence, p.lift, t.trend
FROM footpath.find_patterns(%(site)s,
    starts_at => %(starts_at)s, through => %(through)s, avoids => %(avoids)s,
    ends_at => %(ends_at)s, window_days => %(window)s, day => %(day)s) p
LEFT JOIN footpath.pattern_trends(%(site)s, %(window)s, %(day)s) t USING (path)
WHERE p.length > 1
ORDER BY p.visits DESC, path
LIMIT %(most)s
