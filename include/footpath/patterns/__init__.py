"""The mine patterns stage: frequent paths for each window of days."""

from footpath.results.step import Step

PATTERNS = Step(
    name="patterns",
    version=1,
    compute="footpath.patterns.step:compute",
    settings=lambda site: site.patterns,
    reads=lambda site: {"paths": range(1 - max(site.patterns.windows), 1)},
    tables=("patterns", "pattern_windows"),
    in_order=True,
)
