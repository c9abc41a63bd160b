-- How the analysts' functions read their arguments. Those functions run with their owner's rights,
-- as views do, so the read-only role needs none on these or on the tables.

CREATE OR REPLACE FUNCTION refuse(message text, VARIADIC details text[] DEFAULT '{}') RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE invalid_parameter_value USING MESSAGE = format(message, VARIADIC details);
END $$;

CREATE OR REPLACE FUNCTION site_id_of(site text) RETURNS integer
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found_id integer := (SELECT id FROM sites WHERE name = site);
BEGIN
    IF found_id IS NULL THEN
        PERFORM refuse('No site named %L has been loaded. The sites are: %s.', site,
            (SELECT coalesce(string_agg(name, ', ' ORDER BY name), 'none yet') FROM sites));
    END IF;
    RETURN found_id;
END $$;

-- What a site has saved under insights.filters or insights.funnels.
CREATE OR REPLACE FUNCTION saved(site text, kind text, title text) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    entries jsonb := (SELECT settings -> 'insights' -> kind FROM sites WHERE id = site_id_of(site));
BEGIN
    IF entries -> title IS NULL THEN
        PERFORM refuse('%L is not among the saved %s of %s, which are: %s.', title, kind, site,
            (SELECT coalesce(string_agg(key, ', '), 'none yet') FROM jsonb_each(entries)));
    END IF;
    RETURN entries -> title;
END $$;

-- The days asked for. By default they are the 28 up to the last on which a step has a result.
CREATE OR REPLACE FUNCTION chosen_days(site_id integer, step text, INOUT first_day date, INOUT last_day date)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF first_day > last_day THEN
        PERFORM refuse('first_day (%s) lies after last_day (%s).', first_day::text, last_day::text);
    END IF;
    last_day := coalesce(last_day, (
        SELECT max(r.day) FROM results r
        WHERE r.site_id = chosen_days.site_id AND r.step = chosen_days.step));
    first_day := coalesce(first_day, last_day - 27);
END $$;

CREATE OR REPLACE FUNCTION trimmed(typed text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$ SELECT btrim(typed, E' \t\r\n') $$;

-- Weighted counts are rounded as the miner rounds them: a half goes up.
CREATE OR REPLACE FUNCTION whole(visits float8) RETURNS bigint
LANGUAGE sql IMMUTABLE AS $$ SELECT floor(visits + 0.5)::bigint $$;
