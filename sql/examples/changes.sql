-- What changed this week?
SELECT trend, path, previous_visits, visits FROM footpath.pattern_changes('shop');
