"""Recognises robots by their user agent, with the list of the crawler-user-agents project."""

import json
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import numpy as np
import pyarrow as pa
from ahocorasick_rs import AhoCorasick, MatchKind

from footpath.sessionize.naming import bare_host
from footpath.sessionize.visits.urls import matches
from footpath.settings.robots import Robots


class Robot(NamedTuple):
    name: str
    operator: str
    purpose: str


UNKNOWN = "unknown"
PURPOSES = {  # By the list's tags. The first that a robot has decides.
    "ai-crawler": "AI training",
    "search-engine": "search",
    "monitoring": "monitoring",
    "seo": "SEO",
    "scanner": "scanning",
    "advertising": "advertising",
    "social-preview": "link preview",
    "feed-reader": "feed reading",
    "archiver": "archiving",
    "academic": "research",
    "http-library": "script",
    "browser-automation": "script",
}
OPERATORS = {  # Companies that run several robots. Others go by the host of their home page.
    "Google": r"google|gemini",
    "Microsoft": r"^(bing|msn|adidx|microsoft|azure|skype)",
    "OpenAI": r"gptbot|chatgpt|^oai-",
    "Anthropic": r"claude|anthropic",
    "Meta": r"^(facebo|meta-|whatsapp)",
    "Amazon": r"^(amazon|amzn)",
    "Apple": r"^applebot",
    "Perplexity": r"perplexity",
    "ByteDance": r"^(bytespider|tiktok|toutiao)",
    "Common Crawl": r"^ccbot",
    "Yandex": r"yandex",
    "Baidu": r"baidu",
    "DuckDuckGo": r"^duck",
    "Yahoo": r"yahoo|^slurp",
}
# Sites that describe robots, and that the list gives where a robot has no home page.
DIRECTORIES = r"knownagents|darkvisitors|datadome|useragent|udger|stackoverflow|github|wikipedia"
# Robots that the list lacks, tried in this order. The first group is the name.
UNLISTED = (
    (r"(internal dummy connection|^WordPress|^W3 Total Cache|^WP Rocket)", "the site itself"),
    (
        r"^(kube-probe|ELB-HealthChecker|GoogleHC|Envoy/HC|Consul Health|Amazon-Route53)",
        "monitoring",
    ),
    (r"^(Java|Python|PHP|Ruby|Guzzle|PycURL|Dart|Deno|undici|node|PostmanRuntime)\b", "script"),
    (r"(?i)([\w.-]*(?:bot\b|crawler|spider|scraper))", UNKNOWN),
    (r"(?:[(;] ?\+?| \+)https?://(?:www\.)?([\w.-]{1,60})", UNKNOWN),
)
# Parts of people's agents in which a robot's name can appear: a phone's model (CUBOT, Wiko Fever,
# HTC Butterfly), and browsers made by companies that also crawl.
_innocent = re.compile(
    r"(?<=Android)[ \d.]*; (?![^)]*compatible)[^)]*"
    r"|MetaIAB.*|Sogou(?:Mobile|MSE|Search)\S*|Viber/\S*$|(?i:cubot)"
)
# CloudFront puts this in place of everyone's agent, unless it is told to forward the header.
HIDDEN = "Amazon CloudFront"
SHORT_NAME = 6


def identify(agents: pa.Array, settings: Robots) -> list[Robot | None]:
    """The robot that each agent names, if any."""
    patterns, unlisted = _regexes(), "|".join(f"(?:{regex})" for regex, _ in UNLISTED)
    # One pass in Arrow spares nearly every browser the regular expressions.
    suspect = matches(agents, "|".join([*patterns, unlisted]))
    return [
        _by_setting(agent, settings) or _by_name(agent[:500], may_match)
        for agent, may_match in zip(agents.to_pylist(), suspect.tolist(), strict=True)
    ]


def vouched_for(agents: pa.Array, settings: Robots) -> np.ndarray:
    """Which agents the site says are people's."""
    texts = [text.lower() for text in settings.people]
    if not texts:
        return np.zeros(len(agents), bool)
    return np.array([any(t in agent.lower() for t in texts) for agent in agents.to_pylist()], bool)


def _by_setting(agent: str, settings: Robots) -> Robot | None:
    named = (text for text in settings.agents if text.lower() in agent.lower())
    return next((Robot(text, UNKNOWN, UNKNOWN) for text in named), None)


@lru_cache(maxsize=1 << 15)
def _by_name(agent: str, may_match: bool) -> Robot | None:
    if agent == HIDDEN:
        return None
    agent = _innocent.sub("", agent)
    if own := may_match and re.search(UNLISTED[0][0], agent):
        return Robot(own[1], UNKNOWN, UNLISTED[0][1])
    searcher, entries = _literals()
    for number, _, _ in searcher.find_matches_as_indexes(agent.lower()):
        text, entry = entries[number]
        # A short name needs its case to stand out: NING/ is a robot, Lightning/ is not.
        if len(text) > SHORT_NAME or text in agent:
            return _listed(text, entry)
    if not may_match:
        return None
    for regex, entry in _regexes().items():
        if match := re.search(regex, agent):
            return _listed(match[0], entry)
    for regex, purpose in UNLISTED:
        if match := re.search(regex, agent):
            return Robot(match[1][:60], UNKNOWN, purpose)
    return None


def _listed(matched: str, entry: dict[str, Any]) -> Robot:
    name = matched.strip(" /;()-")[:60]
    home = bare_host(urlsplit(entry.get("url", "")).hostname or "")
    known = (operator for operator, regex in OPERATORS.items() if re.search(regex, name.lower()))
    operator = next(known, home if home and not re.search(DIRECTORIES, home) else name)
    purpose = next((PURPOSES[tag] for tag in PURPOSES if tag in entry["tags"]), UNKNOWN)
    if purpose == "AI training" and re.search("User$|Assist|fetcher|Research|Notebook", name):
        purpose = "AI assistant"
    elif purpose == "AI training" and ("search-engine" in entry["tags"] or "Search" in name):
        purpose = "search"
    return Robot(name, operator, purpose)


@cache
def _entries() -> list[dict[str, Any]]:
    # The package's own module would read this in the locale's encoding.
    package: Any = find_spec("crawleruseragents")
    return json.loads(Path(package.origin).with_name("crawler-user-agents.json").read_bytes())


@cache
def _regexes() -> dict[str, dict[str, Any]]:
    """The few entries of the list that are more than plain text."""
    return {
        entry["pattern"]: entry
        for entry in _entries()
        if re.search(r"\\\w|[][^$|()*+?{.]", re.sub(r"\\\W", "", entry["pattern"]))
    }


@cache
def _literals() -> tuple[AhoCorasick, list[tuple[str, dict[str, Any]]]]:
    """All others, searched for at once: as one regular expression they are 100 times slower."""
    entries = [entry for entry in _entries() if entry["pattern"] not in _regexes()]
    texts = [re.sub(r"\\(.)", r"\1", entry["pattern"]) for entry in entries]
    searcher = AhoCorasick([text.lower() for text in texts], MatchKind.LeftmostLongest)
    return searcher, list(zip(texts, entries, strict=True))
