SELECT name, steps, strict, channel
FROM footpath.saved_funnels
WHERE site = %(site)s
ORDER BY name
