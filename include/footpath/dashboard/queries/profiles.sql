SELECT profile_id, name, visits, share, mean_page_views, typical_visit
FROM footpath.profiles
WHERE site = %(site)s AND day = %(day)s
ORDER BY profile_id = 0, visits DESC, name
