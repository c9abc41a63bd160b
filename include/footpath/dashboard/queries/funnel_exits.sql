SELECT step, name, exit_page, visits
FROM footpath.funnel_exits(%(site)s, %(steps)s,
    %(first_day)s, %(last_day)s, strict => %(strict)s, channel => %(channel)s)
ORDER BY visits DESC, step, exit_page
LIMIT %(most)s
