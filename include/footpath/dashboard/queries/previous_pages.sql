SELECT step, path, parent_path, page, visits, share
FROM footpath.previous_pages(%(site)s, %(page)s, 3, %(first_day)s, %(last_day)s, branches => 8)
ORDER BY step > 1, visits DESC, step, path LIMIT %(most)s
