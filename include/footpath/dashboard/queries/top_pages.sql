SELECT url, visits, page_views, entries, exits
FROM footpath.top_pages(%(site)s, %(first_day)s, %(last_day)s, %(most)s)
