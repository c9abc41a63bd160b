-- Writes the query behind a funnel: one scan of `visits`, which finds each step's place in turn.
-- The i-th page view has the place i, and a goal that follows it one between i and i + 1.
-- The steps' ids go in as constants, which Postgres looks up by hash however many there are.

CREATE OR REPLACE FUNCTION funnel_steps(site text, steps text)
RETURNS TABLE (step integer, name text, pages bigint[], goals text[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    known jsonb := (SELECT settings -> 'goals' FROM sites WHERE id = site_id_of(site));
    choice text;
BEGIN
    IF coalesce(cardinality(string_to_array(steps, '>')), 0) NOT BETWEEN 1 AND 20 THEN
        PERFORM refuse('A funnel has 1 to 20 steps, as in ''/pricing > /signup* > goal:paid''.');
    END IF;
    step := 0;
    FOREACH name IN ARRAY regexp_split_to_array(steps, '>') LOOP
        SELECT step + 1, trimmed(name), '{}', '{}' INTO step, name, pages, goals;
        FOR choice IN SELECT alternatives(name) LOOP
            IF choice NOT LIKE 'goal:%' THEN
                pages := pages || chosen_pages(site_id_of(site), choice);
            ELSIF known ? trimmed(substr(choice, 6)) THEN
                goals := goals || trimmed(substr(choice, 6));
            ELSE
                PERFORM refuse('%L is not among the goals of %s, which are: %s.', choice, site,
                    (SELECT coalesce(string_agg(key, ', '), 'none yet') FROM jsonb_each(known)));
            END IF;
        END LOOP;
        IF cardinality(pages) + cardinality(goals) = 0 THEN
            RAISE WARNING 'No page of % fits the step %.', site, name;
        END IF;
        RETURN NEXT;
    END LOOP;
END $$;

-- An expression for the first place after `previous` that fits a step.
CREATE OR REPLACE FUNCTION next_place(pages bigint[], goals text[], previous text, is_strict boolean)
RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT 'least(' || concat_ws(', ',
        CASE
            WHEN pages = '{}' THEN 'NULL::integer'
            WHEN is_strict THEN
                format('CASE WHEN pages[%1$s] = ANY (%2$L::bigint[]) THEN %1$s END', next_view, pages)
            WHEN cardinality(pages) = 1 THEN
                format('array_position(pages, %L::bigint, %s)', pages[1], next_view)
            ELSE format(
                'array_position(pages, (
                    SELECT page FROM (SELECT unnest(pages[%1$s:]) AS page) later
                    WHERE page = ANY (%2$L::bigint[]) LIMIT 1
                ), %1$s)', next_view, pages)
        END,
        CASE WHEN goals <> '{}' THEN format(
            'CASE WHEN goals && %1$L::text[] THEN (
                SELECT place FROM (SELECT unnest(goals) AS goal, unnest(goal_places) AS place) hits
                WHERE goal = ANY (%1$L::text[]) AND place > %2$s AND place <= %3$s LIMIT 1
            ) END', goals, previous, CASE WHEN is_strict THEN next_view ELSE 'place' END) END
    ) || ')'
    FROM format('(floor(%s)::integer + 1)', previous) next_view
$$;

-- An expression for the array of all places that fit a step.
CREATE OR REPLACE FUNCTION all_places(pages bigint[], goals text[]) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE cardinality(pages)
        WHEN 0 THEN 'NULL::integer[]'
        WHEN 1 THEN format('array_positions(pages, %L::bigint)', pages[1])
        ELSE format(
            'ARRAY(
                SELECT place
                FROM (SELECT unnest(pages) AS page, generate_series(1, cardinality(pages)) AS place) views
                WHERE page = ANY (%L::bigint[]))', pages)
    END || CASE WHEN goals = '{}' THEN '' ELSE format(
        '::real[] || ARRAY(
            SELECT place FROM (SELECT unnest(goals) AS goal, unnest(goal_places) AS place) hits
            WHERE goal = ANY (%L::text[]))', goals)
    END
$$;

CREATE OR REPLACE FUNCTION chosen_channel(site text, typed text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    id integer := site_id_of(site);
    known text := (
        SELECT channel FROM daily_referrers
        WHERE site_id = id AND lower(channel) = lower(trimmed(typed)) LIMIT 1);
BEGIN
    IF known IS NULL THEN
        RAISE WARNING 'No visit to % has had the channel %. Those seen are: %.', site, typed,
            (SELECT string_agg(DISTINCT channel, ', ') FROM daily_referrers WHERE site_id = id);
    END IF;
    RETURN known;
END $$;

-- The query gives a row for each visit that entered: `reached` steps, its `exit_page`, and
-- `second_1`, `second_2`, ... at which it reached each.
CREATE OR REPLACE FUNCTION funnel_query(
    site text, steps text, first_day date, last_day date, is_strict boolean, channel text,
    OUT query text, OUT names text[]
) LANGUAGE plpgsql STABLE AS $$
DECLARE
    id integer := site_id_of(site);
    s record;
    reached text;
    seconds text;
BEGIN
    SELECT format(
        'SELECT visit_id, pages, seconds%s FROM visits
        WHERE site_id = %s AND day BETWEEN %L AND %L AND counted',
        CASE WHEN steps LIKE '%goal:%' THEN ', goals, goal_seconds, goal_places' END,
        id, days.first_day, days.last_day)
    INTO query FROM chosen_days(id, 'visits', first_day, last_day) days;
    IF channel <> '' THEN
        query := format('%s AND channel = %L', query, chosen_channel(site, channel));
    END IF;
    -- OFFSET 0 keeps Postgres from working a place out again for each use of it.
    FOR s IN SELECT * FROM funnel_steps(site, steps) LOOP
        query := CASE
            WHEN s.step > 1 THEN format(
                'SELECT *, CASE WHEN place_%s IS NOT NULL THEN %s END AS place_%s FROM (%s) v OFFSET 0',
                s.step - 1, next_place(s.pages, s.goals, 'place_' || s.step - 1, is_strict), s.step, query)
            WHEN is_strict THEN format(
                'SELECT *, starts[1] AS first_start, unnest(starts) AS place_1
                FROM (SELECT *, %s AS starts FROM (%s) v OFFSET 0) v',
                all_places(s.pages, s.goals), query)
            ELSE format(
                'SELECT * FROM (SELECT *, %s AS place_1 FROM (%s) v OFFSET 0) v WHERE place_1 IS NOT NULL',
                next_place(s.pages, s.goals, '0', false), query)
        END;
        IF is_strict AND s.step = 2 THEN  -- Of the attempts that fail at once, one is enough.
            query := format('SELECT * FROM (%s) v WHERE place_2 IS NOT NULL OR place_1 = first_start', query);
        END IF;
        names := names || s.name;
        reached := concat_ws(', ', reached, 'place_' || s.step);
        seconds := concat_ws(', ', seconds, format(
            CASE WHEN s.goals = '{}' THEN 'seconds[place_%1$s]' ELSE
                'coalesce(goal_seconds[array_position(goal_places, place_%1$s)], seconds[place_%1$s])'
            END || ' AS second_%1$s', s.step));
    END LOOP;
    query := format(
        'SELECT visit_id, place_1, num_nonnulls(%s) AS reached, pages[cardinality(pages)] AS exit_page, %s
        FROM (%s) v', reached, seconds, query);
    IF is_strict THEN  -- A visit counts with the first of its attempts that got furthest.
        query := format(
            'SELECT DISTINCT ON (visit_id) * FROM (%s) v ORDER BY visit_id, reached DESC, place_1', query);
    END IF;
END $$;
