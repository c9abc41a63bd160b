-- The days' figures, weighted by their visits.
SELECT method, max(visits) AS visits,
    max(mean) FILTER (WHERE metric = 'new_links_opened') AS new_links_opened,
    max(mean) FILTER (WHERE metric = 'precision') AS "precision",
    max(mean) FILTER (WHERE metric = 'recall') AS recall
FROM (
    SELECT method, metric, sum(sample_size) AS visits,
        sum((value * sample_size)::numeric) / sum(sample_size) AS mean
    FROM footpath.accuracy
    WHERE site = %(site)s AND day BETWEEN %(first_day)s AND %(last_day)s AND task = 'links'
    GROUP BY method, metric
) means
GROUP BY method
ORDER BY new_links_opened DESC, method
