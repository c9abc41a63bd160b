SELECT day, days_covered, visits, profiles
FROM footpath.profile_days
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
ORDER BY day DESC
LIMIT 1
