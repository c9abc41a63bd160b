SELECT count(*) AS days, sum(visits) AS visits, sum(page_views) AS page_views,
    sum(page_views)::float8 / nullif(sum(visits), 0) AS pages_per_visit,
    sum(single_page_visits)::float8 / nullif(sum(visits), 0) AS single_page_share,
    sum(robot_visits) AS robot_visits, sum(human_visits) AS human_visits,
    sum(robot_visits)::float8 / nullif(sum(human_visits + robot_visits), 0) AS robot_share
FROM footpath.daily_traffic
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
