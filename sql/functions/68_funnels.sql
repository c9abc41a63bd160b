CREATE OR REPLACE FUNCTION funnel_counts(query text, steps integer, OUT visits bigint[], OUT seconds float8[])
LANGUAGE plpgsql STABLE AS $$
BEGIN
    EXECUTE (
        SELECT format('SELECT ARRAY[%s], ARRAY[NULL%s]::float8[] FROM (%s) v',
            string_agg(format('count(*) FILTER (WHERE reached >= %s)', step), ', ' ORDER BY step),
            string_agg(format(
                ', percentile_cont(0.5) WITHIN GROUP (ORDER BY second_%1$s - second_%2$s)
                FILTER (WHERE reached >= %1$s)', step, step - 1), '' ORDER BY step) FILTER (WHERE step > 1),
            query)
        FROM generate_series(1, steps) step
    ) INTO visits, seconds;
END $$;

CREATE OR REPLACE FUNCTION footpath.funnel(
    site text, steps text, first_day date DEFAULT NULL, last_day date DEFAULT NULL,
    strict boolean DEFAULT false, channel text DEFAULT NULL
) RETURNS TABLE (
    site text, step integer, name text, visits bigint, share_of_first float8,
    share_of_previous float8, lost bigint, median_seconds float8
) LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp SET jit = off AS $$
    SELECT site, step, names[step], visits[step],
        visits[step]::float8 / nullif(visits[1], 0),
        visits[step]::float8 / nullif(visits[step - 1], 0),
        visits[step] - visits[step + 1], seconds[step]
    FROM funnel_query(site, steps, first_day, last_day, strict, channel),
        funnel_counts(query, cardinality(names)), generate_subscripts(names, 1) step
    ORDER BY step
$$;

COMMENT ON FUNCTION footpath.funnel IS 'How many visits took these steps in order, as in `/pricing > /signup* > goal:paid`. Other pages may lie between the steps, unless `strict`. `channel` keeps the visits that came by one channel.
- site: The site''s name.
- step: The step''s number, from 1.
- name: The step as it was given.
- visits: The visits that got this far, each counted once.
- share_of_first: Their share of those at the first step.
- share_of_previous: Their share of those at the step before.
- lost: The visits that got this far and no further. Null at the last step.
- median_seconds: The median time from the step before.';

CREATE OR REPLACE FUNCTION funnel_losses(query text, steps integer)
RETURNS TABLE (step integer, exit_page bigint, visits bigint)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY EXECUTE format(
        'SELECT reached, exit_page, count(*) FROM (%s) v WHERE reached < %s GROUP BY 1, 2', query, steps);
END $$;

CREATE OR REPLACE FUNCTION footpath.funnel_exits(
    site text, steps text, first_day date DEFAULT NULL, last_day date DEFAULT NULL,
    strict boolean DEFAULT false, channel text DEFAULT NULL
) RETURNS TABLE (site text, step integer, name text, exit_page text, visits bigint)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp SET jit = off AS $$
    SELECT site, step, names[step], page_name(id, exit_page), visits
    FROM site_id_of(site) id, funnel_query(site, steps, first_day, last_day, strict, channel),
        funnel_losses(query, cardinality(names))
    ORDER BY step, visits DESC, 4
$$;

COMMENT ON FUNCTION footpath.funnel_exits IS 'Where the visits that a `funnel` lost left the site.
- site: The site''s name.
- step: The last step that they reached.
- name: That step as it was given.
- exit_page: Their last page.
- visits: How many they are. A step''s rows add up to its `lost`.';

CREATE OR REPLACE FUNCTION footpath.saved_funnel(
    site text, name text, first_day date DEFAULT NULL, last_day date DEFAULT NULL
) RETURNS TABLE (
    site text, step integer, name text, visits bigint, share_of_first float8,
    share_of_previous float8, lost bigint, median_seconds float8
) LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp AS $$
    SELECT counted.*
    FROM saved(site, 'funnels', saved_funnel.name) f,
        footpath.funnel(site, f ->> 'steps', first_day, last_day, (f -> 'strict')::boolean,
            f ->> 'channel') counted
$$;

COMMENT ON FUNCTION footpath.saved_funnel IS 'As `funnel`, with one that the site has saved.';
