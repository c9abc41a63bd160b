-- The G-test of two shares, with an upper bound on the tail of its chi-squared distribution.
CREATE OR REPLACE FUNCTION p_of_equal_shares(a float8, of_a float8, b float8, of_b float8)
RETURNS float8 LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    share float8 := (a + b) / (of_a + of_b);
    seen float8[] := ARRAY[a, of_a - a, b, of_b - b];
    expected float8[] := ARRAY[of_a * share, of_a * (1 - share), of_b * share, of_b * (1 - share)];
    g float8 := 0;
BEGIN
    FOR cell IN 1..4 LOOP
        CONTINUE WHEN seen[cell] <= 0;
        g := g + 2 * seen[cell] * ln(seen[cell] / expected[cell]);
    END LOOP;
    -- Postgres reports an underflow as an error.
    RETURN CASE WHEN g < 0.1 THEN 1 ELSE least(1, exp(-least(g, 1300) / 2) * sqrt(2 / pi() / g)) END;
END $$;

CREATE OR REPLACE FUNCTION trends(site text, days integer, last_day date, with_steady boolean)
RETURNS TABLE (
    site text, day date, window_days integer, path text, length integer, trend text,
    visits bigint, previous_visits bigint, support float8, previous_support float8, p_value float8
) LANGUAGE sql STABLE AS $$
    WITH windows AS MATERIALIZED (
        SELECT now.site_id, now.day, now.window_days, now.visits::float8 AS total, now.min_visits AS floor,
            before.visits::float8 AS previous_total, before.min_visits AS previous_floor
        FROM chosen_window(site, days, last_day) now
        JOIN pattern_windows before
            ON (before.site_id, before.window_days) = (now.site_id, now.window_days)
           AND before.day = now.day - now.window_days
        WHERE now.visits > 0 AND before.visits > 0
    ), paired AS (
        SELECT p.pages,
            max(p.visits) FILTER (WHERE p.day = w.day) AS visits,
            max(p.visits) FILTER (WHERE p.day < w.day) AS previous_visits
        FROM windows w
        JOIN patterns p ON (p.site_id, p.window_days) = (w.site_id, w.window_days)
            AND p.day IN (w.day, w.day - w.window_days)
        GROUP BY p.pages
    ), tested AS MATERIALIZED (
        -- Where a pattern was not frequent, its count is taken as the one nearest to no change.
        SELECT *, count(*) OVER () AS tests, p_of_equal_shares(
            coalesce(visits, least(floor, previous_visits * total / previous_total)), total,
            coalesce(previous_visits, least(previous_floor, visits * previous_total / total)),
            previous_total) AS p_value
        FROM paired, windows
    )
    SELECT site, day, window_days, path_of(site_id, pages), cardinality(pages),
        CASE
            WHEN p_value * tests >= 0.05 THEN 'steady'
            WHEN previous_visits IS NULL THEN 'new'
            WHEN visits IS NULL THEN 'vanished'
            WHEN visits / total > previous_visits / previous_total THEN 'rising'
            ELSE 'falling'
        END,
        visits, previous_visits, visits / total, previous_visits / previous_total, p_value
    FROM tested
    WHERE with_steady OR p_value * tests < 0.05
    ORDER BY p_value, abs(coalesce(visits / total, 0) - coalesce(previous_visits / previous_total, 0)) DESC, pages
$$;

CREATE OR REPLACE FUNCTION footpath.pattern_trends(
    site text, window_days integer DEFAULT 7, day date DEFAULT NULL
) RETURNS TABLE (
    site text, day date, window_days integer, path text, length integer, trend text,
    visits bigint, previous_visits bigint, support float8, previous_support float8, p_value float8
) LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp AS $$
    SELECT * FROM trends(site, window_days, day, with_steady => true)
$$;

CREATE OR REPLACE FUNCTION footpath.pattern_changes(
    site text, window_days integer DEFAULT 7, day date DEFAULT NULL
) RETURNS TABLE (
    site text, day date, window_days integer, path text, length integer, trend text,
    visits bigint, previous_visits bigint, support float8, previous_support float8, p_value float8
) LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp AS $$
    SELECT * FROM trends(site, window_days, day, with_steady => false)
$$;

COMMENT ON FUNCTION footpath.pattern_changes IS 'The patterns whose support differs significantly from that in the window just before, the surest first. `day` is the window''s last, by default the latest. There are no rows until both windows have data.
- site: The site''s name.
- day: The later window''s last day.
- window_days: The length of both windows.
- path: The pages as text: `/a > /b`.
- length: The number of pages.
- trend: `rising`, `falling`, `new` (not frequent before) or `vanished` (not frequent now).
- visits: The visits that took it in the later window. Null if it was not frequent there.
- previous_visits: The same in the earlier window.
- support: Its share of the later window''s visits.
- previous_support: The same in the earlier window.
- p_value: The chance of such a difference in a steady pattern. A change needs one below 0.05 divided by the number of patterns compared.';

COMMENT ON FUNCTION footpath.pattern_trends IS 'As `pattern_changes`, with every pattern of the two windows: the `trend` of the others is `steady`.';
