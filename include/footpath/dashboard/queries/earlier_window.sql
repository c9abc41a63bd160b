SELECT day, visits
FROM footpath.pattern_windows
WHERE site = %(site)s AND window_days = %(window)s AND day = %(day)s - %(window)s AND visits > 0
