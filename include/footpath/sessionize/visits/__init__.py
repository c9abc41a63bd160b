"""Cuts a day's requests into visits, and tells people from robots."""

from datetime import timedelta

from footpath.results.step import Step

VISITS = Step(
    name="visits",
    version=1,
    compute="footpath.sessionize.visits.step:compute",
    settings=lambda site: (site.hosts, site.pages, site.robots, site.goals),
    requests=lambda site, day: [(site.moment(day) - 3600, site.moment(day + timedelta(1), 4))],
    tables=("visits",),
    personal=("visits", "sample"),
)
