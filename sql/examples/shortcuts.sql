-- Which links should the site have?
SELECT from_page, to_page, via, detours FROM footpath.shortcuts('shop') LIMIT 20;
