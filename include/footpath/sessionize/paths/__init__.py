"""Reconstructs the paths within a day's visits."""

from footpath.results.step import TRAILING_DAYS, Step

PATHS = Step(
    name="paths",
    version=1,
    compute="footpath.sessionize.paths.step:compute",
    settings=lambda site: (site.sessions, site.hosts, site.pages),
    reads=lambda site: {"visits": TRAILING_DAYS},
    reads_links=True,
    tables=("paths", "reconstructions"),
    personal=("paths", "graph"),
)
