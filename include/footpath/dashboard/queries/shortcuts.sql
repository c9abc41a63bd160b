SELECT from_page, to_page, string_to_array(via, ' > ') AS via, detours, direct_visits
FROM footpath.shortcuts(%(site)s, %(first_day)s, %(last_day)s)
LIMIT %(most)s
