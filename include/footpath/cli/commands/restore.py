"""footpath restore"""

from pathlib import Path

import click


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Fill a new or empty home from the FILE that `footpath backup` wrote."""
    from footpath.home import Home
    from footpath.orchestration.local.backup import restore

    home = Home.locate()
    restore(home, file)
    click.echo(f"Restored {home.path}.")
