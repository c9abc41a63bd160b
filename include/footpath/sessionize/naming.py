"""One page, one name. URLs, referrers, link files and queries are all named here."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote, urljoin

import pyarrow as pa
import pyarrow.compute as pc

from footpath.errors import FootpathError
from footpath.settings.pages import template_regex
from footpath.settings.queries import kept_pair
from footpath.settings.site import Site

ORIGIN = r"^[A-Za-z][A-Za-z0-9+.-]*://[^/?#]*"
INDEX = r"/(?i:index\.(?:s?html?|php|aspx?|jsp|cfm)|default\.(?:aspx?|html?))$"
# Where front ends fetch a page's content from: Next.js, Gatsby, Nuxt and SvelteKit.
DATA_ROUTES = (
    r"^/_next/data/[^/]+(?:/index|(/.*))\.json$",
    r"^/page-data(?:/index/|(/.*/))page-data\.json$",
    r"^(/.*)?/(?:_payload|__data)\.json$",
)
DATA_ROUTE = "|".join(DATA_ROUTES)

_origin, _index, _data_route = re.compile(ORIGIN), re.compile(INDEX), re.compile(DATA_ROUTE)
_session_id = re.compile(r";(?:jsessionid|phpsessid|sid)=[^/]*", re.IGNORECASE)
# All that `spelling` may change. Most URLs hold none of it, and never leave Arrow.
_IRREGULAR = rf"^$|^[^/]|[^A-Za-z0-9_~!$&'()*+,=:@./-]|//|/\.|{INDEX}|{DATA_ROUTE}"


class Naming:
    def __init__(self, site: Site) -> None:
        self._kept_pair = re.compile(kept_pair(site.pages))
        self._ignore_case = site.pages.ignore_case
        self._rules = [(self.regex([template]), name) for template, name in site.pages.rewrite]

    def name(self, url: str) -> str:
        """The page's name, from a path or a full URL, whose host is dropped."""
        spelling = self.spelling(url)
        return self.rewrite(pa.array([spelling]))[0].as_py() if self._rules else spelling

    def names(self, urls: pa.Array) -> pa.Array:
        return self.rewrite(self.spell(urls))

    def spell(self, urls: pa.Array) -> pa.Array:
        paths = urls.cast(pa.string()).fill_null("")
        if pc.any(pc.invert(pc.starts_with(paths, "/"))).as_py():
            paths = pc.replace_substring_regex(paths, ORIGIN, "", max_replacements=1)
        irregular = pc.match_substring_regex(
            paths, _IRREGULAR + ("|[A-Z]" if self._ignore_case else "")
        )
        spelled = [self.spelling(url) for url in urls.fill_null("").filter(irregular).to_pylist()]
        return pc.replace_with_mask(paths, irregular, pa.array(spelled, pa.string()))

    def rewrite(self, spellings: pa.Array) -> pa.Array:
        names = spellings
        for regex, name in reversed(self._rules):
            names = pc.if_else(pc.match_substring_regex(spellings, regex), name, names)
        return names

    def regex(self, templates: Iterable[str]) -> str:
        """Matches the spellings that fit any of the templates, whatever other keys they have."""
        return "|".join(map(self._template_regex, templates))

    def spelling(self, url: str) -> str:
        """One spelling for a URL, before rewrite rules join different ones into a page."""
        path, _, query = _origin.sub("", url.strip()).partition("#")[0].partition("?")
        path = _session_id.sub("", _decode(path, "/?#"))
        path = re.sub("//+", "/", f"/{path}")
        if "/." in path:
            path = urljoin("http://host/", path).removeprefix("http://host")
        if route := _data_route.match(path):
            path, query = next(filter(None, route.groups()), "/"), ""
        path = _index.sub("/", path.lower() if self._ignore_case else path)
        kept = self._kept(query) if query else ""
        return f"{path}?{kept}" if kept else path

    def _template_regex(self, template: str) -> str:
        path, _, query = template.partition("?")
        regex = template_regex(self.spelling(path)[path.startswith("*") :])
        if not query:
            return rf"^{regex}(?:\?.*)?$"
        pairs = _spelled_pairs(query.split("&"))
        if dropped := [key for key, _ in pairs if not self._kept_pair.fullmatch(f"{key}=1")]:
            raise FootpathError(
                f"{template} can never match, because the query key {dropped[0]} is not stored. "
                "Add the key to pages.keep_query."
            )
        wanted = (f"(?:.*&)?{template_regex(f'{key}={value}')}" for key, value in pairs)
        return rf"^{regex}\?{'&'.join(wanted)}(?:&.*)?$"

    def _kept(self, query: str) -> str:
        kept = _spelled_pairs(filter(self._kept_pair.fullmatch, query.split("&")))
        return "&".join(f"{key}={value}" for key, value in kept)


def hosts_of(urls: pa.Array) -> pa.Array:
    """Each URL's host in lower case, without login, port or `www.`; empty where it has none."""
    found = pc.extract_regex(urls, r"^[^/:]+://(?:[^/?#]*@)?(?P<host>\[[^\]/]*\]|[^/?#:]*)")
    hosts = pc.struct_field(found, "host").fill_null("").dictionary_encode()
    return pa.array(map(bare_host, hosts.dictionary.to_pylist()), pa.string()).take(hosts.indices)


def bare_host(host: str) -> str:
    """The name that a host shares with its aliases."""
    return host.lower().strip("[]").rstrip(".").removeprefix("www.")


def _spelled_pairs(pairs: Iterable[str]) -> list[tuple[str, str]]:
    split = (pair.replace("+", " ").partition("=") for pair in pairs)
    return sorted({(_decode(key, "&=+#"), _decode(value, "&+#")) for key, _, value in split})


def _decode(text: str, reserved: str) -> str:
    """Undo percent-encoding, except where the character would change the URL or not show."""

    hidden = f'{reserved}% \\"<>'

    def decoded(run: re.Match[str]) -> str:
        characters = unquote(run[0], errors="surrogateescape")
        if characters.isprintable() and set(hidden).isdisjoint(characters):
            return characters
        return "".join(
            character
            if character.isprintable() and character not in hidden
            else quote(character, safe="", errors="surrogateescape")
            for character in characters
        )

    return re.sub(r'(?:%[0-9A-Fa-f]{2})+|[^!-~]+|[%\\"<>]', decoded, text)
