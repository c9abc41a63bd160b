SELECT step, path, parent_path, page, visits, share
FROM footpath.previous_pages(%(site)s, %(page)s, 3, %(first_day)s, %(last_day)s, branches => %(most)s)
