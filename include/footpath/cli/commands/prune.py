"""footpath prune"""

import click

from footpath.cli.options import confirm_option, report_deletion


@click.command("prune")
@click.argument("name", metavar="SITE")
@confirm_option
def command(name: str, confirm: bool) -> None:
    """Apply a site's retention now, as the upkeep DAG does daily."""
    from footpath.deletion import retention
    from footpath.errors import FootpathError
    from footpath.settings.file import load_site
    from footpath.warehouse.connection import connect

    site = load_site(name)
    if site.retention.days is None:
        raise FootpathError(f"Site {name} keeps everything. Set retention.days in sites.yaml.")
    counts = retention.apply(connect(), site, dry_run=not confirm)
    report_deletion(f"{counts['requests']:,} requests of {counts['days']:,} days", confirm)
