SELECT site FROM footpath.site_overview
