import pytest

from footpath import pipeline
from footpath.results.refresh import refresh


@pytest.fixture
def run(engine, add_site):
    """Loads the lines and computes every day's visits."""

    def run_visits(lines=None, name="site", **settings):
        site = add_site(name, lines, **settings)
        pipeline.run_stage(engine, site, pipeline.INGEST)
        refresh(engine, site, pipeline.STEPS, [pipeline.VISITS])
        return site

    return run_visits


@pytest.fixture
def pages(query):
    """The counted visits as lists of pages, in order of time."""

    def listed():
        rows = query(
            """SELECT array_agg(url ORDER BY step) FROM footpath.page_views
               GROUP BY visit_id ORDER BY min(viewed_at), 1"""
        )
        return [urls for (urls,) in rows]

    return listed
