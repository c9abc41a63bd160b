SELECT day, method, truth, in_use, sample_size,
    max(value) FILTER (WHERE metric = 'accuracy') AS accuracy,
    max(low) FILTER (WHERE metric = 'accuracy') AS low,
    max(high) FILTER (WHERE metric = 'accuracy') AS high,
    max(value) FILTER (WHERE metric = 'precision') AS "precision",
    max(value) FILTER (WHERE metric = 'recall') AS recall
FROM footpath.accuracy
WHERE site = %(site)s AND task = 'paths' AND metric <> 'coverage' AND day = (
    SELECT max(day) FROM footpath.accuracy
    WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s
      AND task = 'paths' AND metric = 'accuracy')
GROUP BY day, method, truth, in_use, sample_size
ORDER BY accuracy DESC, method
