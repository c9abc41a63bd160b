SELECT outcome, reason, sum(lines) AS lines
FROM footpath.line_counts
WHERE site = %(site)s AND outcome <> 'stored'
GROUP BY outcome, reason
ORDER BY lines DESC, reason
