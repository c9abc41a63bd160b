"""footpath simulate"""

from datetime import date, datetime, timedelta
from math import isnan
from pathlib import Path
from shlex import quote
from typing import Any

import click

from footpath.errors import FootpathError

SHARE = click.FloatRange(0, 1)
SUFFIXES = {"none": "", "gzip": ".gz", "zstd": ".zst"}
MOST_LINKS = 10_000_000
YEARS = range(1990, 2100)


def option(name: str, kind: Any, default: Any, purpose: str) -> Any:
    return click.option(name, type=kind, default=default, show_default=True, help=purpose)


@click.command("simulate")
@click.argument("folder", type=click.Path(path_type=Path))
@option("--days", click.IntRange(1, 3660), 7, "Days of logs, one file each.")
@option("--last-day", click.DateTime(["%Y-%m-%d"]), None, "The last day.  [default: yesterday]")
@option("--visitors", click.IntRange(1, 20_000_000), 1000, "Visitors a day, on average.")
@option("--lines", click.IntRange(1, 10**9), None, "About this many lines, in place of --visitors.")
@option("--pages", click.IntRange(2, 1_000_000), 441, "Pages on the site.")
@option("--out-degree", click.FloatRange(1), 7.2, "Links on a page, on average.")
@option("--sections", click.IntRange(1, 20), 6, "Sections, each with its group of visitors.")
@option("--stp", click.FloatRange(0, 1, min_open=True), 0.1, "Chance to end the visit.")
@option("--nip", SHARE, 0.05, "Chance to open a start page.")
@option("--lpp", SHARE, 0.25, "Chance to follow a link of an earlier page.")
@option("--lpc", SHARE, 0.6, "Chance to follow a link of the current page.")
@option("--favourites", click.FloatRange(0, 3), 0.0, "How unevenly links are chosen.")
@option("--interest", click.FloatRange(1, 1000), 1.0, "A group's pull to its own section.")
@option("--reach", SHARE, 1.0, "How far back visitors go: 0 one page, 1 any page alike.")
@option("--back-button", SHARE, 0.0, "Share of backward moves that keep to the current path.")
@option("--cache", SHARE, 1.0, "Share of repeat views served by the browser's cache.")
@option("--shared", SHARE, 0.0, "Share of visitors on another's address and agent.")
@click.option("--assets", is_flag=True, help="Log images, styles and scripts too.")
@option("--robots", click.FloatRange(0, 10), 0.0, "Robots' requests for each page view.")
@option("--broken-links", click.IntRange(0, 1000), 0, "Pages that link to a missing page.")
@option("--outside", SHARE, 0.0, "Share of visits referred by another site.")
@option("--format", click.Choice(["combined", "common"]), "combined", "The log format.")
@option("--compress", click.Choice(list(SUFFIXES)), "none", "How to compress the files.")
@option("--host", str, "www.example.com", "The site's host.")
@option("--timezone", str, "UTC", "The site's time zone.")
@option("--seed", click.IntRange(0), 0, "The same options and seed give the same files.")
def command(folder: Path, last_day: datetime | None, lines: int | None, **asked: Any) -> None:
    """Write a simulated site's logs, links and true paths into FOLDER.

    Visitors follow the agent simulator of the Smart Miner paper. Its four chances (--stp, --nip,
    --lpp, --lpc) count in proportion, so they need not add up to 1.
    """
    from footpath.algorithms.simulator import Behaviour, topology
    from footpath.settings.file import parse_site
    from footpath.simulation.folder import sized_to, write_site
    from footpath.simulation.traffic import Traffic
    from footpath.simulation.website import Website

    def options(*names: str) -> dict[str, Any]:
        return {name: asked[name] for name in names}

    entry = {"logs": "access-*", "hosts": [asked["host"]], "timezone": asked["timezone"]}
    site = parse_site("simulated", entry, folder.absolute())
    last = last_day.date() if last_day else site.today() - timedelta(1)
    _check(asked, last)
    graph = topology(**options("pages", "out_degree", "favourites", "sections", "seed"))
    website = Website.of_topology(graph, site.hosts[0], asked["broken_links"])
    departures = options("reach", "back_button", "cache", "shared", "interest")
    traffic = Traffic(
        last_day=last,
        behaviour=Behaviour(**options("stp", "nip", "lpp", "lpc"), **departures),
        **options("days", "visitors", "timezone", "assets", "robots", "outside", "seed"),
    )
    written = write_site(
        folder,
        website,
        sized_to(lines, website, traffic) if lines else traffic,
        combined=asked["format"] == "combined",
        suffix=SUFFIXES[asked["compress"]],
    )
    click.echo(
        f"Wrote {written.lines:,} lines of {written.visits:,} visits to {folder}. Next:\n"
        f"  footpath site add simulated --logs {quote(site.logs[0])} --host {quote(website.host)} "
        f"--timezone {site.timezone} --links {quote(str(folder.absolute() / 'links.tsv'))}\n"
        "  footpath run simulated"
    )


def _check(asked: dict[str, Any], last_day: date) -> None:
    for name, value in asked.items():
        if isinstance(value, float) and isnan(value):
            raise FootpathError(f"--{name.replace('_', '-')} must be a number.")
    if asked["pages"] * asked["out_degree"] > MOST_LINKS:
        raise FootpathError(f"--pages times --out-degree may be {MOST_LINKS:,} at most.")
    if last_day.year not in YEARS:
        raise FootpathError(f"--last-day must lie in the years {YEARS[0]} to {YEARS[-1]}.")
