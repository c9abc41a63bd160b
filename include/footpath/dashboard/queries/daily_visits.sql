SELECT day, human_visits, robot_visits
FROM footpath.daily_traffic
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
ORDER BY day
