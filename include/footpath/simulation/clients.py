"""The addresses and user agents of simulated people and robots, fixed by their numbers."""

from functools import cache

import numpy as np
import pyarrow as pa

from footpath.algorithms.hashing import mix

_WINDOWS = "Windows NT 10.0; Win64; x64"
_MAC = "Macintosh; Intel Mac OS X 10_15_7"
_CHROME = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{version}.0.0.0"
_SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.{minor}"
_BROWSER_SHARES = {
    f"({_WINDOWS}) {_CHROME} Safari/537.36": 28,
    f"(Linux; Android 10; K) {_CHROME} Mobile Safari/537.36": 20,
    f"(Linux; Android 14; SM-A{{model}}B) {_CHROME} Mobile Safari/537.36": 6,
    f"(iPhone; CPU iPhone OS 18_{{minor}} like Mac OS X) {_SAFARI} Mobile/15E148 Safari/604.1": 20,
    f"({_MAC}) {_CHROME} Safari/537.36": 8,
    f"({_MAC}) {_SAFARI} Safari/605.1.15": 6,
    f"({_WINDOWS}) {_CHROME} Safari/537.36 Edg/{{version}}.0.{{model}}.0": 7,
    f"({_WINDOWS}; rv:{{version}}.0) Gecko/20100101 Firefox/{{version}}.0": 4,
    "(X11; Linux x86_64; rv:{version}.0) Gecko/20100101 Firefox/{version}.0": 1,
}
_RELEASES = 400
_BROWSERS = [
    "Mozilla/5.0 " + form.format(version=150 - age % 24, minor=6 - age % 7, model=900 - age)
    for form in _BROWSER_SHARES
    for age in range(_RELEASES)
]
_ROBOTS = [
    "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
    "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)",
    "Mozilla/5.0 (compatible; AhrefsBot/7.0; +http://ahrefs.com/robot/)",
    "Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots)",
    "python-requests/2.32.3",
]
AGENTS = _BROWSERS + _ROBOTS

# An address is two 16-bit halves, each written from a table. The first half's top byte picks a
# public IPv4 network or, from IPV6_FROM up, the IPv6 documentation network.
_HALF = 1 << 16
_NETWORKS = [*range(11, 100), *range(101, 127), *range(128, 169), *range(173, 192)]
IPV6_FROM = 224


def people(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Addresses, and codes into AGENTS. A few recent browsers have most of the people."""
    shares = np.outer(list(_BROWSER_SHARES.values()), 1 / np.arange(1, _RELEASES + 1)).cumsum()
    dice = mix(numbers, numbers) % 2**32 / 2**32
    return mix(numbers) % 2**32, np.searchsorted(shares, dice * shares[-1])


def robots(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Addresses, and codes into AGENTS."""
    return mix(-1 - numbers) % 2**32, len(_BROWSERS) + numbers % len(_ROBOTS)


def address_halves(addresses: np.ndarray) -> tuple[pa.Array, pa.Array]:
    """Two texts that, joined, spell each address."""
    firsts, seconds = _half_texts()
    first, second = np.divmod(addresses, _HALF)
    return firsts.take(first), seconds.take(second + _HALF * (first >> 8 >= IPV6_FROM))


@cache
def _half_texts() -> tuple[pa.Array, pa.Array]:
    halves = range(_HALF)
    firsts = [
        f"2001:db8:{half:x}:"
        if half >> 8 >= IPV6_FROM
        else f"{_NETWORKS[(half >> 8) % len(_NETWORKS)]}.{half & 255}."
        for half in halves
    ]
    seconds = [f"{half >> 8}.{half & 255}" for half in halves] + [f"{half:x}::1" for half in halves]
    return pa.array(firsts), pa.array(seconds)
