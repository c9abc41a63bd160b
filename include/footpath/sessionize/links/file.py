"""Reads a links file, as people type it and as site crawlers export it."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from urllib.parse import urlsplit

import fsspec

from footpath.errors import FootpathError
from footpath.sessionize.links.graph import LinkGraph
from footpath.sessionize.links.layout import URL, Layout, LayoutError, find_layout, rows
from footpath.sessionize.naming import Naming, bare_host
from footpath.settings.site import Site

LINES_FOR_LAYOUT = 500
# Crawlers list these beside hyperlinks, but no visitor can click them.
NOT_CLICKED = re.compile(
    r"canonical|hreflang|rel (next|prev)|amphtml|alternate|sitemap|frame|css|script|font", re.I
)
NO_PAGE = re.compile(r"$|#|-$|(?!https?:)[a-z][a-z0-9+-]*:", re.IGNORECASE)  # Such as mailto:
SWALLOWED_LINK = re.compile(r"\n(/|https?://)\S*[\s,;|]+(/|https?://)")


def read_links(path: str, site: Site) -> LinkGraph:
    """The links between the site's own pages."""
    try:
        with fsspec.open(path, compression="infer") as file:
            # The standard library's reader of byte order marks, whatever its module's name.
            encoding = json.detect_encoding(file.read(4))
            file.seek(0)
            lines = io.TextIOWrapper(file, encoding, errors="replace")
            first_lines = list(islice(lines, LINES_FOR_LAYOUT))
            if "\0" in "".join(first_lines):
                raise LayoutError("it is not text. Export it as CSV")
            layout = find_layout(first_lines)
            lines.seek(0)
            hosts = site.hosts or _source_hosts(lines, layout)
            lines.seek(0)
            return _own_links(lines, layout, Naming(site), set(map(bare_host, hosts)))
    except (OSError, EOFError, ValueError, csv.Error) as error:
        raise FootpathError(f"Cannot read the links file {path}: {error}.") from None


def _source_hosts(lines: Iterable[str], layout: Layout) -> set[str]:
    """Where the site names no hosts, they are those of the pages that the links are on."""
    return set(map(_host, {source for source, _, _ in _links(lines, layout)}))


def _own_links(lines: Iterable[str], layout: Layout, naming: Naming, hosts: set[str]) -> LinkGraph:
    redirects: dict[str, str] = {}

    @cache
    def own(url: str) -> str | None:
        return naming.spelling(_full(url)) if _host(url) in {"", *hosts} else None

    def hyperlinks() -> Iterator[tuple[str, str]]:
        for source_url, target_url, kind in _links(lines, layout):
            if (source := own(source_url)) and (target := own(target_url)):
                if "redirect" in kind.lower():
                    redirects[source] = target
                elif not NOT_CLICKED.search(kind):
                    yield source, target

    graph = LinkGraph.of(hyperlinks(), redirects)
    if not graph:
        on_hosts = f" on {', '.join(sorted(hosts))}. Check the site's hosts" if any(hosts) else ""
        raise LayoutError(f"no link joins two different pages{on_hosts}")
    return graph


def _links(lines: Iterable[str], layout: Layout) -> Iterator[tuple[str, str, str]]:
    """Source, target and kind. Titles, headers and totals hold no URL, and are passed over."""
    started, previous = False, 0
    for number, cells in rows(lines, layout.separator):
        if number > previous + 1 and SWALLOWED_LINK.search("".join(cells)):
            raise LayoutError(f"a quote that opens on line {previous + 1} is not closed there")
        previous, row = number, dict(enumerate(cells))
        source, target = row.get(layout.source, ""), row.get(layout.target)
        whole = target is not None and URL.match(source) and not (layout.only_links and row.get(2))
        if whole and URL.match(row[layout.target]):
            started = True
            if "\ufffd" in source + row[layout.target]:
                raise LayoutError(f"line {number} is not UTF-8. Save the file as UTF-8")
            yield (
                source,
                row[layout.target],
                "" if layout.kind is None else row.get(layout.kind, ""),
            )
        elif whole and NO_PAGE.match(row[layout.target]):
            continue
        elif any(map(URL.match, cells if started else [source, target or ""])):
            raise LayoutError(
                f"line {number} is not a link like the others. Give it two URLs that start with "
                "/ or http, and quote any that holds the separator"
            )


def _full(url: str) -> str:
    if url.startswith("//"):
        return f"https:{url}"
    return url if re.match("/|https?:", url, re.IGNORECASE) else f"https://{url}"


def _host(url: str) -> str:
    return bare_host(urlsplit(_full(url)).hostname or "").encode("idna").decode()
