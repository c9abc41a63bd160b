-- The window asked for: by default the longest, on the last day that was mined.
CREATE OR REPLACE FUNCTION chosen_window(site text, days integer, last_day date)
RETURNS pattern_windows LANGUAGE plpgsql STABLE AS $$
DECLARE
    id integer := site_id_of(site);
    chosen pattern_windows;
    lengths text;
BEGIN
    SELECT * INTO chosen FROM pattern_windows
    WHERE site_id = id AND (days IS NULL OR window_days = days) AND (last_day IS NULL OR day = last_day)
    ORDER BY day DESC, window_days DESC LIMIT 1;
    IF NOT FOUND THEN
        SELECT string_agg(DISTINCT window_days::text, ', ') INTO lengths FROM pattern_windows
        WHERE site_id = id HAVING NOT bool_or(window_days = days);
        IF FOUND THEN
            PERFORM refuse('%s has no window of %s days: its patterns.windows are %s.',
                site, days::text, lengths);
        END IF;
    END IF;
    RETURN chosen;
END $$;

CREATE OR REPLACE FUNCTION footpath.find_patterns(
    site text, starts_at text DEFAULT NULL, through text DEFAULT NULL, avoids text DEFAULT NULL,
    ends_at text DEFAULT NULL, window_days integer DEFAULT NULL, day date DEFAULT NULL
) RETURNS SETOF footpath.patterns
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp AS $$
DECLARE
    chosen pattern_windows := chosen_window(site, window_days, day);
    -- These are matched against '>/a>/b>'. An empty argument, as a form sends it, asks nothing.
    starts text := '^>' || choice_regex(nullif(starts_at, '')) || '>';
    ends text := '>' || choice_regex(nullif(ends_at, '')) || '>$';
    avoided text := '>' || choice_regex(nullif(avoids, '')) || '>';
    passes text := '>' || (
        SELECT string_agg(choice_regex(choice), '>(?:.*>)?' ORDER BY place)
        FROM unnest(string_to_array(through, '>')) WITH ORDINALITY choices (choice, place)) || '>';
BEGIN
    RETURN QUERY
    SELECT p.*
    FROM footpath.patterns p,
        LATERAL (SELECT '>' || array_to_string(p.pages, '>') || '>' OFFSET 0) spelt (run)
    WHERE (p.site, p.day, p.window_days) = (find_patterns.site, chosen.day, chosen.window_days)
      AND (run ~ starts AND run ~ ends AND run ~ passes AND run !~ avoided) IS NOT false
    ORDER BY p.support DESC, run;
END $$;

COMMENT ON FUNCTION footpath.find_patterns IS 'One window''s frequent paths that start at, pass through, avoid or end on chosen pages, the commonest first. `through` may be a sequence, `/a > /b`, with any pages between. The default window is that of `latest_patterns`.';

CREATE OR REPLACE FUNCTION footpath.filter_patterns(
    site text, name text, window_days integer DEFAULT NULL, day date DEFAULT NULL
) RETURNS SETOF footpath.patterns
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp AS $$
    SELECT p.*
    FROM saved(site, 'filters', name) f,
        footpath.find_patterns(site, f ->> 'starts_at', f ->> 'through', f ->> 'avoids',
            f ->> 'ends_at', window_days, day) p
$$;

COMMENT ON FUNCTION footpath.filter_patterns IS '`find_patterns` with a filter that the site has saved.';
