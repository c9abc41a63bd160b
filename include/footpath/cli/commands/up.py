"""footpath up"""

import click


@click.command("up")
@click.option(
    "--port", type=click.IntRange(1, 65535), help="On loopback. Default: the last one, or 8080."
)
def command(port: int | None) -> None:
    """Start Airflow in the background, and return when it is ready."""
    from footpath.home import Home
    from footpath.orchestration.local import lifecycle
    from footpath.orchestration.local.instance import ADMIN, Instance
    from footpath.settings.file import load_sites
    from footpath.warehouse.connection import connect

    for error in load_sites().errors.values():
        click.echo(f"Warning: {error}", err=True)
    connect().dispose()  # A warehouse that cannot be used is reported here, not in a task's log.
    instance = Instance(Home.locate())
    click.echo("Starting Airflow...", err=True)
    lifecycle.up(instance, port)
    click.echo(f"Airflow is ready at {instance.url}")
    click.echo(f"Log in as {ADMIN}, with the password in {instance.passwords_file}")
