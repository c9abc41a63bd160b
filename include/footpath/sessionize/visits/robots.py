"""Tells robots from people by what each visitor did in the day."""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.cutting.codes import first_in_group
from footpath.algorithms.requests import GET, METHODS, Flag
from footpath.sessionize.visits.agents import HIDDEN, UNKNOWN, Robot, identify, vouched_for
from footpath.sessionize.visits.coding import Names, Slice
from footpath.sessionize.visits.urls import Trait, matches
from footpath.sessionize.visits.views import Views, flagged
from footpath.settings.robots import Robots

POST = METHODS.index("POST")
PACE_VIEWS, PACE_SECONDS = 30, 60
MANY_TRIES = 10

REASONS = (
    None,
    "user agent",
    "read robots.txt",
    "hammered a login page",
    "probed for missing pages",
    "machine's pace",
    "no user agent",
    "loaded no assets",
)
PERSON, AGENT, *_ = range(len(REASONS))
DISGUISED = Robot(UNKNOWN, UNKNOWN, UNKNOWN)


@dataclass(frozen=True)
class Conduct:
    """Per visitor, over the step's whole span of requests."""

    robots: list[Robot]  # The first is DISGUISED.
    robot: np.ndarray  # The one that its agent names, as an index into robots, or 0.
    vouched: np.ndarray
    has_agent: np.ndarray
    lacks_agent: np.ndarray  # The log has a field for it, which is empty.
    loads: np.ndarray
    pages: np.ndarray  # Distinct ones.
    loads_assets: np.ndarray
    acts_as_browser: np.ndarray  # It loads assets or icons, or it prefetches.
    reads_robots_txt: np.ndarray
    hammers: np.ndarray
    probes: np.ndarray
    hurries: np.ndarray

    @classmethod
    def of(cls, settings: Robots, part: Slice, names: Names, views: Views) -> "Conduct":
        requests, status, agents = part.requests, part.requests.status, part.agents
        visitors = part.visitors.take(views.loads)

        def count(rows: np.ndarray) -> np.ndarray:
            return np.bincount(part.visitors[rows], minlength=len(part.visitor_ids))

        embedded = flagged(requests, Flag.NOT_DOCUMENT) & names.have(Trait.PAGE)
        assets = count((names.have(Trait.ASSET) | embedded & (names.sources >= 0)) & (status < 400))
        signs = count(names.have(Trait.ICON) | views.prefetched | flagged(requests, Flag.ROUTER))
        loads, at_login = count(views.loads), names.have(Trait.LOGIN)
        missing = (status == 404) & ~views.prefetched & ~names.have(Trait.ASSET | Trait.ICON)
        bait = count(names.have(Trait.BAIT) & (status >= 400) & (names.sources < 0))
        logins = count(at_login & (requests.method == POST))
        elsewhere = loads - count(views.loads[at_login[views.loads]])
        robots, robot = _numbered(identify(agents.distinct, settings))
        empty = matches(agents.distinct, "^$")[agents.codes]
        return cls(
            robots=robots,
            robot=robot[agents.codes],
            vouched=vouched_for(agents.distinct, settings)[agents.codes],
            has_agent=~empty & ~matches(agents.distinct, f"^{HIDDEN}$")[agents.codes],
            lacks_agent=empty
            & (count(empty[part.visitors] & flagged(requests, Flag.AGENT_LOGGED)) > 0),
            loads=loads,
            pages=count(views.loads[first_in_group(visitors, names.urls.take(views.loads))]),
            loads_assets=assets > 0,
            acts_as_browser=assets + signs > 0,
            reads_robots_txt=count(names.have(Trait.ROBOTS_TXT) & (requests.method == GET)) > 0,
            hammers=(logins >= MANY_TRIES) & (logins > 2 * elsewhere),
            probes=(np.maximum(count(missing), bait * 4) > np.maximum(MANY_TRIES - 1, loads))
            | ((bait > 0) & (assets == 0) & (loads <= 2 * bait)),
            hurries=count(views.loads[_too_fast(visitors, requests.at.take(views.loads))]) > 0,
        )

    @property
    def is_crowd(self) -> np.ndarray:
        """Many browsers behind one address: they open the same pages again and again."""
        return self.acts_as_browser & (self.loads >= PACE_VIEWS) & (self.loads >= 2 * self.pages)

    def evidence(self, settings: Robots) -> list[np.ndarray]:
        """For the first of the REASONS: those that hold whatever the site is like."""
        alone = ~self.is_crowd
        behaviour = [self.reads_robots_txt & alone, self.hammers, self.probes, self.hurries & alone]
        return [self.robot > 0, *(holds & settings.behaviour for holds in behaviour)]

    def reasons(self, settings: Robots, agents_usual: bool, assets_usual: bool) -> np.ndarray:
        """Each visitor's first reason to be a robot, as an index into REASONS."""
        bare = ~self.acts_as_browser & settings.behaviour
        holds = [
            *self.evidence(settings),
            bare & self.lacks_agent & agents_usual,
            bare & assets_usual,
        ]
        return np.where(self.vouched, PERSON, np.select(holds, range(AGENT, len(REASONS)), PERSON))


def _numbered(named: list[Robot | None]) -> tuple[list[Robot], np.ndarray]:
    numbers = {DISGUISED: 0}
    codes = [numbers.setdefault(robot or DISGUISED, len(numbers)) for robot in named]
    return list(numbers), np.array(codes, np.int32)


def _too_fast(visitors: np.ndarray, times: np.ndarray) -> np.ndarray:
    """The loads that begin PACE_VIEWS of one visitor's within PACE_SECONDS."""
    first, last = slice(1 - PACE_VIEWS), slice(PACE_VIEWS - 1, None)
    quick = times[last] - times[first] <= PACE_SECONDS
    return np.flatnonzero(quick & (visitors[last] == visitors[first]))
