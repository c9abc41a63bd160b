"""footpath backup"""

from pathlib import Path

import click


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write the whole home, key included, to a new FILE."""
    from footpath.home import Home
    from footpath.orchestration.local.backup import back_up

    back_up(Home.locate(), file)
    click.echo(f"Wrote {file}. It holds the key and Airflow's secrets: keep it private.")
