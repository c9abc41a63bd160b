-- How many visits from search get from pricing to a payment, and how long does each step take?
SELECT * FROM footpath.funnel('shop', '/pricing > /signup* > goal:paid', channel => 'search');
