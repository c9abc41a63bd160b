-- The way to such a page is no detour: its steps cannot be skipped.
CREATE OR REPLACE FUNCTION is_transaction_step(page text) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT page ~* ('/(cart|basket|check-?out|payment|thanks|thank-?you|confirm(ation)?'
        || '|(log|sign)-?out)(\.\w+)?([/?]|$)')
$$;

CREATE OR REPLACE FUNCTION footpath.shortcuts(
    site text, first_day date DEFAULT NULL, last_day date DEFAULT NULL
) RETURNS TABLE (
    site text, from_page text, to_page text, via text, detours bigint, direct_visits bigint
) LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp AS $$
    SELECT site, page_name(site_id, from_page), target, path_of(site_id, via),
        whole(detours), whole(direct_visits)
    FROM (
        SELECT site_id, from_page, to_page, sum(d.detours) AS detours, sum(direct_visits) AS direct_visits,
            (array_agg(via::text ORDER BY d.detours DESC, day DESC))[1]::bigint[] AS via
        FROM site_id_of(site) id, chosen_days(id, 'insights', first_day, last_day) days, detours d
        WHERE site_id = id AND day BETWEEN days.first_day AND days.last_day
        GROUP BY 1, 2, 3
        HAVING sum(d.detours) >= 2 AND sum(direct_visits) * 10 < sum(d.detours)
        ORDER BY 4 DESC, 2, 3 LIMIT 1000
    ) pairs, page_name(site_id, to_page) target
    WHERE NOT is_transaction_step(target)
    ORDER BY detours DESC, 2, 3
$$;

COMMENT ON FUNCTION footpath.shortcuts IS 'The links that the site lacks: up to 1,000 pairs of pages that visits joined through one or two other pages, and under a tenth as many directly. The commonest come first. None leads to a cart, checkout, confirmation or logout page.
- site: The site''s name.
- from_page: The page that would hold the link.
- to_page: The page that it would lead to.
- via: The commonest detour on the pair''s busiest day.
- detours: The visits that took a detour. One that took two different routes counts twice.
- direct_visits: The visits that went straight there.';

CREATE OR REPLACE FUNCTION footpath.back_outs(
    site text, first_day date DEFAULT NULL, last_day date DEFAULT NULL
) RETURNS TABLE (site text, page text, visits bigint, back_outs bigint, share float8)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = footpath_data, pg_temp AS $$
    SELECT site, page_name(site_id, page), whole(sum(visits)), whole(sum(b.back_outs)),
        sum(b.back_outs) / sum(visits)
    FROM site_id_of(site) id, chosen_days(id, 'insights', first_day, last_day) days, back_outs b
    WHERE site_id = id AND day BETWEEN days.first_day AND days.last_day
    GROUP BY site_id, page
    HAVING sum(b.back_outs) >= 0.5
    ORDER BY sum(b.back_outs) DESC, 2
$$;

COMMENT ON FUNCTION footpath.back_outs IS 'The pages from which visitors went back to an earlier one and carried on, the commonest first. Leaving the site is no back-out.
- site: The site''s name.
- page: The page.
- visits: The visits that opened it.
- back_outs: Those that backed out of it.
- share: `back_outs` divided by `visits`.';
