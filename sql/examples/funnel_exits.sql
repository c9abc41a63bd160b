-- Where do the rest leave?
SELECT * FROM footpath.funnel_exits('shop', '/pricing > /signup* > goal:paid');
