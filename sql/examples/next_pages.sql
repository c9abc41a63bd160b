-- Where do people go after the pricing page, three steps deep?
SELECT step, path, visits, share FROM footpath.next_pages('shop', '/pricing', depth => 3, branches => 5);
