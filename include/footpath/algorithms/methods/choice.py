"""Every method behind one pair of functions, and the choice that `auto` makes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from footpath.algorithms.methods import learned, navigation, referrers, smart_sra, timing
from footpath.algorithms.methods.links import Links, along_links, infer_links
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits

Rule = Callable[[Visits], Reconstruction]

# Methods that need nothing but the visits at hand.
PLAIN: dict[str, Rule] = {
    "referrer": referrers.by_referrers,
    "smart-sra-referrer": smart_sra.by_referrer,
    "duration": timing.by_duration,
    "page-stay": timing.by_page_stay,
}
ON_LINKS = {"smart-sra": smart_sra.by_topology, "navigation": navigation.by_navigation}
REFERRER_METHODS = ("referrer", "smart-sra-referrer")
BLIND_METHODS = ("learned", "smart-sra", "navigation", "duration", "page-stay")
METHODS = ("auto", *REFERRER_METHODS, *BLIND_METHODS)

ENOUGH_COVERAGE = 0.5


@dataclass(frozen=True)
class Model:
    method: str  # Never `auto`, but what it picked.
    link_source: str  # `given`, `referrers`, `transitions` or `none`.
    reads_referrers: bool
    rule: Rule
    counted_links: Links | None = None  # Set if the rule's paths can leave the links.

    def paths(self, visits: Visits) -> Reconstruction:
        """The graph whose walks are the visits' paths."""
        if not self.reads_referrers:
            visits = referrers.without_internal_referrers(visits)
        return self.rule(visits)

    def counted(self, paths: Reconstruction) -> Reconstruction:
        """The part of that graph in which patterns count: no backward move against a link."""
        return paths if self.counted_links is None else along_links(paths, self.counted_links)


def choose(method: str, sample: Visits) -> str:
    """The method that runs: `learned` stands in wherever referrers cannot be followed."""
    if method not in METHODS:
        raise ValueError(f"There is no method {method!r}. Choose one of: {', '.join(METHODS)}.")
    if method in BLIND_METHODS:
        return method
    if not referrers.referrers_usable(sample):
        return "learned"
    if method != "auto":
        return method
    return "referrer" if referrers.referrer_coverage(sample) >= ENOUGH_COVERAGE else "learned"


def fit(method: str, sample: Visits, links: Links | None = None) -> Model:
    """Prepare a method from a sample of the site's visits and, if they are known, its links."""
    method, usable = choose(method, sample), referrers.referrers_usable(sample)
    if method in PLAIN:
        source = "referrers" if method in REFERRER_METHODS else "none"
        return Model(method, source, usable, PLAIN[method])
    source = "given" if links is not None else "referrers" if usable else "transitions"
    if method in ON_LINKS:
        links = infer_links(sample) if links is None else links
        rule = partial(ON_LINKS[method], links=links)
        return Model(method, source, usable, rule, links if method == "navigation" else None)
    habits = learned.learn(
        sample if usable else referrers.without_internal_referrers(sample), links
    )
    return Model(method, source, usable, partial(learned.by_habits, habits=habits))


def reconstruct(model: Model, visits: Visits) -> Reconstruction:
    """The graph in which to count patterns."""
    return model.counted(model.paths(visits))
