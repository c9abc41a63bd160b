"""The accuracy report: how good the paths and the link suggestions are."""

from footpath.results.step import TRAILING_DAYS, Step

ACCURACY = Step(
    name="accuracy",
    version=1,
    compute="footpath.accuracy.step:compute",
    settings=lambda site: (site.sessions, site.hosts, site.pages),
    reads=lambda site: {"visits": TRAILING_DAYS, "profiles": range(-1, 0)},
    reads_links=True,
)

ACCURACY_TREND = Step(
    name="accuracy_trend",
    version=1,
    compute="footpath.accuracy.trend:compute",
    reads=lambda site: {"accuracy": range(-7, 1)},
)
