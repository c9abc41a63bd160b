-- How is each site doing?
SELECT site, last_day, visits, change FROM footpath.site_overview ORDER BY visits DESC NULLS LAST;
