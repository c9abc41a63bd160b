"""footpath site crawl"""

import click

from footpath.errors import FootpathError


@click.command("crawl")
@click.argument("name")
@click.option("--start", metavar="URL", help="The first page.  [default: https://HOST/]")
@click.option(
    "--rate",
    type=click.FloatRange(0.01, 100),
    default=2.0,
    show_default=True,
    help="Requests a second, at most. A longer Crawl-delay in robots.txt wins.",
)
@click.option(
    "--max-pages",
    type=click.IntRange(1, 200_000),
    default=5000,
    show_default=True,
    help="Stop after this many pages.",
)
def command(name: str, start: str | None, rate: float, max_pages: int) -> None:
    """Crawl your site NAME, and keep its links as today's snapshot.

    The crawl keeps to the site's own hosts and obeys robots.txt.
    """
    from footpath.sessionize.links import snapshots
    from footpath.sessionize.links.crawl import crawl
    from footpath.settings.file import load_site
    from footpath.warehouse.connection import connect
    from footpath.warehouse.sites import register

    site = load_site(name)
    if site.links:
        raise FootpathError(
            f"{name} takes its links from a file, which would replace the crawl's. "
            "Remove `links` from its entry in sites.yaml first."
        )
    engine = connect()
    found = crawl(site, start, rate=rate, max_pages=max_pages)
    with engine.begin() as db:
        snapshots.store(db, register(engine, site), site.today(), "crawl", found.graph)
    click.echo(f"Read {found.pages:,} pages and kept {len(found.graph):,} links.")
    for reason, count in found.skipped.most_common():
        click.echo(f"  {count:,} left out: the page {reason}")
    if found.unvisited:
        click.echo(f"Stopped with {found.unvisited:,} pages unread: raise --max-pages for theirs.")
    click.echo(f"Next: footpath run {name}")
