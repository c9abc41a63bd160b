-- A function in a view runs with the reader's rights, which do not reach `pages`.
CREATE OR REPLACE FUNCTION footpath_data.page_urls(site integer, ids bigint[]) RETURNS text[]
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp AS $$
    SELECT ARRAY(
        SELECT (SELECT url FROM pages WHERE site_id = site AND id = page)
        FROM unnest(ids) WITH ORDINALITY AS listed (page, place) ORDER BY place
    )
$$;

CREATE OR REPLACE VIEW footpath.profiles AS
SELECT s.name AS site, p.day, p.profile_id, p.name, p.visits, p.share, p.section, p.mean_page_views,
    page_urls(s.id, p.typical_visit) AS typical_visit,
    page_urls(s.id, p.entry_pages) AS entry_pages,
    page_urls(s.id, p.exit_pages) AS exit_pages
FROM profiles p
JOIN sites s ON s.id = p.site_id;

COMMENT ON VIEW footpath.profiles IS
    'Groups of similar visits of two or more different pages, rebuilt each day.';
COMMENT ON COLUMN footpath.profiles.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.profiles.day IS 'The last day of the 28-day window.';
COMMENT ON COLUMN footpath.profiles.profile_id IS
    'A hash of the section, so the same on every day. 0 is for all other visits.';
COMMENT ON COLUMN footpath.profiles.name IS 'The section, for reading.';
COMMENT ON COLUMN footpath.profiles.visits IS
    'Its visits in the window; estimated from a sample when the window has over 20,000.';
COMMENT ON COLUMN footpath.profiles.share IS
    'Its share of the window''s visits of two or more different pages.';
COMMENT ON COLUMN footpath.profiles.section IS
    'How the URLs start that these visits view most. Null for other visits.';
COMMENT ON COLUMN footpath.profiles.mean_page_views IS 'The mean length of its visits.';
COMMENT ON COLUMN footpath.profiles.typical_visit IS
    'The visit with the least edit distance to the rest.';
COMMENT ON COLUMN footpath.profiles.entry_pages IS
    'Where its visits most often start, up to three.';
COMMENT ON COLUMN footpath.profiles.exit_pages IS 'Where they most often end, up to three.';

CREATE OR REPLACE VIEW footpath.profile_links AS
SELECT s.name AS site, p.day, p.profile_id,
    (SELECT url FROM pages WHERE site_id = s.id AND id = link.page) AS url, link.support
FROM profiles p
JOIN sites s ON s.id = p.site_id
CROSS JOIN LATERAL unnest(p.links, p.supports) AS link (page, support);

COMMENT ON VIEW footpath.profile_links IS
    'Each profile''s most used pages, up to eight. For analysts: private pages are listed too.';
COMMENT ON COLUMN footpath.profile_links.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.profile_links.day IS 'The last day of the 28-day window.';
COMMENT ON COLUMN footpath.profile_links.profile_id IS 'The profile.';
COMMENT ON COLUMN footpath.profile_links.url IS 'The page.';
COMMENT ON COLUMN footpath.profile_links.support IS
    'The share of the profile''s visits that open it.';

CREATE OR REPLACE VIEW footpath.profile_days AS
SELECT s.name AS site, r.day,
    (r.summary ->> 'days_covered')::integer AS days_covered,
    (r.summary ->> 'visits')::bigint AS visits,
    (r.summary ->> 'profiles')::integer AS profiles,
    (r.summary ->> 'suggestible_pages')::integer AS suggestible_pages,
    r.summary ->> 'note' AS note
FROM results r
JOIN sites s ON s.id = r.site_id
WHERE r.step = 'profiles';

COMMENT ON VIEW footpath.profile_days IS
    'What each day''s profiles and suggestions were made from.';
COMMENT ON COLUMN footpath.profile_days.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.profile_days.day IS 'The last day of the 28-day window.';
COMMENT ON COLUMN footpath.profile_days.days_covered IS
    'The window''s days that have visits; failed and waiting days are left out.';
COMMENT ON COLUMN footpath.profile_days.visits IS 'The window''s visits of two or more different pages.';
COMMENT ON COLUMN footpath.profile_days.profiles IS 'How many profiles were found.';
COMMENT ON COLUMN footpath.profile_days.suggestible_pages IS 'How many pages may be suggested.';
COMMENT ON COLUMN footpath.profile_days.note IS
    'Why there are no profiles: too few visits. Otherwise null.';

CREATE OR REPLACE VIEW footpath.suggestions AS
SELECT s.name AS site, g.day,
    (SELECT url FROM pages WHERE site_id = s.id AND id = g.page) AS page,
    link.rank::integer AS rank,
    (SELECT url FROM pages WHERE site_id = s.id AND id = link.page) AS url,
    link.score
FROM suggestions g
JOIN sites s ON s.id = g.site_id
CROSS JOIN LATERAL unnest(g.links, g.scores) WITH ORDINALITY AS link (page, score, rank);

COMMENT ON VIEW footpath.suggestions IS
    'What the link service offers a visitor who has seen one page, for the 50 top pages.';
COMMENT ON COLUMN footpath.suggestions.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.suggestions.day IS 'The last day of the 28-day window.';
COMMENT ON COLUMN footpath.suggestions.page IS 'The page seen.';
COMMENT ON COLUMN footpath.suggestions.rank IS '1 to 4, best first.';
COMMENT ON COLUMN footpath.suggestions.url IS 'The suggested page.';
COMMENT ON COLUMN footpath.suggestions.score IS
    'From 0 to 1; roughly the chance that the visitor opens it.';

CREATE OR REPLACE VIEW footpath.link_models AS
SELECT s.name AS site, m.day, m.fingerprint, page_urls(s.id, m.pages) AS pages,
    m.arrays AS model
FROM sites s
CROSS JOIN LATERAL (SELECT * FROM link_models WHERE site_id = s.id ORDER BY day DESC LIMIT 1) m;

COMMENT ON VIEW footpath.link_models IS
    'Each site''s newest link model, for the link service and the dashboard.';
COMMENT ON COLUMN footpath.link_models.site IS 'The site''s name.';
COMMENT ON COLUMN footpath.link_models.day IS 'The last day of the 28-day window.';
COMMENT ON COLUMN footpath.link_models.fingerprint IS 'Changes when the model does.';
COMMENT ON COLUMN footpath.link_models.pages IS 'The pages that the model knows.';
COMMENT ON COLUMN footpath.link_models.model IS 'Packed arrays, in a form that may change.';
