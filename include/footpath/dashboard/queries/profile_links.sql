SELECT profile_id, url, support
FROM footpath.profile_links
WHERE site = %(site)s AND day = %(day)s
ORDER BY profile_id, support DESC, url
