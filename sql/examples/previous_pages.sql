-- How did they get to sign-up?
SELECT step, path, visits, share FROM footpath.previous_pages('shop', '/signup', depth => 2);
