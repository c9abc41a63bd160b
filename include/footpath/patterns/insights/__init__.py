"""Counts per day what analysts' queries need from the paths."""

from footpath.results.step import SAME_DAY, Step

INSIGHTS = Step(
    name="insights",
    version=1,
    compute="footpath.patterns.insights.step:compute",
    settings=lambda site: site.insights,
    reads=lambda site: {"paths": SAME_DAY},
)
