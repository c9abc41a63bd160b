-- How many visits came each day?
SELECT day, visits, page_views FROM footpath.daily_traffic WHERE site = 'shop' ORDER BY day;
