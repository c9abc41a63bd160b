"""Which pages may be suggested. Suggestions are public, so doubt counts against a page."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

import numpy as np

from footpath.algorithms.hashing import text_ids
from footpath.results.job import Job
from footpath.sessionize.naming import Naming
from footpath.settings.pages import template_regex
from footpath.settings.site import Site
from footpath.warehouse.connection import query

# What a page does when it is opened. Words are matched with one space between them.
ACTION = (
    r"(?:log|sign) ?(?:me )?(?:out|off)|unsubscribe|unsub|opt ?out|delete|^del$|remove|destroy"
    r"|trash|cancel|deactivate|disable|revoke|purge|reset|confirm|verify|activate|approve|reject"
    r"|(?:up|down)?vote|unfollow|toggle|add ?to ?(?:cart|basket|wishlist)"
    r"|(?:clear|empty) ?(?:cart|basket)|close ?account"
    r"|abmelden|deconnexion|déconnexion|desinscription|supprimer|cerrar sesion|eliminar"
)
ACTS = re.compile(rf"\b(?:{ACTION})\b")
CHANGES_CART = re.compile(
    r"\b(?:cart|basket)[/_-](?:add|update|change|clear|empty)\b", re.IGNORECASE
)
RUN_TOGETHER = re.compile(r"(?<!b)(?<!cata)(?<!dia)logout|signout|unsubscribe|^delete(?!d)")
# Longer segments are titles, such as how-to-delete-a-file, unless they start with the action.
MOST_WORDS = 3
PRIVATE = re.compile(
    r"/(?:wp-admin|admin|administrator|(?:my-?)?accounts?|(?:wp-)?log-?in|sign-?in|oauth2?|sso)"
    r"(?:\.\w+)?(?:[/?]|$)",
    re.IGNORECASE,
)
# Anything but one leading slash, a backslash (browsers read it as a slash), or a URL within.
LEAVES = re.compile(r"^(?!/)|^//|[\\\x00-\x20]|https?:|=//", re.IGNORECASE)
NOTHING = "(?!)"

# Scanners are turned away from public pages too, so a few refusals prove nothing. At the home
# page, which is no secret, there may be any number.
OPEN_PAGES = """
    SELECT page FROM daily_pages
    WHERE site_id = :site_id AND day = ANY (:days) AND page = ANY (CAST(:pages AS bigint[]))
    GROUP BY page
    HAVING 2 * sum(login_views) <= sum(views)
       AND NOT (array_agg(is_failing ORDER BY day DESC))[1]
       AND (page = :home OR (
           20 * sum(denied) <= sum(views)
           AND 4 * sum(redirects) <= sum(views)
           AND (array_agg(denied + redirects <= views ORDER BY day DESC))[1]
       ))
"""


def safe_by_answers(job: Job, page_ids: np.ndarray) -> np.ndarray:
    """False for pages that need a login, and for those that failed when last asked for."""
    rows = query(
        job.db,
        OPEN_PAGES,
        site_id=job.site_id,
        days=list(job.days("visits")),
        pages=page_ids.tolist(),
        home=int(text_ids(["/"])[0]),
    )
    return np.isin(page_ids, [row.page for row in rows])


def safe_by_name(site: Site, urls: Sequence[str]) -> np.ndarray:
    """False for pages that act, are private, leave the site, are no URL, or are excluded."""
    excluded = re.compile(Naming(site).regex(site.profiles.exclude) or NOTHING)
    groups = {name for template, name in site.pages.rewrite if _names_a_group(template, name)}
    return np.array(
        [not (url in groups or excluded.search(url) or _looks_unsafe(url)) for url in urls], bool
    )


def _names_a_group(template: str, name: str) -> bool:
    """Whether a rewrite rule's name, like /product/:id, may be no address that opens."""
    if _has_wildcard(name):
        return True
    return _has_wildcard(template) and not re.fullmatch(template_regex(template), name)


def _has_wildcard(template: str) -> bool:
    return bool(re.search(r"\*|[/=]:\w", template))


def _looks_unsafe(url: str) -> bool:
    plain = unquote(url)
    leaves = LEAVES.search(url) or LEAVES.search(plain.replace(" ", ""))
    acts = CHANGES_CART.search(plain) or any(map(_acts, re.split("[/?&=;]", plain)))
    return bool(leaves or acts or PRIVATE.search(plain))


def _acts(segment: str) -> bool:
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\.(?:php|aspx?|jsp|s?html?)$", "", segment)
    )
    words = re.findall(r"[^\W\d_]+", spaced.lower())
    phrase = " ".join(words)
    if len(words) > MOST_WORDS:
        return bool(ACTS.match(phrase))
    return bool(ACTS.search(phrase) or RUN_TOGETHER.search(phrase))
