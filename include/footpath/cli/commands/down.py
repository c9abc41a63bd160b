"""footpath down"""

import click


@click.command("down")
def command() -> None:
    """Stop Airflow and the embedded Postgres."""
    from footpath.home import Home
    from footpath.orchestration.local import lifecycle
    from footpath.orchestration.local.instance import Instance

    lifecycle.down(Instance(Home.locate()))
    click.echo("Airflow and the embedded Postgres are stopped.")
