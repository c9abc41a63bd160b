"""footpath site drop-links"""

from datetime import datetime

import click


@click.command("drop-links")
@click.argument("name")
@click.argument("day", type=click.DateTime(["%Y-%m-%d"]), metavar="DAY")
def command(name: str, day: datetime) -> None:
    """Delete the link snapshot that site NAME took on DAY.

    Its days fall back on another snapshot, or on links found in the traffic, at the next run.
    """
    from footpath.sessionize.links import snapshots
    from footpath.settings.file import load_site
    from footpath.warehouse.connection import connect
    from footpath.warehouse.sites import register

    site, engine = load_site(name), connect()
    with engine.begin() as db:
        snapshots.drop(db, register(engine, site), day.date())
    click.echo(f"Dropped the links of {day.date()}. Next: footpath run {name}")
