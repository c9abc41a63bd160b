"""footpath airflow"""

import os

import click


@click.command("airflow", add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Run Airflow's own command line on this home's Airflow."""
    from footpath.home import Home
    from footpath.orchestration.local.instance import Instance, python

    instance = Instance(Home.locate())
    with instance.exclusively():
        instance.prepare()
    airflow = python("airflow", *arguments)
    os.umask(0o077)
    os.execve(airflow[0], airflow, instance.environment())
