SELECT day, method, truth, value, low, high, sample_size
FROM footpath.accuracy
WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
  AND task = %(task)s AND metric = %(metric)s
ORDER BY day, method
