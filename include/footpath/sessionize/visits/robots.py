"""The rules that make a visitor a robot, and the habits of a site that some of them rest on."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from footpath.sessionize.visits.conduct import Conduct
from footpath.settings.robots import Robots

REASONS = (
    None,
    "user agent",
    "read robots.txt",
    "hammered a login page",
    "probed for missing pages",
    "machine's pace",
    "the server itself",
    "no user agent",
    "loaded no assets",
    "followed no links",
)
PERSON = 0
MANY_TRIES = 10
SEVERAL_VISITORS = 5
MANY_ASSETS = 30
MANY_PAGES = 50


def reasons(settings: Robots, conduct: Conduct, habits: Mapping[str, int]) -> np.ndarray:
    """Each visitor's first reason to be a robot, as an index into REASONS."""
    holds = _on_any_site(settings, conduct)
    if settings.behaviour:
        holds += _on_this_site(settings, conduct, habits)
    first = np.select(holds, range(PERSON + 1, len(holds) + 1), PERSON)
    return np.where(conduct.agent.vouched, PERSON, first)


def plausible(settings: Robots, conduct: Conduct) -> np.ndarray:
    """The visitors from whom a site's habits are learnt."""
    return (conduct.loads > 0) & ~np.any(_on_any_site(settings, conduct), axis=0)


def habits_of(conduct: Conduct, plausible: np.ndarray) -> Counter[str]:
    """Only visitors with several pages speak against assets, so a fleet of any size cannot."""
    browsers = plausible & conduct.agent.given & (conduct.denied == 0)
    loading, bare = browsers & (conduct.assets > 0), browsers & (conduct.assets == 0)
    amounts = {
        "from_self": plausible & (conduct.from_self > 0),
        "outside": plausible & (conduct.from_self == 0),
        "with_agent": plausible & conduct.agent.given,
        "without_agent": plausible & conduct.lacks_agent & (conduct.pages > 1),
        "with_assets": loading,
        # The site's editors load assets that its readers may get from a CDN.
        "assets": conduct.assets[loading & (conduct.login_loads == 0)],
        "with_referrers": loading & (conduct.with_referrer > 0),
        "follow_with_assets": loading & (conduct.followed > 0),
        "follow_bare": bare & (conduct.followed > 0),
        "browse_with_assets": loading & (conduct.pages > 1),
        "browse_bare": bare & (conduct.pages > 1),
    }
    return Counter({name: int(amount.sum()) for name, amount in amounts.items()})


def _on_any_site(settings: Robots, conduct: Conduct) -> list[np.ndarray]:
    named = conduct.agent.robot > 0
    if not settings.behaviour:
        return [named]
    alone, loads, bait = ~conduct.is_crowd, conduct.loads, conduct.bait
    posts, misses = conduct.login_posts, np.maximum(conduct.missing, 4 * bait)
    return [
        named,
        (conduct.robots_txt > 0) & alone,
        (posts >= MANY_TRIES) & (posts > 2 * (loads - conduct.login_loads)),
        (misses >= MANY_TRIES) & (misses > loads) | (2 * bait > loads) & (conduct.assets == 0),
        (conduct.hurried > 0) & alone,
    ]


def _on_this_site(
    settings: Robots, conduct: Conduct, habits: Mapping[str, int]
) -> list[np.ndarray]:
    """Each of these marks a robot only where the site's other visitors differ."""
    # Where most are the server itself, a proxy on the same machine hides the clients.
    few_inside = habits["outside"] >= SEVERAL_VISITORS * habits["from_self"]
    agents_usual = habits["with_agent"] > habits["without_agent"]
    links_usual = habits["follow_with_assets"] + habits["follow_bare"] >= SEVERAL_VISITORS
    # Where many people come back with every asset cached, following links has to do.
    cached = habits["follow_bare"] >= SEVERAL_VISITORS + habits["follow_with_assets"] / 10
    bare = ~conduct.acts_as_browser
    assetless = bare & conduct.agent.given & ~((conduct.followed > 0) & cached)
    roams = (conduct.pages >= MANY_PAGES) & (3 * conduct.pages >= conduct.loads)
    return [
        (conduct.from_self > 0) & few_inside,
        conduct.lacks_agent & (bare | conduct.agent.hidden) & agents_usual,
        assetless & _assets_usual(settings, habits),
        roams & (conduct.with_referrer == 0) & links_usual,
    ]


def _assets_usual(settings: Robots, habits: Mapping[str, int]) -> bool:
    if settings.expect_assets is not None:
        return settings.expect_assets
    # Following links is the surer sign of a person, where the log shows it.
    sign = "follow" if habits["with_referrers"] else "browse"
    loading, bare = habits[f"{sign}_with_assets"], habits[f"{sign}_bare"]
    if habits["with_assets"] >= SEVERAL_VISITORS:
        return bare < loading / 2 + SEVERAL_VISITORS
    return habits["assets"] >= MANY_ASSETS and bare <= loading
