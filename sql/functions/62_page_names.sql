-- From page ids to names and back. The negative ids are the marks that start and end a flow.


CREATE OR REPLACE FUNCTION page_name(site_id integer, id bigint) RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN CASE id WHEN -1 THEN '(entry)' WHEN -2 THEN '(back)' WHEN -3 THEN '(exit)' ELSE (
        SELECT url FROM pages p WHERE (p.site_id, p.id) = (page_name.site_id, page_name.id)) END;
END $$;

CREATE OR REPLACE FUNCTION path_of(site_id integer, ids bigint[]) RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN array_to_string(ARRAY(SELECT page_name(site_id, id) FROM unnest(ids) id), ' > ');
END $$;

CREATE OR REPLACE FUNCTION page_id_of(site text, page text) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found_id bigint := coalesce(
        (SELECT mark FROM unnest(ARRAY[-1, -3]) mark WHERE page_name(NULL, mark) = page),
        (SELECT id FROM pages WHERE site_id = site_id_of(site) AND url = typed_page(page)));
BEGIN
    IF found_id IS NULL THEN
        PERFORM refuse('%s has no page named %L. Give one page as the views name it, with no wildcard.',
            site, page);
    END IF;
    RETURN found_id;
END $$;
