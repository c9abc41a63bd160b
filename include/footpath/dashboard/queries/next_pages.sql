SELECT step, path, parent_path, page, visits, share
FROM footpath.next_pages(%(site)s, %(page)s, 3, %(first_day)s, %(last_day)s, branches => %(most)s)
