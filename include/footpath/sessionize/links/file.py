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
                elif not (kind and NOT_CLICKED.search(kind)):
                    yield source, target

    graph = LinkGraph.of(hyperlinks(), redirects)
    if not graph:
        on_hosts = f" on {', '.join(sorted(hosts))}. Check the site's hosts" if any(hosts) else ""
        raise LayoutError(f"no link joins two different pages{on_hosts}")
    return graph


def _links(lines: Iterable[str], layout: Layout) -> Iterator[tuple[str, str, str]]:
    """Source, target and kind. Titles, headers and totals hold no URL, and are passed over."""
    is_url, started = cache(URL.match), False
    padding = [""] * (1 + max(layout.source, layout.target, layout.kind or 0, 2))
    for number, cells in rows(lines, layout.separator):
        row = cells + padding
        source, target = row[layout.source], row[layout.target]
        fits = len(cells) > layout.target and not (layout.only_links and row[2])
        if fits and is_url(source) and is_url(target):
            started = True
            if "\ufffd" in source or "\ufffd" in target:
                raise LayoutError(f"line {number} is not UTF-8. Save the file as UTF-8")
            yield source, target, "" if layout.kind is None else row[layout.kind]
        elif fits and is_url(source) and NO_PAGE.match(target):
            continue
        elif any(map(is_url, cells if started else [source, target])):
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
