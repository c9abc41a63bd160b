"""What each distinct URL is: a page, an asset, a login form, or bait that only scanners ask for."""

from enum import IntFlag, auto

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.sessionize.naming import DATA_ROUTE, Naming
from footpath.settings.site import Site


class Trait(IntFlag):
    PAGE = auto()
    PAGE_IF_HTML = auto()  # Its name says otherwise, but may be wrong: /wiki/Node.js, /api/intro.
    ROUTED = auto()  # A front end fetches the page's content from here.
    ASSET = auto()  # A page makes the browser load it.
    ICON = auto()  # Browsers ask the site itself for it, even where assets are on a CDN.
    ROBOTS_TXT = auto()
    LOGIN = auto()
    BAIT = auto()


ASSET_TYPES = (
    "css|js|mjs|wasm|png|gif|jpe?g|jfif|svgz?|webp|avif|bmp|xbm|tiff?|woff2?|ttf|otf|eot|swf|axd"
)
FILE_TYPES = (
    "ico|cur|map|json|jsonld|webmanifest|xml|xsl|rss|atom|rdf|txt|csv|tsv|ics|vtt|srt|ya?ml|log"
    "|pdf|ps|eps|rtf|epub|docx?|xlsx?|pptx?|od[tsp]|zip|gz|tgz|bz2|xz|zst|tar|rar|7z|exe|msi|dmg"
    "|pkg|deb|rpm|apk|iso|jar|whl|bin|mp[34g]|mpeg|m4[avs]|m3u8|mpd|ts|mov|avi|wmv|flv|webm|mkv"
    "|og[gv]|wav|au|aiff?|flac|aac|sql|bak|env|ini|ashx|asmx|svc"
)
API = r"^/(?:api|rest|ajax|graphql)(?:[/?]|$)"
FEED = r"/(?:feed|rss2?|atom)(?:/(?:rss2?|atom|rdf))?/?(?:\?|$)"
SUBJECT = r"/(?:wiki|tags?|topics?|category)/[^/]+/?$"  # /wiki/Atom is no feed.
NOT_PAGES = (
    rf"^[^?]*\.(?:{FILE_TYPES})(?:\?|$)",
    r"[?&](?:feed|rest_route)=",
    r"^/(?:_?(?:healthz?|health[-_]?check|heartbeat)|livez|readyz|ping|up|metrics)/?(?:\?|$)",
    r"^/(?:health/(?:live|ready|check)\w*|server-status|(?:nginx|stub)_status)/?(?:\?|$)",
    r"^/(?:\.well-known|_next|_nuxt|_vercel|cdn-cgi|actuator|socket\.io|sockjs|signalr)/",
    r"/wp-(?:json|content|includes)(?:/|$)",
    r"/(?:wp-cron|cron|xmlrpc|admin-ajax|load-scripts|load-styles|api|load)\.php",
)
PATTERNS = {
    Trait.ASSET: rf"^[^?]*\.(?:{ASSET_TYPES})(?:\?|$)|^/_next/image",
    Trait.ICON: r"/(?:favicon|apple-touch-icon|android-chrome)[^/]*$",
    Trait.ROBOTS_TXT: r"^/robots\.txt$",
    Trait.LOGIN: r"[/=_-](?:log[-_]?[io]n|sign[-_]?in|xmlrpc|sso|authorize|sessions?/new)\b",
    Trait.BAIT: r"/\.(?:env|git|aws|ssh|svn)\b|/(?:wp-(?:login|config|admin)|xmlrpc|phpmyadmin"
    r"|phpinfo|phpunit|etc/passwd)\b",
}


def traits_of(site: Site, urls: pa.Array, spellings: pa.Array) -> np.ndarray:
    """Each URL's traits, as bits."""
    lower = pc.ascii_lower(spellings)
    found = {trait: matches(lower, pattern) for trait, pattern in PATTERNS.items()}
    included, excluded = (
        fitting(site, spellings, templates)
        for templates in (site.pages.include, site.pages.exclude)
    )
    other = matches(lower, "|".join(NOT_PAGES)) | found[Trait.ICON]
    other |= matches(lower, FEED) & ~matches(lower, SUBJECT)
    api = matches(lower, API) & ~matches(lower, r"\.html?$")
    found[Trait.PAGE] = (included | ~(other | api | found[Trait.ASSET])) & ~excluded
    found[Trait.PAGE_IF_HTML] = (api | matches(lower, r"\.js$")) & ~(other | excluded)
    found[Trait.ASSET] &= ~(found[Trait.ICON] | included)
    found[Trait.ROUTED] = matches(urls, DATA_ROUTE.replace("$", r"(?:\?|$)"))
    traits = np.zeros(len(urls), np.uint8)
    for trait, holds in found.items():
        traits[holds] |= trait.value
    return traits


def fitting(site: Site, spellings: pa.Array, templates: tuple[str, ...]) -> np.ndarray:
    if not templates:
        return np.zeros(len(spellings), bool)
    return matches(spellings, Naming(site).regex(templates))


def matches(texts: pa.Array, regex: str) -> np.ndarray:
    return pc.match_substring_regex(texts, regex).to_numpy(zero_copy_only=False)
