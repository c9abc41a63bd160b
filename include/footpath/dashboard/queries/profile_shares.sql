SELECT day, profile_id, name, share
FROM footpath.profiles
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
ORDER BY day, share DESC, name
