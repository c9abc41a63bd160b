SELECT step, name, visits, share_of_first, share_of_previous, lost, median_seconds
FROM footpath.funnel(%(site)s, %(steps)s,
    %(first_day)s, %(last_day)s, strict => %(strict)s, channel => %(channel)s)
