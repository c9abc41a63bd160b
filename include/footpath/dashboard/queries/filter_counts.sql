SELECT name, sum(visits) AS visits, sum(visits)::float8 / nullif(sum(all_visits), 0) AS share
FROM footpath.filter_counts
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
GROUP BY name
ORDER BY visits DESC, name
