-- How analysts choose pages: `/pricing`, `/blog/*`, `/a | /b`.

-- An address as a browser shows it, spelt as pages are named. A site's own rules for naming
-- (rewrites, query keys, case) are not applied: analysts type the names that the views show.
CREATE OR REPLACE FUNCTION typed_page(typed text) RETURNS text
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    page text := regexp_replace(split_part(trimmed(typed), '#', 1), '^https?://[^/?]*/?', '/', 'i');
    escapes text;
BEGIN
    page := regexp_replace(
        replace(page, ' ', '%20'),
        '/(index\.(s?html?|php|aspx?|jsp|cfm)|default\.(aspx?|html?))(?=\?|$)', '/', 'i');
    FOR escapes IN SELECT (regexp_matches(page, '(?:%[89A-F][0-9A-F])+', 'gi'))[1] LOOP
        page := replace(page, escapes, convert_from(decode(replace(escapes, '%', ''), 'hex'), 'UTF8'));
    END LOOP;
    RETURN page;
EXCEPTION WHEN character_not_in_repertoire THEN
    RETURN page;  -- Names keep the escapes that are not UTF-8.
END $$;

-- The alternatives of a choice such as '/a | /blog/*'.
CREATE OR REPLACE FUNCTION alternatives(choice text) RETURNS SETOF text
LANGUAGE sql IMMUTABLE AS $$
    SELECT trimmed(piece) FROM regexp_split_to_table(choice, '(?<!\\)\|') piece
$$;

-- A regular expression for the names that fit a choice. No name holds a `>`.
CREATE OR REPLACE FUNCTION choice_regex(choice text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    page text;
    regexes text[];
BEGIN
    FOR page IN SELECT alternatives(choice) LOOP
        IF typed_page(page) !~ '^[/*][^>]*$' THEN
            PERFORM refuse('%L is not a page. Write one such as /pricing, /blog/* or /a | /b.', page);
        END IF;
        regexes := regexes || (
            SELECT string_agg(
                regexp_replace(piece, '\\?([!-/:-@[-^`{-~])', '\\\1', 'g'), '[^>]*' ORDER BY place)
            FROM regexp_split_to_table(typed_page(page), '(?<!\\)\*')
                WITH ORDINALITY pieces (piece, place));
    END LOOP;
    RETURN '(?:' || array_to_string(regexes, '|') || ')';
END $$;

CREATE OR REPLACE FUNCTION chosen_pages(site_id integer, choice text) RETURNS bigint[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    regex text := '^' || choice_regex(choice) || '$';
BEGIN
    IF choice ~ '[*\\]' THEN
        RETURN ARRAY(SELECT id FROM pages p WHERE p.site_id = chosen_pages.site_id AND url ~ regex);
    END IF;
    RETURN ARRAY(
        SELECT id FROM pages p
        WHERE p.site_id = chosen_pages.site_id
          AND url = ANY (ARRAY(SELECT typed_page(alternatives(choice)))));
END $$;

CREATE OR REPLACE FUNCTION footpath.literal(page text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT pg_catalog.regexp_replace(page, '[*|]', '\\\&', 'g')
$$;

COMMENT ON FUNCTION footpath.literal IS
    'A page''s name with a backslash before each `*` and `|`, so that a filter or funnel takes it as it stands.';
