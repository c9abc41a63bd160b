"""`footpath site check`"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from footpath.ingest.check import Findings

MOST_LISTED = 10


@click.command("check")
@click.argument("name")
def command(name: str) -> None:
    """Try a site's settings on a sample of its logs, and store nothing.

    Shows the format, hosts, days, top pages, robot share and rejected lines.
    """
    from footpath.errors import FootpathError
    from footpath.ingest.check import check
    from footpath.settings.file import load_site

    found = check(load_site(name))
    if found.formats:
        for line in (*_lines(found), *_requests(found)):
            # A logged URL must not steer the terminal.
            click.echo("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line))
    if problems := found.problems or ([] if found.formats else found.other_files):
        raise FootpathError("\n".join(problems[:MOST_LISTED]))
    if not found.visits:
        raise FootpathError(f"The sample holds no request of {name}. Check its logs and hosts.")


def _lines(found: Findings) -> Iterator[str]:
    yield f"Sample:   {found.lines:,} lines from {found.formats.total():,} of {found.files:,} files"
    yield f"Format:   {', '.join(format for format, _ in found.formats.most_common())}"
    if found.other_files:
        yield f"Left out: {len(found.other_files):,} of the files, which are not access logs"
    yield f"Rejected: {found.rejected.total():,} of the lines"
    for reason, lines in found.rejected.most_common():
        yield f"{lines:>10,}  {reason} (first: {found.first_rejected[reason]})"
    yield "Hosts:" if found.hosts else "Hosts:    not logged, so every line is this site's"
    for host, lines, is_own in found.hosts[: 2 * MOST_LISTED]:
        yield f"{lines:>10,}  {host}{'' if is_own else '  (not among its hosts: skipped)'}"


def _requests(found: Findings) -> Iterator[str]:
    if not found.visits:
        return
    yield f"Days:     {min(found.days)} to {max(found.days)}, {len(found.days):,} with requests"
    yield f"Robots:   {found.visits.robot_share:.0%} of visits"
    yield "Top pages:" if found.visits.top_pages else "Top pages: no page view by a person"
    for page, views in found.visits.top_pages:
        yield f"{views:>10,}  {page[:200]}"
    if found.proxy_share > 0.5:
        yield (
            f"Proxies:  {found.proxy_share:.0%} of requests come from a proxy or a private "
            "network. Unless those are your visitors, have the server log X-Forwarded-For."
        )
    if found.routing:
        yield "Query keys that are dropped, but may choose the page (allow: pages.keep_query):"
    for key, requests, values in found.routing[:MOST_LISTED]:
        yield f"{requests:>10,}  {key}, with {values:,} values"
