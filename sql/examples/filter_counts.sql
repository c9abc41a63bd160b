-- How many visits match each saved filter, day by day?
SELECT day, name, visits, all_visits
FROM footpath.filter_counts
WHERE site = 'shop'
ORDER BY day, name;
