SELECT min(day) AS first_day,
    coalesce(max(day) FILTER (WHERE state IN ('done', 'failed')), max(day)) AS last_day,
    current_date - max(day) FILTER (WHERE state IN ('done', 'failed')) AS days_ago,
    bool_or(is_provisional AND state = 'done') AS is_provisional,
    count(*) FILTER (WHERE state = 'done') AS done_days,
    count(*) FILTER (WHERE state = 'failed') AS failed_days,
    count(*) FILTER (WHERE state = 'loaded') AS unfinished_days,
    date_trunc('minute', max(computed_at) AT TIME ZONE 'UTC') AS computed_at_utc
FROM footpath.days
WHERE site = %(site)s AND state <> 'waiting'
