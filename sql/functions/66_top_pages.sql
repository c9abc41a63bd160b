CREATE OR REPLACE FUNCTION footpath.top_pages(
    site text, first_day date DEFAULT NULL, last_day date DEFAULT NULL, how_many integer DEFAULT 100
) RETURNS TABLE (site text, url text, page_views bigint, visits bigint, entries bigint, exits bigint)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp AS $$
    SELECT site, page_name(site_id, page), views, visits, entries, exits
    FROM (
        SELECT site_id, page, sum(d.views) AS views, sum(d.visits) AS visits,
            sum(d.entries) AS entries, sum(d.exits) AS exits
        FROM site_id_of(site) id, chosen_days(id, 'visits', first_day, last_day) days, daily_pages d
        WHERE site_id = id AND day BETWEEN days.first_day AND days.last_day AND d.views > 0
        GROUP BY 1, 2
        ORDER BY 4 DESC, 2 LIMIT how_many
    ) top
    ORDER BY visits DESC, page
$$;

COMMENT ON FUNCTION footpath.top_pages IS 'The pages that most visits saw on these days. It is quicker than summing daily_pages.
- site: The site''s name.
- url: The page.
- page_views: Views of the page.
- visits: Visits that saw it.
- entries: Visits that began on it.
- exits: Visits that ended on it.';
