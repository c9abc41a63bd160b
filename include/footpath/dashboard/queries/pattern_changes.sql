SELECT string_to_array(path, ' > ') AS pages, trend, previous_support, support, visits, p_value
FROM footpath.pattern_changes(%(site)s, %(window)s, %(day)s)
LIMIT %(most)s
