SELECT page, back_outs, visits, share
FROM footpath.back_outs(%(site)s, %(first_day)s, %(last_day)s)
LIMIT %(most)s
