SELECT day, window_days, days_covered, visits, min_visits
FROM footpath.pattern_windows
WHERE site = %(site)s AND day = (
    SELECT max(day) FROM footpath.pattern_windows
    WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s)
ORDER BY window_days
