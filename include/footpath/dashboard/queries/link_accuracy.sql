SELECT day, method, sample_size,
    max(value) FILTER (WHERE metric = 'new_links_opened') AS new_links_opened,
    max(value) FILTER (WHERE metric = 'precision') AS "precision",
    max(value) FILTER (WHERE metric = 'recall') AS recall
FROM footpath.accuracy
WHERE site = %(site)s AND task = 'links' AND day = (
    SELECT max(day) FROM footpath.accuracy
    WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s AND task = 'links')
GROUP BY day, method, sample_size
ORDER BY new_links_opened DESC, method
