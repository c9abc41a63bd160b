"""footpath site remove"""

import click

from footpath.cli.options import confirm_option, report_deletion


@click.command("remove")
@click.argument("name")
@confirm_option
def command(name: str, confirm: bool) -> None:
    """Remove a site and all its data, but not its log files."""
    from footpath.deletion.removal import remove
    from footpath.warehouse.connection import connect

    count = remove(connect(), name, dry_run=not confirm)
    report_deletion(f"site {name} with its {count:,} requests and all results", confirm)
