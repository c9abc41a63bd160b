"""The visits step: names pages, cuts visits, labels robots and sums up the day."""

from datetime import date, timedelta
from functools import cache

from footpath.results.step import Step
from footpath.settings.site import Site

CUT_HOUR = 4
# The gap that ends a visit, and as much again for the longest `pages.reload_seconds`.
LOOKBACK_SECONDS = 3600


def request_span(site: Site, day: date) -> tuple[int, int]:
    return site.moment(day) - LOOKBACK_SECONDS, site.moment(day + timedelta(1), CUT_HOUR)


@cache
def _agent_list_version() -> str:
    from importlib.metadata import version

    return version("crawler-user-agents")


VISITS = Step(
    name="visits",
    version=1,
    compute="footpath.sessionize.visits.step:compute",
    settings=lambda site: (
        site.hosts,
        site.pages,
        site.robots,
        site.goals,
        site.checks,
        _agent_list_version(),
    ),
    requests=lambda site, day: [request_span(site, day)],
    tables=(
        "visits",
        "daily_traffic",
        "daily_pages",
        "daily_referrers",
        "daily_broken_links",
        "daily_robots",
    ),
    personal=("visits", "sample"),
)
