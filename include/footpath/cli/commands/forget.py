"""footpath forget"""

import click

from footpath.cli.options import confirm_option, report_deletion


@click.command("forget")
@click.argument("address")
@click.option("--site", "names", multiple=True, help="Only on this site. [default: all sites]")
@confirm_option
def command(address: str, names: tuple[str, ...], confirm: bool) -> None:
    """Remove a client address's requests and visits.

    Later ingests skip it too. An IPv6 address stands for its /64.
    """
    from footpath.deletion.forget import forget
    from footpath.errors import FootpathError
    from footpath.settings.file import load_site, load_sites
    from footpath.warehouse.connection import connect, query

    engine = connect()
    with engine.connect() as db:
        stored = [site.name for site in query(db, "SELECT name FROM sites")]
    found = load_sites()
    if unlisted := [] if names else sorted({*stored} - {*found.sites, *found.errors}):
        raise FootpathError(
            f"The warehouse holds {', '.join(unlisted)}, which sites.yaml does not. "
            "Add each again or `footpath site remove` it, or choose sites with --site."
        )
    for site in [load_site(name) for name in names or (*found.sites, *found.errors)]:
        count = forget(engine, site, address, dry_run=not confirm)
        report_deletion(f"{count:,} requests from site {site.name}", confirm)
