"""The accuracy report: how right the paths and the link suggestions are, and whether that fell."""

from footpath.results.step import TRAILING_DAYS, Step

ACCURACY = Step(
    "accuracy",
    version=1,
    compute="footpath.accuracy.report:compute",
    settings=lambda site: site.pages,
    reads=lambda site: {"visits": TRAILING_DAYS, "paths": TRAILING_DAYS, "profiles": range(-1, 0)},
    reads_links=True,
    tables=("accuracy",),
)
ACCURACY_TREND = Step(
    "accuracy_trend",
    version=1,
    compute="footpath.accuracy.trend:compute",
    reads=lambda site: {"accuracy": range(-14, 1)},
)
