SELECT page, back_outs, visits, back_outs::float8 / visits AS share
FROM footpath.back_outs(%(site)s, %(first_day)s, %(last_day)s)
WHERE back_outs >= 3
ORDER BY back_outs * share DESC, page  -- Both many and a large share.
LIMIT %(most)s
