"""The quality checks that need labelled visits. They only ever warn."""

from collections import Counter

from footpath.results.check import Check
from footpath.sessionize.visits.survey import Survey
from footpath.settings.site import Site

MIN_SIGNS = 20
FULLER_FORMAT = (
    'append "$http_sec_purpose" "$http_sec_fetch_dest" "$http_next_router_prefetch" to nginx\'s '
    'log_format, or "%{Sec-Purpose}i" "%{Sec-Fetch-Dest}i" "%{Next-Router-Prefetch}i" to '
    "Apache's LogFormat, and give that line as the site's format"
)


def checks_of(site: Site, counts: Counter[str], survey: Survey) -> list[Check]:
    limits, views = site.checks, counts["human_page_views"]
    visits = counts["human_visits"] + counts["robot_visits"]
    unlogged = sum(survey.unlogged[host] for host in survey.own_hosts(site))
    prefetches = survey.habits["router_prefetches"]
    robots = counts["robot_visits"] / max(visits, 1)
    crowds = counts["crowd_page_views"] / max(views, 1)
    missed = unlogged / max(unlogged + views, 1)
    return [
        _warning(
            "robot_share",
            robots,
            robots > limits.max_robot_share and visits >= limits.min_requests,
            f"{robots:.0%} of {visits:,} visits are robots'.",
            "See daily_robots for the reasons. If they are people, list their agents in "
            "robots.people or set robots.expect_assets to false; if not, raise "
            "checks.max_robot_share.",
        ),
        _warning(
            "shared_addresses",
            crowds,
            crowds > limits.max_shared_share,
            f"{crowds:.0%} of people's page views come from addresses that many seem to share.",
            "They count as people, but their visits run together. Log a cookie or user id and "
            "name it in clients.id_field.",
        ),
        _warning(
            "client_side_navigation",
            missed,
            (missed > limits.max_unlogged_share and unlogged >= MIN_SIGNS)
            or prefetches >= max(views, MIN_SIGNS),
            f"{unlogged:,} pages were open in a browser but never requested, and {prefetches:,} "
            f"were prefetched by a router, beside {views:,} page views.",
            "The site navigates in the browser or a cache answers for it, so the log misses "
            "clicks. Load the CDN's log if there is one. To tell clicks from prefetches, "
            f"{FULLER_FORMAT}.",
        ),
    ]


def _warning(name: str, observed: float, failed: bool, seen: str, advice: str) -> Check:
    return Check(name, "warning", not failed, observed, f"{seen} {advice}" if failed else seen)
