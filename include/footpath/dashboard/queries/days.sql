SELECT day, state, requests, rejected_lines
FROM footpath.days
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
ORDER BY day
