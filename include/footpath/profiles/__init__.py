"""The rebuild profiles stage: clusters of similar visits, and the links to suggest."""

from footpath.results.step import TRAILING_DAYS, Step

PROFILES = Step(
    name="profiles",
    version=1,
    compute="footpath.profiles.step:compute",
    settings=lambda site: (site.profiles, site.pages),
    reads=lambda site: {"visits": TRAILING_DAYS},
    tables=("profiles", "link_models", "suggestions"),
)
