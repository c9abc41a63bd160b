"""What each visitor did, as far as it tells a robot from a person."""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.cutting.codes import first_in_group, seen_before
from footpath.algorithms.requests import GET, METHODS, Flag
from footpath.sessionize.visits.agents import HIDDEN, UNKNOWN, Robot, identify, vouched_for
from footpath.sessionize.visits.coding import Names, Slice
from footpath.sessionize.visits.urls import Trait, matches
from footpath.sessionize.visits.views import Views, flagged
from footpath.settings.robots import Robots

POST = METHODS.index("POST")
PACE_VIEWS, PACE_SECONDS = 30, 60
READING_SECONDS = 5
LOADS_PER_SIGN = 10
DISGUISED = Robot(UNKNOWN, UNKNOWN, UNKNOWN)


@dataclass(frozen=True)
class Claims:
    """Per visitor: what its agent says."""

    robots: list[Robot]  # The first is DISGUISED.
    robot: np.ndarray  # An index into robots.
    vouched: np.ndarray
    given: np.ndarray
    hidden: np.ndarray  # By a CDN.

    @classmethod
    def of(cls, settings: Robots, part: Slice) -> "Claims":
        agents, codes = part.agents
        numbers = {DISGUISED: 0}
        named = [
            numbers.setdefault(robot or DISGUISED, len(numbers))
            for robot in identify(agents, settings)
        ]
        hidden = matches(agents, f"^{HIDDEN}$")
        given = ~(hidden | matches(agents, "^$"))
        columns = (np.array(named, np.int32), vouched_for(agents, settings), given, hidden)
        return cls(list(numbers), *(column[codes] for column in columns))


@dataclass(frozen=True)
class Conduct:
    """Per visitor: counts of its requests over the step's whole span."""

    agent: Claims
    with_agent_field: np.ndarray
    with_referrer: np.ndarray
    from_self: np.ndarray
    loads: np.ndarray  # Of pages, reloads included.
    pages: np.ndarray  # Distinct ones.
    followed: np.ndarray  # Links on pages that it had loaded, after time to read.
    hurried: np.ndarray  # Loads that begin PACE_VIEWS within PACE_SECONDS.
    assets: np.ndarray
    browser_signs: np.ndarray  # Icons, prefetches, and pages that it had in its cache.
    robots_txt: np.ndarray
    missing: np.ndarray
    denied: np.ndarray
    bait: np.ndarray
    login_loads: np.ndarray
    login_posts: np.ndarray

    @classmethod
    def of(cls, settings: Robots, part: Slice, names: Names, views: Views) -> "Conduct":
        requests, status, loads = part.requests, part.requests.status, views.loads
        visitors, times, urls = (a.take(loads) for a in (part.visitors, requests.at, names.urls))
        referred, at_login = names.sources >= 0, names.have(Trait.LOGIN)
        embedded = flagged(requests, Flag.NOT_DOCUMENT) & names.have(Trait.PAGE) & referred
        asked = ~(views.prefetched | names.have(Trait.ASSET | Trait.ICON))
        signs = names.have(Trait.ICON) | views.routed | views.prefetched
        rows = {
            "with_agent_field": flagged(requests, Flag.AGENT_LOGGED),
            "with_referrer": referred,
            "from_self": flagged(requests, Flag.FROM_SELF),
            "loads": loads,
            "pages": loads[first_in_group(visitors, urls)],
            "followed": loads[_followed(visitors, times, urls, names.sources.take(views.referred))],
            "hurried": loads[_hurried(visitors, times)],
            "assets": (names.have(Trait.ASSET) | embedded) & (status < 400),
            "browser_signs": signs | views.for_page & (status == 304),
            "robots_txt": names.have(Trait.ROBOTS_TXT) & (requests.method == GET),
            "missing": asked & (status == 404),
            "denied": asked & (status == 403),
            "bait": names.have(Trait.BAIT) & (status >= 400) & ~referred,
            "login_loads": loads[at_login.take(loads)],
            "login_posts": at_login & (requests.method == POST),
        }
        counts = {
            name: np.bincount(part.visitors[chosen], minlength=len(part.visitor_ids)).astype("i4")
            for name, chosen in rows.items()
        }
        return cls(Claims.of(settings, part), **counts)

    @property
    def acts_as_browser(self) -> np.ndarray:
        """A crawler that comes upon one image in a hundred pages does not."""
        signs = self.assets + self.browser_signs
        return (signs > 0) & ((signs + self.followed) * LOADS_PER_SIGN >= self.loads)

    @property
    def is_crowd(self) -> np.ndarray:
        """Many browsers behind one address: they open the same pages again and again."""
        return self.acts_as_browser & (self.loads >= PACE_VIEWS) & (self.loads >= 2 * self.pages)

    @property
    def lacks_agent(self) -> np.ndarray:
        return ~self.agent.given & (self.with_agent_field > 0)


def _followed(
    visitors: np.ndarray, times: np.ndarray, urls: np.ndarray, sources: np.ndarray
) -> np.ndarray:
    paused = np.diff(times, prepend=0) >= READING_SECONDS
    return seen_before(visitors, urls, sources) & (sources != urls) & paused


def _hurried(visitors: np.ndarray, times: np.ndarray) -> np.ndarray:
    first, last = slice(1 - PACE_VIEWS), slice(PACE_VIEWS - 1, None)
    quick = times[last] - times[first] <= PACE_SECONDS
    return np.flatnonzero(quick & (visitors[last] == visitors[first]))
