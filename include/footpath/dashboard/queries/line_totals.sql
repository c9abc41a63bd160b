SELECT count(*) AS files, sum(lines_read) AS lines_read, sum(stored) AS stored,
    sum(rejected) AS rejected, sum(skipped) AS skipped
FROM footpath.log_files
WHERE site = %(site)s
