"""The contents of the public views, for comparing two runs."""

VIEWS = (
    "requests",
    "quality_checks",
    "visits",
    "paths",
    "patterns",
    "profiles",
    "profile_links",
    "accuracy",
    "daily_traffic",
    "daily_pages",
)


def contents(query, site, views=VIEWS, without=()):
    """Each view's rows as sorted text, without the site's name."""
    sql = """SELECT CAST(to_jsonb(v) - CAST(:without AS text[]) AS text)
             FROM footpath.{} v WHERE site = :site ORDER BY 1"""
    return {
        view: [row for (row,) in query(sql.format(view), site=site, without=["site", *without])]
        for view in views
    }
