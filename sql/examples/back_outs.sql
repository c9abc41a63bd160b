-- Which pages do people back out of?
SELECT page, visits, share FROM footpath.back_outs('shop') WHERE visits >= 30 ORDER BY share DESC LIMIT 20;
