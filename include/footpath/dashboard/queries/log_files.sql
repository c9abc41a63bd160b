SELECT regexp_replace(file, '.*/', '') AS file, last_day, lines_read, stored, rejected, skipped,
    CASE WHEN problem IS NULL THEN format ELSE 'could not be loaded' END AS format
FROM footpath.log_files
WHERE site = %(site)s
ORDER BY last_day DESC, file
LIMIT %(most)s
