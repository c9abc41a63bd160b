-- SELECT * FROM footpath.top_pages('shop', '2026-03-01', '2026-03-28', 20);
CREATE OR REPLACE FUNCTION footpath.top_pages(
    site_name text, first_day date, last_day date, how_many integer DEFAULT 100
) RETURNS TABLE (site text, url text, page_views bigint, visits bigint, entries bigint, exits bigint)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp AS $$
    SELECT s.name, (SELECT url FROM pages WHERE site_id = s.id AND id = top.page),
        top.views, top.visits, top.entries, top.exits
    FROM sites s
    CROSS JOIN LATERAL (
        SELECT d.page, sum(d.views) AS views, sum(d.visits) AS visits, sum(d.entries) AS entries,
            sum(d.exits) AS exits
        FROM daily_pages d
        WHERE d.site_id = s.id AND d.day BETWEEN first_day AND last_day AND d.views > 0
        GROUP BY d.page ORDER BY visits DESC, d.page LIMIT how_many
    ) top
    WHERE s.name = site_name
    ORDER BY top.visits DESC, top.page
$$;

COMMENT ON FUNCTION footpath.top_pages IS 'The pages that most visits saw, summed over these days. Quicker than summing daily_pages, whose columns it has.';
