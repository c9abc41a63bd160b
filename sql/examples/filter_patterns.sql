-- Which frequent paths lead from the blog to sign-up without passing the docs?
SELECT path, visits, support
FROM footpath.find_patterns('shop', starts_at => '/blog/*', avoids => '/docs/*', ends_at => '/signup');
