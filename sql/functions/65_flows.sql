CREATE OR REPLACE FUNCTION flow(
    site text, page text, backward boolean, depth integer, first_day date, last_day date, branches integer
) RETURNS TABLE (
    site text, step integer, path text, parent_path text, page text, visits bigint, share float8
) LANGUAGE sql STABLE AS $$
    SELECT refuse('depth must be 1, 2 or 3.') WHERE (depth BETWEEN 1 AND 3) IS NOT true;

    WITH RECURSIVE asked AS MATERIALIZED (
        SELECT id AS site_id, page_id_of(site, page) AS anchor, days.*
        FROM site_id_of(site) id, chosen_days(id, 'insights', first_day, last_day) days
    ), daily AS (
        SELECT b.steps, unnest(b.step_1[first:last]) AS step_1, unnest(b.step_2[first:last]) AS step_2,
            unnest(b.step_3[first:last]) AS step_3, unnest(b.visits[first:last]) AS visits
        FROM asked a,
            LATERAL (
                -- A block is sorted by page, so two binary searches find the anchor's runs.
                SELECT b.*, width_bucket(anchor - 1, pages) + 1 AS first, width_bucket(anchor, pages) AS last
                FROM flow_blocks b
                WHERE b.site_id = a.site_id AND b.day BETWEEN a.first_day AND a.last_day
                  AND b.backward = flow.backward AND b.steps <= depth
                  AND anchor BETWEEN b.lowest_page AND b.highest_page
                OFFSET 0
            ) b
    ), counted AS MATERIALIZED (
        SELECT steps, step_1, step_2, step_3, sum(visits) AS visits
        FROM daily GROUP BY 1, 2, 3, 4 HAVING sum(visits) >= 0.5
    ), runs AS MATERIALIZED (
        SELECT (ARRAY[step_1, step_2, step_3])[:steps] AS run, steps, visits FROM counted
    ), tree AS (
        SELECT run, 0 AS step, name AS path, NULL AS parent_path, name AS page, visits, 1::float8 AS share
        FROM runs, asked, page_name(site_id, anchor) name WHERE steps = 0
        UNION ALL
        SELECT run, step, CASE WHEN backward THEN name || ' > ' || path ELSE path || ' > ' || name END,
            path, name, visits, share
        FROM (
            SELECT r.run, t.step + 1 AS step, t.path, r.visits, r.visits / t.visits AS share,
                row_number() OVER (
                    PARTITION BY t.run, r.run[r.steps] BETWEEN -3 AND -1
                    ORDER BY r.visits DESC, r.run[r.steps]) AS rank
            FROM tree t
            JOIN runs r ON r.steps = t.step + 1 AND r.run[:r.steps - 1] = t.run
        ) children, asked, page_name(site_id, run[step]) name
        WHERE branches IS NULL OR rank <= branches OR run[step] BETWEEN -3 AND -1
    )
    SELECT site, step, path, parent_path, page, whole(visits), share
    FROM tree WHERE step > 0 ORDER BY step, visits DESC, path
$$;

CREATE OR REPLACE FUNCTION footpath.next_pages(
    site text, page text, depth integer DEFAULT 1,
    first_day date DEFAULT NULL, last_day date DEFAULT NULL, branches integer DEFAULT NULL
) RETURNS TABLE (
    site text, step integer, path text, parent_path text, page text, visits bigint, share float8
) LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp SET jit = off AS $$
    SELECT * FROM flow(site, page, false, depth, first_day, last_day, branches)
$$;

CREATE OR REPLACE FUNCTION footpath.previous_pages(
    site text, page text, depth integer DEFAULT 1,
    first_day date DEFAULT NULL, last_day date DEFAULT NULL, branches integer DEFAULT NULL
) RETURNS TABLE (
    site text, step integer, path text, parent_path text, page text, visits bigint, share float8
) LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp SET jit = off AS $$
    SELECT * FROM flow(site, page, true, depth, first_day, last_day, branches)
$$;

COMMENT ON FUNCTION footpath.next_pages IS 'Where visitors went from a page, or from `(entry)`, up to 3 steps deep. `branches` keeps only so many of the commonest pages after each, and the exits. A visit that branches counts in each branch.
- site: The site''s name.
- step: How many clicks this row lies from the page asked about.
- path: The pages from the one asked about to this one, in the order that they were opened.
- parent_path: The `path` that this row extends by one step.
- page: The page at this step. `(exit)` is the visit''s end; `(back)` is a dead end after which the visit went on elsewhere; `(entry)` is a path''s start.
- visits: The visits that took the path, each counted once.
- share: Their share of the visits that took `parent_path`.';

COMMENT ON FUNCTION footpath.previous_pages IS 'As `next_pages`, but how visitors came to a page, or to `(exit)`.';
