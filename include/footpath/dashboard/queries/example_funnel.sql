SELECT NULL AS name, string_agg(footpath.literal(page), ' > ' ORDER BY place) AS steps,
    false AS strict, NULL AS channel
FROM unnest(%(pages)s) WITH ORDINALITY AS steps (page, place)
