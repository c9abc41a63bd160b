"""`footpath report`"""

from datetime import date
from pathlib import Path

import click

from footpath.cli.options import DAY, check_order


@click.command("report")
@click.argument("site")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="The file to write. Default: SITE.html.",
)
@click.option("--from", "first", type=DAY, help="The first day. Default: 28 days up to the last.")
@click.option("--to", "last", type=DAY, help="The last day. Default: the latest computed.")
def command(site: str, output: Path | None, first: date | None, last: date | None) -> None:
    """Write a site's dashboard as one HTML file that works offline."""
    from footpath.dashboard.report import write_report
    from footpath.settings.file import load_site
    from footpath.warehouse.connection import connect

    check_order(first, last)
    name = load_site(site).name
    file = (output or Path(f"{name}.html")).expanduser()
    write_report(connect(), name, file, first, last)
    click.echo(f"Wrote {file.absolute()}")
